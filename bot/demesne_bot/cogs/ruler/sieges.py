"""/siege and /peace."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, give, show
from demesne_bot.cogs.options import for_a_domain, from_court
from demesne_bot.cogs.ruler.forces import own_forces
from demesne_bot.cogs.ruler.tribute import PAYMENT_OPTIONS, THEY_PAY
from demesne_rules.realm.diplomacy.conquest import Surrender
from demesne_rules.realm.diplomacy.peace import OfferPeace
from demesne_rules.realm.diplomacy.relations import enemies_of
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.military.sieges.orders import AttackWalls, LiftSiege, OpenGates, Relieve
from demesne_rules.realm.military.sieges.plunder import Plunder
from demesne_rules.realm.military.sieges.sieges import Siege, sieges_to_relieve
from demesne_rules.realm.views.military.sieges import siege_list

_laid = from_court(lambda view, own: (s.hex for s in view.where(Siege, "besieger", own.id)))
_suffered = from_court(lambda view, own: (s.hex for s in view.where(Siege, "defender", own.id)))
_to_relieve = from_court(lambda view, own: (s.hex for s in sieges_to_relieve(view, own.id)))
_enemies = from_court(lambda view, own: (name_of(view, each) for each in enemies_of(view, own.id)))

_AT_THE_WALLS = "A force in the hex; all your troops there join it"
_WHERE = "Which hex, if there are several sieges"
_WHOM = "Which enemy, if you have several"


class SiegeCommands(Cog):
    group = app_commands.Group(name="siege", description="Walls, and taking them")

    @group.command(name="list", description="Show the sieges that you know of, and your own walls")
    @for_a_domain
    async def list_(self, interaction: Interaction, domain: str | None = None) -> None:
        await show(interaction, domain, siege_list)

    @group.command(description="Besiege the walls before which your troops stand")
    @app_commands.describe(force=_AT_THE_WALLS)
    @app_commands.autocomplete(force=own_forces)
    @for_a_domain
    async def lay(
        self, interaction: Interaction, force: str | None = None, domain: str | None = None
    ) -> None:
        await give(interaction, AttackWalls(domain=domain, force=force))

    @group.command(description="Storm the walls before which your troops stand")
    @app_commands.describe(force=_AT_THE_WALLS, plan="How you mean to do it, for the DM to judge")
    @app_commands.autocomplete(force=own_forces)
    @for_a_domain
    async def assault(
        self,
        interaction: Interaction,
        force: str | None = None,
        plan: str = "",
        domain: str | None = None,
    ) -> None:
        await give(interaction, AttackWalls(domain=domain, force=force, assault=True, plan=plan))

    @group.command(description="Give up a siege and march home")
    @app_commands.describe(at=_WHERE)
    @app_commands.autocomplete(at=_laid)
    @for_a_domain
    async def lift(
        self, interaction: Interaction, at: str | None = None, domain: str | None = None
    ) -> None:
        await give(interaction, LiftSiege(domain=domain, at=at))

    @group.command(description="March on the besiegers of your walls, or a friend's, and fight")
    @app_commands.describe(
        at=_WHERE, force="Which force marches", plan="How you mean to fight, for the DM to judge"
    )
    @app_commands.autocomplete(at=_to_relieve, force=own_forces)
    @for_a_domain
    async def relieve(
        self,
        interaction: Interaction,
        at: str | None = None,
        force: str | None = None,
        plan: str = "",
        domain: str | None = None,
    ) -> None:
        await give(interaction, Relieve(domain=domain, at=at, force=force, plan=plan))

    @group.command(description="Open your gates to the besiegers; the garrison is lost")
    @app_commands.describe(at=_WHERE)
    @app_commands.autocomplete(at=_suffered)
    @for_a_domain
    async def surrender(
        self, interaction: Interaction, at: str | None = None, domain: str | None = None
    ) -> None:
        await give(interaction, OpenGates(domain=domain, at=at))

    @group.command(description="Plunder land that you have just taken, for coin and unrest")
    @app_commands.describe(force="A force in its seat, if you have taken several")
    @app_commands.autocomplete(force=own_forces)
    @for_a_domain
    async def plunder(
        self, interaction: Interaction, force: str | None = None, domain: str | None = None
    ) -> None:
        await give(interaction, Plunder(domain=domain, force=force))


class PeaceCommands(Cog):
    group = app_commands.Group(name="peace", description="Ending a war")

    @group.command(description="Offer an enemy peace; each side keeps what it holds")
    @app_commands.describe(
        to=_WHOM, words="What your envoy says", they_pay=THEY_PAY, **PAYMENT_OPTIONS
    )
    @app_commands.autocomplete(to=_enemies)
    @for_a_domain
    async def offer(
        self,
        interaction: Interaction,
        to: str | None = None,
        words: str = "",
        coin: str = "0",
        tribute: str = "0",
        months: int | None = None,
        they_pay: bool = False,
        domain: str | None = None,
    ) -> None:
        payment = {"coin": coin, "tribute": tribute, "months": months, "they_pay": they_pay}
        await give(interaction, OfferPeace(domain=domain, to=to, words=words, **payment))

    @group.command(
        description="Give in to an enemy, who takes your domain as a vassal or annexes it"
    )
    @app_commands.describe(to=_WHOM)
    @app_commands.autocomplete(to=_enemies)
    @for_a_domain
    async def surrender(
        self, interaction: Interaction, to: str | None = None, domain: str | None = None
    ) -> None:
        await give(interaction, Surrender(domain=domain, to=to))
