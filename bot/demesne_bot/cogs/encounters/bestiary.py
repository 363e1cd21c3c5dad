"""/bestiary: the DM's creature tables."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, begin, give, own_view, reply
from demesne_bot.cogs.encounters.suggestions import creatures
from demesne_bot.cogs.options import from_campaign
from demesne_bot.render.cards import cards
from demesne_rules.realm.land.hexes import Terrain
from demesne_rules.systems.encounters.views.wilderness import bestiary_report
from demesne_rules.systems.encounters.wilderness.bestiary import (
    AddCreature,
    RemoveCreature,
)

_terrains = from_campaign(lambda view, _: (*Terrain, "all"))


class BestiaryCommands(Cog):
    bestiary = app_commands.Group(name="bestiary", description="The creature tables")

    @bestiary.command(name="list", description="Show the creatures that reports are drawn from")
    @app_commands.describe(terrain="Just those of one terrain")
    async def listing(self, interaction: Interaction, terrain: Terrain | None = None) -> None:
        caller = await begin(interaction)
        caller.actor.must_be_dm()
        view = await own_view(interaction, caller)
        await reply(interaction, cards(bestiary_report(view, terrain)))

    @bestiary.command(description="Add a creature of your own, or replace one of the same name")
    @app_commands.describe(
        name="As in the middle of a sentence: “marsh drake”",
        cr="Its challenge rating, such as 1/2 or 4; this sets how many appear",
        terrains="Where it lives, such as “swamp, jungle” or “all”",
        plural="If it is not the usual English plural",
        talks="It can parley and be paid off",
        hires="It can be offered as mercenaries",
    )
    @app_commands.autocomplete(terrains=_terrains)
    async def add(
        self,
        interaction: Interaction,
        name: str,
        cr: str,
        terrains: str,
        plural: str | None = None,
        talks: bool = False,
        hires: bool = False,
    ) -> None:
        order = AddCreature(
            name=name, cr=cr, terrains=terrains, plural=plural, talks=talks, hires=hires
        )
        await give(interaction, order)

    @bestiary.command(description="Strike a creature from this campaign's tables")
    @app_commands.describe(name="Which creature")
    @app_commands.autocomplete(name=creatures)
    async def remove(self, interaction: Interaction, name: str) -> None:
        await give(interaction, RemoveCreature(name=name))
