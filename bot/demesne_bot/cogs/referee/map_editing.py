"""/dm: changing the map by command."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, begin, give, own_view, reply
from demesne_bot.cogs.options import choices, from_campaign
from demesne_bot.cogs.tree import subcommand
from demesne_bot.render.cards import cards
from demesne_rules.engine.world import World
from demesne_rules.maps.editing import EditHexes, EditRegion, EditWay, EraseHexes, Regroup
from demesne_rules.maps.lookup import region_names
from demesne_rules.maps.views.land import hex_report, region_report
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import Location, Settlement, Terrain
from demesne_rules.realm.land.places import place_names

_hexes = from_campaign(lambda view, _: place_names(view))
_holders = from_campaign(lambda view, _: ("nobody", *(d.name for d in view.all(Domain))))
_regions = from_campaign(lambda view, _: region_names(view))

_HEXES = "Hexes, a block between two corners, or places by name: 0101 0203-0405, The Downs"
_THROUGH = "Hexes or places in order; it runs straight between them: 0101 0304, Ashford Keep"


def _given(**options: object) -> dict[str, str]:
    return {column: str(value) for column, value in options.items() if value is not None}


async def _dm_view(interaction: Interaction) -> World:
    caller = await begin(interaction)
    caller.actor.must_be_dm()
    return await own_view(interaction, caller)


class MapEditingCommands(Cog):
    @subcommand("dm hex", "Read about a hex, or change or add hexes")
    @app_commands.describe(
        hexes=_HEXES,
        terrain="Its terrain; needed to add a hex",
        holder="The domain that holds it, or nobody",
        people="How many people live in each hex",
        name="Its name on the map, or none",
        settlement="The largest settlement in it",
        region="The region to put it in; a new name makes one",
        hidden="Whether only you and its holder know of it",
        notes="Your private notes on it, in place of the old ones, or none",
    )
    @app_commands.choices(terrain=choices(Terrain), settlement=choices((*Settlement, "none")))
    @app_commands.autocomplete(hexes=_hexes, holder=_holders, region=_regions)
    async def hex_(
        self,
        interaction: Interaction,
        hexes: str,
        terrain: str | None = None,
        holder: str | None = None,
        people: str | None = None,
        name: str | None = None,
        settlement: str | None = None,
        region: str | None = None,
        hidden: bool | None = None,
        notes: str | None = None,
    ) -> None:
        cells = _given(terrain=terrain, domain=holder, people=people, name=name, notes=notes)
        if cells := cells | _given(settlement=settlement, region=region, hidden=hidden):
            await give(interaction, EditHexes(hexes=hexes, cells=cells))
        else:
            await reply(interaction, cards(hex_report(await _dm_view(interaction), hexes)))

    @subcommand("dm region", "Read about a region, or change it")
    @app_commands.describe(
        region="Its name, or one of its hexes",
        name="A new name",
        location="How settled it is",
        resources="All its resources, such as: animal, iron, amber (mineral). Or none",
        seat="Its chief hex: whoever holds that holds the region",
    )
    @app_commands.rename(location="type")
    @app_commands.choices(location=choices(Location))
    @app_commands.autocomplete(region=_regions, seat=_hexes)
    async def region(
        self,
        interaction: Interaction,
        region: str,
        name: str | None = None,
        location: str | None = None,
        resources: str | None = None,
        seat: str | None = None,
    ) -> None:
        cells = _given(type=location, resources=resources)
        if cells or name or seat:
            await give(interaction, EditRegion(region=region, name=name, seat=seat, cells=cells))
        else:
            await reply(interaction, cards(region_report(await _dm_view(interaction), region)))

    @subcommand("dm road", "Draw a road on the map, or remove one")
    @app_commands.describe(through=_THROUGH, remove="Take it away instead")
    @app_commands.autocomplete(through=_hexes)
    async def road(self, interaction: Interaction, through: str, remove: bool = False) -> None:
        await give(interaction, EditWay(way="road", through=through, remove=remove))

    @subcommand("dm river", "Draw a river on the map, or remove one")
    @app_commands.describe(through=_THROUGH, remove="Take it away instead")
    @app_commands.autocomplete(through=_hexes)
    async def river(self, interaction: Interaction, through: str, remove: bool = False) -> None:
        await give(interaction, EditWay(way="river", through=through, remove=remove))

    @subcommand("dm erase", "Take unused hexes off the map")
    @app_commands.describe(hexes=_HEXES)
    @app_commands.autocomplete(hexes=_hexes)
    async def erase(self, interaction: Interaction, hexes: str) -> None:
        await give(interaction, EraseHexes(hexes=hexes))

    @subcommand(
        "dm regroup", "Redraw the regions that have no name, after changing the map's scale"
    )
    async def regroup(self, interaction: Interaction) -> None:
        await give(interaction, Regroup())
