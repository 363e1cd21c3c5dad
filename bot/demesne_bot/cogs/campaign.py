"""/campaign: setting one up, and its settings."""

import asyncio
from collections import defaultdict
from typing import Literal, cast

import discord
from discord import app_commands

from demesne_bot.client import Demesne
from demesne_bot.cogs.base import Cog, Interaction, begin, give, own_view, reply
from demesne_bot.cogs.options import Choices, choices, from_campaign, matching
from demesne_bot.cogs.tree import subcommand
from demesne_bot.cogs.uploads import read_upload
from demesne_bot.delivery.permissions import check_permissions
from demesne_bot.delivery.premises import make_dm_role
from demesne_bot.render.cards import Card, cards, escape
from demesne_bot.service import campaigns, outbox
from demesne_bot.service.store import Campaign
from demesne_rules.configuration import Configure, SwitchSystem, settings_of
from demesne_rules.core.audience import DM, EVERYONE, Audience
from demesne_rules.core.refusal import Refusal
from demesne_rules.core.reports import Line, Report
from demesne_rules.core.text import named
from demesne_rules.maps.generation import SIZES, generate
from demesne_rules.scenario import Scenario, bundled_scenarios, new_scenario
from demesne_rules.systems import SYSTEMS, way_in

_settings = from_campaign(lambda view, _: (setting.name for setting in settings_of(view)))

_NEXT_STEPS = """**What to do next**
1. Players type `{way_in}`, and you approve with ✅ in {desk}.
2. Type `/clock pace` to have turns run by themselves. The clock is paused until then.
3. `/clock advance` runs a turn at any time.
4. `/campaign import` brings in your own hex map, and `/map` shows the land."""


async def _scenarios(_: Interaction, typed: str) -> Choices:
    return matching((scenario.name for scenario in bundled_scenarios()), typed)


async def _starting_point(
    bundled: str | None, size: str | None, file: discord.Attachment | None
) -> Scenario | None:
    if sum(option is not None for option in (bundled, size, file)) > 1:
        raise Refusal("Choose just one of scenario, generate and file.")
    if size is not None:
        plots = await asyncio.to_thread(generate, *SIZES[size], campaigns.new_secret())
        return new_scenario(None, None).on_land(plots)
    if file is not None:
        if not isinstance(read := await read_upload(file), Scenario):
            raise Refusal(
                "That is a map, not a scenario. Type /campaign setup without it, "
                "then attach it to /campaign import."
            )
        return read
    return named(bundled_scenarios(), bundled, "scenario") if bundled else None


class CampaignCommands(Cog):
    def __init__(self, bot: Demesne) -> None:
        super().__init__(bot)
        self._setting_up: dict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    @subcommand("campaign setup", "Start a campaign here, or repair its role and channels")
    @app_commands.describe(
        name="The campaign's name; a new one starts a second campaign",
        scenario="A ready-made realm to start from, instead of a blank map",
        generate="Start from a new map of unclaimed land, of this size",
        file="A scenario file to start from",
        systems="Which rules to play, such as: dominion, liege",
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
    ) -> None:
        member = cast(discord.Member, interaction.user)
        guild, store = member.guild, self.bot.store
        if not interaction.permissions.manage_guild:
            raise Refusal("Only someone with the Manage Server permission can set up a campaign.")
        check_permissions(guild)
        await interaction.response.defer(ephemeral=True, thinking=True)
        base = await _starting_point(scenario, generate, file)
        start = new_scenario(name, base, systems)
        async with self._setting_up[guild.id]:
            campaign, new = await campaigns.start(
                store, guild.id, interaction.channel_id or 0, start, named=name is not None
            )
            if (base is not None or systems is not None) and not new:
                raise Refusal(
                    f"{campaign.name} is already set up. /campaign import changes its map, "
                    "/campaign systems its rules, and a new name here starts a second campaign."
                )
            role_id = campaign.dm_role_id
            new = new or role_id is None
            if role_id is None or guild.get_role(role_id) is None:
                role_id = await make_dm_role(store, campaign, member)
            await outbox.release(store, campaign.id, recheck_channels=True)
            await self.bot.get_in_touch(campaign.id)
            await self.bot.deliver(campaign.id)
        channels = await outbox.channels_of(store, campaign.id)
        held = [outbox.held_card(channel) for channel in channels.values() if channel.problem]
        await reply(
            interaction, [self._welcome(campaign, channels, role_id, start if new else None), *held]
        )

    def _welcome(
        self,
        campaign: Campaign,
        channels: dict[Audience, outbox.Channel],
        role_id: int,
        start: Scenario | None,
    ) -> Card:
        if any(channels[audience].channel_id is None for audience in (EVERYONE, DM)):
            raise Refusal(
                f"{campaign.name} is saved, but Discord would not let me make its channels. "
                "Check that the server has room for more, then type /campaign setup again."
            )
        chronicle, desk = (f"<#{channels[audience].channel_id}>" for audience in (EVERYONE, DM))
        body = (
            f"Public news goes to {chronicle}. Whatever needs a ruling goes to {desk}, which "
            f"only <@&{role_id}> can read. Give that role to anyone who should share the DM's seat."
        )
        name = escape(campaign.name)
        if start is None:
            checked = "I have checked its role and channels, and changed nothing in the game."
            return Card(title=f"{name} is already set up", body=f"{checked} {body}", tone="good")
        steps = _NEXT_STEPS.format(desk=desk, way_in=way_in(start.systems))
        return Card(title=f"{name} is ready", body=f"{body}\n\n{steps}", tone="good")

    @subcommand("campaign systems", "List the rule systems, or switch one on or off")
    @app_commands.describe(
        system="Which one", on="Off keeps its records, and closes its open matters"
    )
    @app_commands.choices(system=choices(each.name for each in SYSTEMS))
    async def systems(
        self, interaction: Interaction, system: str | None = None, on: bool | None = None
    ) -> None:
        if system is not None and on is not None:
            await give(interaction, SwitchSystem(system=system, on=on))
            return
        view = await own_view(interaction, await begin(interaction))
        lines = [Line(each.name, "on" if view.plays(each.name) else "off") for each in SYSTEMS]
        await reply(interaction, cards(Report("Rule systems", lines=lines)))

    @subcommand("campaign settings", "List the campaign's settings, or change one")
    @app_commands.describe(
        setting="Which setting", value="Its new value; leave out to just read it"
    )
    @app_commands.autocomplete(setting=_settings)
    async def settings(
        self, interaction: Interaction, setting: str | None = None, value: str | None = None
    ) -> None:
        if value is not None:
            if setting is None:
                raise Refusal("Say which setting should get that value.")
            await give(interaction, Configure(setting=setting, value=value))
            return
        found = settings_of(await own_view(interaction, await begin(interaction)))
        chosen = found if setting is None else [named(found, setting, "setting")]
        lines = [Line(each.name, each.value, each.meaning) for each in chosen]
        await reply(interaction, cards(Report("Settings", lines=lines)))
