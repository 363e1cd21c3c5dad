"""/build fort, settlement and road."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, give
from demesne_bot.cogs.options import choices, for_a_domain, from_court
from demesne_bot.cogs.tree import subcommand
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import FortKind, Settlement, hexes_of
from demesne_rules.systems.holdings.building.orders import BuildFort, BuildRoad, BuildSettlement
from demesne_rules.systems.holdings.forts.forts import forts_of


def _in_reach(view: World, own: Domain) -> list[str]:
    held = (hex_.id for hex_ in hexes_of(view, own.id))
    return [*held, *(key for fort in forts_of(view, own.id) for key in fort.influence)]


_sites = from_court(_in_reach)


class HoldingsBuildCommands(Cog):
    @subcommand("build fort", "Raise a fort, or enlarge one; you see the price first")
    @app_commands.describe(
        kind="Which size; by default a Wooden Fort, or the next up from the one there",
        hex="Where: a hex that is yours or unclaimed; by default at your only fort",
        name="What it will be called",
    )
    @app_commands.choices(kind=choices(FortKind))
    @app_commands.autocomplete(hex=_sites)
    @for_a_domain
    async def fort(
        self,
        interaction: Interaction,
        kind: str | None = None,
        hex: str | None = None,
        name: str | None = None,
        domain: str | None = None,
    ) -> None:
        await give(interaction, BuildFort(domain=domain, kind=kind, hex=hex, name=name))

    @subcommand(
        "build settlement", "Found a Hamlet or enlarge a settlement; you see the price first"
    )
    @app_commands.describe(
        kind="Which size; by default the next step for the hex",
        hex="Where; by default your most settled hex where work can start",
        name="What the place will be called on the map",
    )
    @app_commands.choices(kind=choices(Settlement))
    @app_commands.autocomplete(hex=_sites)
    @for_a_domain
    async def settlement(
        self,
        interaction: Interaction,
        kind: str | None = None,
        hex: str | None = None,
        name: str | None = None,
        domain: str | None = None,
    ) -> None:
        await give(interaction, BuildSettlement(domain=domain, kind=kind, hex=hex, name=name))

    @subcommand("build road", "Build a road or a bridge; you see the price first")
    @app_commands.describe(
        hex="Where it is, or starts; by default at your only fort",
        to="Carry it on in a straight line to this hex",
    )
    @app_commands.autocomplete(hex=_sites, to=_sites)
    @for_a_domain
    async def road(
        self,
        interaction: Interaction,
        hex: str | None = None,
        to: str | None = None,
        domain: str | None = None,
    ) -> None:
        await give(interaction, BuildRoad(domain=domain, hex=hex, to=to))
