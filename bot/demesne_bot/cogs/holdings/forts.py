"""/fort: manning and keeping forts, and parting with them."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, give, show
from demesne_bot.cogs.options import choices, for_a_domain, from_court
from demesne_bot.cogs.ruler.forces import own_forces
from demesne_rules.realm.domains.domains import name_of, vassals_of
from demesne_rules.realm.military.forces import Arm
from demesne_rules.systems.holdings.forts.entrusting import Entrust
from demesne_rules.systems.holdings.forts.forts import forts_of
from demesne_rules.systems.holdings.forts.maintenance import Maintain
from demesne_rules.systems.holdings.forts.manning import Levy, PostGarrison
from demesne_rules.systems.holdings.forts.retirement import Retire
from demesne_rules.systems.holdings.territory.claims import ClaimHex, disputed
from demesne_rules.systems.holdings.views.figures.fort_figures import fort_report

_forts = from_court(lambda view, own: (fort.name for fort in forts_of(view, own.id)))
_disputed = from_court(lambda view, own: disputed(view, own.id))
_vassals = from_court(lambda view, own: (name_of(view, each) for each in vassals_of(view, own.id)))

_WHICH = "Which fort, if you have several"


class FortCommands(Cog):
    group = app_commands.Group(name="fort", description="Your forts and their territory")

    @group.command(name="list", description="Show each fort's reach, garrison and hazard")
    @for_a_domain
    async def list_(self, interaction: Interaction, domain: str | None = None) -> None:
        await show(interaction, domain, fort_report)

    @group.command(description="Post troops to a fort; all who stand in its hex are its garrison")
    @app_commands.describe(
        fort=_WHICH, force="Which force, if several are elsewhere", count="How many, if not all"
    )
    @app_commands.autocomplete(fort=_forts, force=own_forces)
    @for_a_domain
    async def garrison(
        self,
        interaction: Interaction,
        fort: str | None = None,
        force: str | None = None,
        count: str | None = None,
        domain: str | None = None,
    ) -> None:
        await give(interaction, PostGarrison(domain=domain, fort=fort, force=force, count=count))

    @group.command(description="Call your own people to arms at a fort, for a month's wage")
    @app_commands.describe(
        count="How many", arm="Light foot, unless you say otherwise", fort=_WHICH
    )
    @app_commands.choices(arm=choices(arm for arm in Arm if arm is not Arm.WAGONS))
    @app_commands.autocomplete(fort=_forts)
    @for_a_domain
    async def levy(
        self,
        interaction: Interaction,
        count: str,
        arm: str = Arm.LIGHT_FOOT.value,
        fort: str | None = None,
        domain: str | None = None,
    ) -> None:
        await give(interaction, Levy(domain=domain, count=count, arm=arm, fort=fort))

    @group.command(description="Pay for a fort's overdue repairs, which restores its reach")
    @app_commands.describe(
        fort="Just this fort",
        automatic="True pays it whenever it falls due, as at first; False leaves it to you",
    )
    @app_commands.autocomplete(fort=_forts)
    @for_a_domain
    async def maintain(
        self,
        interaction: Interaction,
        fort: str | None = None,
        automatic: bool | None = None,
        domain: str | None = None,
    ) -> None:
        await give(interaction, Maintain(domain=domain, fort=fort, automatic=automatic))

    @group.command(description="Attack a lair, or ask the DM for a disputed hex or an empty fort")
    @app_commands.describe(hex="Which hex, if there are several", how="How you go about it")
    @app_commands.autocomplete(hex=_disputed)
    @for_a_domain
    async def claim(
        self,
        interaction: Interaction,
        hex: str | None = None,
        how: str = "",
        domain: str | None = None,
    ) -> None:
        await give(interaction, ClaimHex(domain=domain, hex=hex, how=how))

    @group.command(description="Give a fort, with its land and garrison, to a vassal")
    @app_commands.describe(to="A vassal of yours, or the name of a new one", fort=_WHICH)
    @app_commands.autocomplete(to=_vassals, fort=_forts)
    @for_a_domain
    async def entrust(
        self, interaction: Interaction, to: str, fort: str | None = None, domain: str | None = None
    ) -> None:
        await give(interaction, Entrust(domain=domain, to=to, fort=fort))

    @group.command(description="Retire a character to rule a fort, or the whole domain")
    @app_commands.describe(
        character="Who retires; for the whole domain, up to one name a fort, with commas between",
        level="Their level, or the lowest of several",
        fort=_WHICH,
        whole="Give up the whole domain",
    )
    @app_commands.autocomplete(fort=_forts)
    @for_a_domain
    async def retire(
        self,
        interaction: Interaction,
        character: str,
        level: int,
        fort: str | None = None,
        whole: bool = False,
        domain: str | None = None,
    ) -> None:
        order = Retire(domain=domain, characters=character, level=level, fort=fort, whole=whole)
        await give(interaction, order)
