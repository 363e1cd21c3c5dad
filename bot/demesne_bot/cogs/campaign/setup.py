"""/campaign: setting one up, and keeping its place on the server in order."""

from functools import partial
from typing import Literal, cast

import discord
from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, begin, conclude, reply, whereabouts
from demesne_bot.cogs.campaign import previewing
from demesne_bot.cogs.campaign.moving_in import (
    home_for,
    move_in,
    must_be_installed,
    must_hold_threads,
    must_manage,
    rehouse,
    start,
)
from demesne_bot.cogs.campaign.previewing import Wishes
from demesne_bot.cogs.components import handles
from demesne_bot.cogs.options import Choices, matching
from demesne_bot.cogs.progress import worked_out
from demesne_bot.cogs.tree import subcommand
from demesne_bot.delivery.inspection import inspect
from demesne_bot.delivery.permissions import lacking_in
from demesne_bot.delivery.premises import seat_dm
from demesne_bot.render.cards import escape, section, written
from demesne_bot.service.lifecycle import campaigns
from demesne_bot.service.posts import places
from demesne_bot.service.store import Campaign
from demesne_bot.service.turns.clock import outlook
from demesne_rules.campaign.generated import MOST_RIVALS, generated_scenario
from demesne_rules.campaign.scenario import Scenario, bundled_scenarios
from demesne_rules.engine.audience import DM
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import named
from demesne_rules.realm.ways_out import way_in

_NEXT_STEPS = """**What to do next**
1. Players type `{way_in}`, and you approve with ✅ on the desk.
2. Type `/clock pace` to have turns run by themselves. The clock is paused until then.
3. `/clock advance` runs a turn at any time.
4. `/inbox` lists all that waits for you, and `/help` every command.
5. `/campaign import` brings in your own hex map, and `/map` shows the land."""

_AS_FIRST_CHOSEN = (
    "This finishes a set-up that was begun earlier, with the map and rules chosen then. "
    "`/campaign import` and `/campaign systems` change them.\n\n"
)


async def _scenarios(_: Interaction, typed: str) -> Choices:
    return matching((scenario.name for scenario in bundled_scenarios()), typed)


async def _starting_point(
    interaction: Interaction, bundled: str | None, size: str | None, rivals: int | None
) -> Scenario | None:
    if size is not None:
        job = partial(generated_scenario, size, rivals or 0, campaigns.new_secret())
        return await worked_out(interaction, "Making the land", job)
    if rivals:
        raise Refusal("Rivals are placed on a new map. Choose its size with generate as well.")
    return named(bundled_scenarios(), bundled, "scenario") if bundled else None


def _already_set_up(campaign: Campaign) -> Refusal:
    return Refusal(
        f"{campaign.name} is already set up. /campaign import changes its map, "
        "/campaign systems its rules, and a new name here starts a second campaign."
    )


class CampaignCommands(Cog):
    @subcommand("campaign setup", "Start a campaign on this server")
    @app_commands.describe(
        name="The campaign's name; a new one starts a second campaign",
        scenario="A ready-made realm to start from, instead of a blank map",
        generate="Start from a new map of unclaimed land, of this size",
        file="A scenario, or the workbook of a running campaign: see /campaign template",
        systems="Which rules to play, such as: dominion, liege",
        threads="Live in private threads of this channel, instead of channels of its own",
        rivals="With generate: how many neighbours the bot rules, of mixed temperaments",
        preview="With file: show what it holds first, as is always done for a running campaign",
    )
    @app_commands.autocomplete(scenario=_scenarios)
    async def setup(
        self,
        interaction: Interaction,
        name: str | None = None,
        scenario: str | None = None,
        generate: Literal["small", "medium", "large"] | None = None,
        file: discord.Attachment | None = None,
        systems: str | None = None,
        threads: bool | None = None,
        rivals: app_commands.Range[int, 0, MOST_RIVALS] | None = None,
        preview: bool = False,
    ) -> None:
        must_manage(interaction)
        await interaction.response.defer(ephemeral=True, thinking=True)
        if sum(option is not None for option in (scenario, generate, file)) > 1:
            raise Refusal("Choose just one of scenario, generate and file.")
        if preview and file is None:
            raise Refusal("A preview shows what a file holds. Attach one with file.")
        wishes = Wishes(name, systems, threads)
        base = await _starting_point(interaction, scenario, generate, rivals)
        if file is not None:
            upload = await previewing.read_upload(interaction, file)
            base = upload.start.scenario
            if preview or upload.needs_checking:
                await self._must_be_free(interaction, wishes, base)
                await previewing.show_preview(interaction, upload, wishes)
                return
        await self._set_up(interaction, wishes, base)

    @handles(previewing.VERB)
    async def _confirm(self, interaction: Interaction, *arguments: str) -> None:
        await interaction.response.defer()
        must_manage(interaction)
        base = await previewing.read_previewed(interaction)
        await self._set_up(interaction, Wishes.from_custom_id(*arguments), base)
        await interaction.edit_original_response(attachments=[], view=None)

    async def _standing(self, interaction: Interaction, name: str | None) -> Campaign | None:
        guild_id, here = interaction.guild_id or 0, whereabouts(interaction)
        return await campaigns.standing(self.bot.store, guild_id, here, name)

    async def _must_be_free(self, interaction: Interaction, wishes: Wishes, base: Scenario) -> None:
        """Nobody is asked to confirm what would only be refused."""
        campaign = await self._standing(interaction, wishes.name and wishes.applied_to(base).name)
        if campaign is None:
            home_for(interaction, wishes.threads)
        elif not await self._is_unfinished(campaign, wishes.threads):
            raise _already_set_up(campaign)

    async def _set_up(
        self, interaction: Interaction, wishes: Wishes, base: Scenario | None
    ) -> None:
        member, store = cast(discord.Member, interaction.user), self.bot.store
        name, systems, threads = wishes
        chosen, has_choices = wishes.applied_to(base), bool(base or systems)
        async with self.bot.setting_up(member.guild.id):
            campaign, note = await self._standing(interaction, name and chosen.name), ""
            if campaign is None:
                campaign = await start(interaction, chosen, threads)
            elif await self._is_unfinished(campaign, threads):
                note = _AS_FIRST_CHOSEN if has_choices else ""
                if campaign.threads or campaign.dm_role_id:
                    await rehouse(interaction, campaign)
                elif home := home_for(interaction, threads):
                    campaign = await campaigns.move_into_threads(store, campaign.id, home)
            elif has_choices or threads not in (None, campaign.threads):
                raise _already_set_up(campaign)
            else:
                await rehouse(interaction, campaign)
                await self._check(interaction, campaign, f"{campaign.name} is already set up")
                return
            view = await campaigns.view(store, campaign.id, DM)
            await move_in(interaction, campaign, note + _NEXT_STEPS.format(way_in=way_in(view)))

    async def _is_unfinished(self, campaign: Campaign, threads: bool | None) -> bool:
        """It has no DM yet, or was stopped before it had a desk."""
        if not (campaign.threads or campaign.dm_role_id):
            return True
        has_desk = await places.has_had_desk(self.bot.store, campaign.id)
        return not has_desk and threads in (None, campaign.threads)

    @subcommand(
        "campaign check", "Find missing permissions, deleted channels and stuck posts, and repair"
    )
    async def check(self, interaction: Interaction) -> None:
        campaign, actor, _ = await begin(interaction)
        if not interaction.permissions.manage_guild:
            actor.must_be_dm()
        must_be_installed(interaction)
        async with self.bot.setting_up(campaign.guild_id):
            await self._check(interaction, campaign, f"{campaign.name} has been checked")

    async def _check(self, interaction: Interaction, campaign: Campaign, title: str) -> None:
        member = cast(discord.Member, interaction.user)
        campaign = await campaigns.get(self.bot.store, campaign.id)
        found = await inspect(self.bot.store, campaign, member, self.bot.get_in_touch)
        await self.bot.deliver(campaign.id)
        if cause := await self.bot.sync_commands(campaign.guild_id, afresh=True):
            found.faults.append(f"This server's commands could not be updated: {escape(cause)}.")
        is_well = not (found.repaired or found.faults)
        well = "Its permissions, channels and posts are all in order." if is_well else ""
        blocks = [
            f"{well} Nothing in the game has changed.".strip(),
            section("Repaired", found.repaired),
            section("For you to put right", found.faults),
            section("Other readers", found.notes),
            outlook(campaign),
        ]
        await reply(interaction, written(title, blocks, "bad" if found.faults else "good"))

    @subcommand("campaign channels", "Send public news to a channel that you already have")
    @app_commands.describe(chronicle="For a campaign in threads, new threads are made there too")
    async def channels(self, interaction: Interaction, chronicle: discord.TextChannel) -> None:
        campaign, actor, _ = caller = await begin(interaction)
        actor.must_be_dm()
        if not chronicle.permissions_for(cast(discord.Member, interaction.user)).send_messages:
            raise Refusal("Choose a channel in which you yourself may write.")
        if campaign.threads:
            must_hold_threads(chronicle, "Choose an ordinary text channel.")
        if lacking := lacking_in(chronicle.guild, chronicle.id, threads=campaign.threads):
            raise Refusal(f"I lack {lacking} in that channel. Grant that, then try again.")
        await campaigns.move_chronicle(self.bot.store, campaign.id, chronicle.id)
        await conclude(interaction, caller, f"Public news now goes to {chronicle.mention}.")

    @subcommand("campaign dm", "Share the DM's seat with someone, or take it from them")
    @app_commands.describe(member="They will read every secret", remove="Take the seat away")
    async def co_dm(
        self, interaction: Interaction, member: discord.Member | discord.User, remove: bool = False
    ) -> None:
        campaign, actor, _ = caller = await begin(interaction)
        # An administrator can read every channel as it is, and can rescue a campaign with no DM.
        if not interaction.permissions.administrator:
            actor.must_be_dm()
        if member.bot:
            raise Refusal("A bot cannot be a DM. Name a person.")
        # Discord gives a plain user for someone who has left, and their roles went with them.
        if not (remove or isinstance(member, discord.Member)):
            raise Refusal("They are not on this server. Invite them first.")
        if campaign.threads:
            await campaigns.set_dms(self.bot.store, campaign.id, member.id, is_dm=not remove)
        elif remove and member.id == actor.user:
            raise Refusal("Another DM must do that, so that the campaign is never left without.")
        elif isinstance(member, discord.Member):
            await seat_dm(campaign, member, is_dm=not remove)
        state = "no longer" if remove else "now"
        await conclude(
            interaction, caller, f"{member.mention} is {state} a DM of {escape(campaign.name)}."
        )
