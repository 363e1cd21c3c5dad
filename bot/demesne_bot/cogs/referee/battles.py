"""The DM's view of every force, and the record of a battle."""

from typing import Any

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, begin, give, own_view, reply
from demesne_bot.cogs.options import Choices, from_campaign, own_domains
from demesne_bot.cogs.tree import subcommand
from demesne_bot.render.cards import cards
from demesne_rules.engine.words.text import named
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.places import place_names
from demesne_rules.realm.military.battles import Battle
from demesne_rules.realm.military.forces import forces_of
from demesne_rules.realm.views.military.roster import all_forces

_places = from_campaign(lambda view, _: place_names(view))


def _forces_of(side: str) -> Any:
    """Suggests the forces of the domain in another option. A player's view holds none."""

    async def suggest(interaction: Interaction, typed: str) -> Choices:
        name = getattr(interaction.namespace, side) or ""
        names = from_campaign(
            lambda view, _: (
                force.name for force in forces_of(view, named(view.all(Domain), name, "domain").id)
            )
        )
        found: Choices = await names(interaction, typed)
        return found

    return suggest


class BattleCommands(Cog):
    @subcommand("dm forces", "Show every domain's forces")
    async def forces(self, interaction: Interaction) -> None:
        caller = await begin(interaction)
        view = await own_view(interaction, caller)
        await reply(interaction, cards(all_forces(view, caller.actor), view.today))

    @subcommand("dm battle", "Record a battle's winner, losses and land taken")
    @app_commands.describe(
        winner="The domain that won; leave out for monsters or bandits",
        loser="The domain that lost; leave out for monsters or bandits",
        winner_losses="Troops that the winner lost",
        loser_losses="Troops that the loser lost",
        land="Hexes or regions taken, with commas between",
        winner_force="Which force fought, if not those facing the enemy",
        loser_force="Which force fought, if not those facing the enemy",
        words="The story, for everyone to read",
        place="The hex or region where it was fought",
    )
    @app_commands.autocomplete(
        winner=own_domains,
        loser=own_domains,
        land=_places,
        place=_places,
        winner_force=_forces_of("winner"),
        loser_force=_forces_of("loser"),
    )
    async def battle(
        self,
        interaction: Interaction,
        winner: str | None = None,
        loser: str | None = None,
        winner_losses: str = "0",
        loser_losses: str = "0",
        land: str = "",
        winner_force: str | None = None,
        loser_force: str | None = None,
        words: str = "",
        place: str | None = None,
    ) -> None:
        order = Battle(
            winner=winner,
            loser=loser,
            winner_losses=winner_losses,
            loser_losses=loser_losses,
            land=land,
            winner_force=winner_force,
            loser_force=loser_force,
            words=words,
            place=place,
        )
        await give(interaction, order)
