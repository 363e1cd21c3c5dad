"""/dm fort and /dm land."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, give
from demesne_bot.cogs.options import choices, from_campaign
from demesne_bot.cogs.tree import subcommand
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import FortKind, Hex
from demesne_rules.systems.holdings.dm.refereeing import NO_FORT, RuleOnFort, RuleOnLand


def _forts_first(view: World) -> list[str]:
    return [hex_.id for hex_ in sorted(view.all(Hex), key=lambda hex_: not hex_.fort)]


_hexes = from_campaign(lambda view, _: view.recall(_forts_first, Hex))
_domains = from_campaign(lambda view, _: (domain.name for domain in view.all(Domain)))


class HoldingsDmCommands(Cog):
    @subcommand("dm fort", "Place, change or raze a fort, man it, or end its crisis")
    @app_commands.describe(
        hex="Where it stands",
        kind="What it is to be; none razes it",
        holder="The domain that is to hold it",
        name="What it is called",
        garrison="Troops to add, who draw no wages",
        mounted="Those troops are horse",
        exhaustion="Its new number of unpaid Exhaustions",
        end_crisis="Close its crisis",
    )
    @app_commands.choices(kind=choices((*FortKind, NO_FORT)))
    @app_commands.autocomplete(hex=_hexes, holder=_domains)
    async def fort(
        self,
        interaction: Interaction,
        hex: str,
        kind: str | None = None,
        holder: str | None = None,
        name: str | None = None,
        garrison: str | None = None,
        mounted: bool = False,
        exhaustion: int | None = None,
        end_crisis: bool = False,
    ) -> None:
        order = RuleOnFort(
            hex=hex,
            kind=kind,
            holder=holder,
            name=name,
            garrison=garrison,
            mounted=mounted,
            exhaustion=exhaustion,
            end_crisis=end_crisis,
        )
        await give(interaction, order)

    @subcommand("dm land", "Set whether hexes are cleared or safe for trade, and their Hamlets")
    @app_commands.describe(
        hex="The hex, or the middle of an area",
        radius="Take in this many hexes round it too",
        cleared="Whether it is free of threats, and so can be territory",
        safe_passage="Whether economic zones cross it without a road, whoever holds it",
        hamlets="How many Hamlets it has, 0 to 3",
    )
    @app_commands.autocomplete(hex=_hexes)
    async def land(
        self,
        interaction: Interaction,
        hex: str,
        radius: int = 0,
        cleared: bool | None = None,
        safe_passage: bool | None = None,
        hamlets: int | None = None,
    ) -> None:
        order = RuleOnLand(
            hex=hex, radius=radius, cleared=cleared, safe_passage=safe_passage, hamlets=hamlets
        )
        await give(interaction, order)
