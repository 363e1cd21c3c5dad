"""/dm: taking orders back, and looking after who plays."""

import discord
from discord import app_commands

from demesne_bot.cogs.base import (
    Cog,
    Interaction,
    begin,
    give,
    identify,
    name_all,
    own_view,
    reply,
    reporting_back,
)
from demesne_bot.cogs.components import handles
from demesne_bot.cogs.options import choices, own_domains
from demesne_bot.cogs.tree import subcommand
from demesne_bot.render.cards import cards, first_page
from demesne_bot.render.messages import confirmation, embeds
from demesne_bot.service import undo
from demesne_bot.service.turns import attendance
from demesne_rules.campaign.views.rulers import ruler_report, rulers_report
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import named
from demesne_rules.realm.domains.corulers import HandOver
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.npc.appointing import SetTemperament
from demesne_rules.realm.npc.temperaments import Temperament


class DmCommands(Cog):
    @subcommand("dm undo", "Show the last order or turn, and offer to take it back")
    @app_commands.describe(back="How far to go; otherwise the last order")
    @app_commands.choices(back=choices(undo.Reach))
    async def offer_undo(self, interaction: Interaction, back: str | None = None) -> None:
        campaign, actor, _ = await begin(interaction)
        reach = undo.Reach(back or undo.Reach.ORDER)
        first, last, has_turn, page = await undo.preview(self.bot.store, campaign.id, actor, reach)
        labels = {f"undo:{first}:{last}:same": "Undo"}
        if has_turn:
            labels[f"undo:{first}:{last}:fresh"] = "Take back with fresh dice"
        view = confirmation(labels)
        shown = first_page(await name_all(interaction, page), "And more.")
        await interaction.edit_original_response(embeds=embeds(shown), view=view)

    @subcommand("dm handover", "Give a domain to another player, or take it into your own hands")
    @app_commands.describe(domain="Which domain", player="Its new ruler; otherwise nobody")
    @app_commands.autocomplete(domain=own_domains)
    async def handover(
        self, interaction: Interaction, domain: str, player: discord.Member | None = None
    ) -> None:
        if player is not None and player.bot:
            raise Refusal("A bot cannot rule. Name a person.")
        heir = {"user": player.id, "heir": player.display_name} if player else {}
        await give(interaction, HandOver(domain=domain, **heir))

    @subcommand("dm ruler", "Read what a domain's ruler intends, or change their temperament")
    @app_commands.describe(
        domain="Which domain; otherwise a list of all",
        temperament="For a domain without a player; none to run it by hand",
    )
    @app_commands.autocomplete(domain=own_domains)
    @app_commands.choices(temperament=choices(Temperament))
    async def ruler(
        self, interaction: Interaction, domain: str | None = None, temperament: str | None = None
    ) -> None:
        if temperament is not None:
            if domain is None:
                raise Refusal("Name the domain that is to have that temperament.")
            await give(interaction, SetTemperament(domain=domain, temperament=temperament))
            return
        caller = await begin(interaction)
        caller.actor.must_be_dm()
        world = await own_view(interaction, caller)
        if domain is None:
            report = rulers_report(world)
        else:
            report = ruler_report(world, named(world.all(Domain), domain, "domain"))
        await reply(interaction, cards(report))

    @subcommand("dm silent", "List the players who have not acted lately")
    @app_commands.describe(turns="Whole turns of silence; 1 unless you say")
    async def silent(
        self, interaction: Interaction, turns: app_commands.Range[int, 0, 1000] = 1
    ) -> None:
        campaign, actor, _ = await begin(interaction)
        await reply(interaction, await attendance.silent(self.bot.store, campaign.id, actor, turns))

    @handles("undo")
    async def _undo(self, interaction: Interaction, first: str, last: str, dice: str) -> None:
        await interaction.response.defer()
        campaign, actor, _ = caller = await identify(interaction)
        done = await undo.undo(
            self.bot.store, campaign.id, actor, int(first), int(last), dice == "fresh"
        )
        async with reporting_back(interaction, caller):
            shown = await name_all(interaction, [done])
            await interaction.edit_original_response(embeds=embeds(shown), view=None)
