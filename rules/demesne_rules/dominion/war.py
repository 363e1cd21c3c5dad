"""The Call to Arms, the peasant army, and collecting income by force."""

from collections.abc import Sequence
from fractions import Fraction

from pydantic import Field

from demesne_rules.core.audience import EVERYONE, Audience, DomainId, court
from demesne_rules.core.country import Country
from demesne_rules.core.domains import Domain, name_of, other_domain, vassals_of
from demesne_rules.core.forces import (
    Arm,
    Unit,
    forces_of,
    levied,
    levy_room,
    lose_troops,
    raise_force,
)
from demesne_rules.core.game import Game
from demesne_rules.core.land import hexes_of, people_in
from demesne_rules.core.matters import (
    Custom,
    Decision,
    Option,
    Request,
    Stance,
    ask_dm,
    ask_ruler,
    waiting,
    withdraw,
)
from demesne_rules.core.money import gp
from demesne_rules.core.orders import RulerOrder
from demesne_rules.core.refusal import Refusal
from demesne_rules.core.reports import Line, Report
from demesne_rules.core.text import Count, listed
from demesne_rules.core.world import World
from demesne_rules.dominion.bands import militia_of
from demesne_rules.dominion.confidence import band_of
from demesne_rules.dominion.dues import grant_services
from demesne_rules.dominion.income import Assessment, income_of
from demesne_rules.dominion.lordship import Lordship, ruler_of
from demesne_rules.dominion.settings import DominionSettings
from demesne_rules.dominion.tables import DominionTables

ANSWER = Option("answer", "Answer the call")
STAY_HOME = Option("refuse", "Refuse")


def troops_of(world: World, domain: DomainId) -> int:
    return sum(force.troops for force in forces_of(world, domain))


def _war_wages(world: World) -> Line:
    return Line("Troops' wages", f"×{world.one(DominionSettings).war_wages}", "until /stand-down")


def _go_to_war(game: Game, domain: DomainId) -> None:
    game.put(game.get(Lordship, domain).with_(at_war=True))


class CallToArms(RulerOrder, tag="call-to-arms"):
    """Go to war, and with `troops` ask that many of one vassal or of each."""

    troops: Count = 0
    vassal: str | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        called = vassals_of(game, domain.id)
        if self.vassal is not None:
            vassal = other_domain(game, domain, self.vassal)
            if vassal.id not in called:
                raise Refusal(f"{vassal.name} is not your vassal.")
            called = [vassal.id]
        if called and not self.troops:
            raise Refusal("Say how many troops each vassal is to bring.")
        asked = {summons.domain for summons in waiting(game, Summons) if summons.liege == domain.id}
        called = [vassal for vassal in called if vassal not in asked]
        at_war = game.get(Lordship, domain.id).at_war
        if at_war and not called:
            raise Refusal(f"{domain.name} is at war already, and has nobody else to call.")
        lines = [_war_wages(game)]
        if called:
            names = listed(name_of(game, vassal) for vassal in called)
            lines.append(Line("Troops asked", f"{self.troops:,}", f"from {names}"))
        game.confirm(Report("Issue a Call to Arms?", "Everyone will hear of it.", lines))
        _go_to_war(game, domain.id)
        for vassal_id in called:
            ask_ruler(game, Summons(domain=vassal_id, liege=domain.id, troops=self.troops))
        title, news = f"{domain.name} calls to arms", "The war arrow goes from door to door."
        game.tell(court(domain.id), Report(title, news, lines))
        if not at_war:
            game.tell(EVERYONE, Report(title, news, tone="bad"))
        return f"{domain.name} issued a Call to Arms."


class Summons(Decision, tag="dominion.summons"):
    custom = Custom(
        "calls to arms",
        "answer if you have the troops",
        (Stance("answer", ANSWER.id), Stance("refuse", STAY_HOME.id)),
    )

    liege: DomainId
    troops: int

    def present(self, world: World) -> Report:
        text = f"Your liege, {ruler_of(world, self.liege)}, calls for troops, led and paid by you."
        lines = [Line("Troops asked", f"{self.troops:,}"), _war_wages(world)]
        return Report(f"A Call to Arms for {name_of(world, self.domain)}", text, lines, tone="bad")

    def options(self, world: World) -> Sequence[Option]:
        return ANSWER, STAY_HOME

    def default(self, world: World) -> Option:
        return ANSWER if troops_of(world, self.domain) >= self.troops else STAY_HOME

    def resolve(self, game: Game, option: str, words: str) -> None:
        name = name_of(game, self.domain)
        report = Report(f"{name} refuses the Call to Arms", tone="bad")
        if option == ANSWER.id:
            # A vassal with too few can still come, and may then muster the rest.
            pledged = min(self.troops, troops_of(game, self.domain))
            _go_to_war(game, self.domain)
            line = Line("Troops pledged", f"{pledged:,}", f"of {self.troops:,} asked")
            report = Report(f"{name} answers the Call to Arms", lines=[line], tone="good")
        for party in (self.domain, self.liege):
            game.tell(court(party), report)


def recall_summonses(game: Game, liege: DomainId, vassal: DomainId | None = None) -> None:
    withdraw(
        game, lambda q: isinstance(q, Summons) and q.liege == liege and vassal in (None, q.domain)
    )


class Muster(RulerOrder, tag="muster"):
    peasants: Count | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        if game.plays("liege"):
            raise Refusal("This campaign raises its levies with /recruit.")
        if not game.get(Lordship, domain.id).at_war:
            raise Refusal("Peasants muster only in war. Issue or answer a Call to Arms first.")
        if not (band := band_of(game, domain.id)).income:
            raise Refusal(f"{domain.name} is {band.name}: its peasants are in arms against you.")
        room = levy_room(game, domain.id)
        count = room if self.peasants is None else self.peasants
        if not 0 < count <= room:
            raise Refusal(f"At most a tenth of the people can muster, which leaves {room:,} more.")
        unit = Unit(arm=Arm.PEASANTS, count=count, levy=True, wages_from=game.week)
        force = raise_force(game, domain.id, "Peasant army", unit)
        share = levied(game, domain.id) / people_in(hexes_of(game, domain.id))
        wages = count * game.tables(Country).wages[unit.arm] * game.one(DominionSettings).war_wages
        lines = [
            Line(force.name, force.strength, f"in hex {force.hex}; troop class Poor"),
            Line("All income", f"−{share:.1%}", "from next month, until they are disbanded"),
            Line("Wages", f"{gp(wages)} a month"),
        ]
        game.confirm(Report("Muster the peasants?", lines=lines))
        text = "They come with billhooks, and a loaf each."
        game.tell(court(domain.id), Report(f"The muster of {domain.name}", text, lines))
        return f"{domain.name} mustered {count:,} peasants."


class StandDown(RulerOrder, tag="stand-down"):
    def rule(self, game: Game, domain: Domain) -> str:
        lordship = game.get(Lordship, domain.id)
        if not lordship.at_war:
            raise Refusal(f"{domain.name} is not at war.")
        if not game.plays("liege") and levied(game, domain.id):
            raise Refusal("A peasant army serves only in war. Send it home with /force disband.")
        game.put(lordship.with_(at_war=False))
        _release_vassals(game, domain)
        summary = f"{domain.name} is no longer at war."
        game.tell(EVERYONE, Report(f"{domain.name} stands down", "The banners are furled."))
        game.tell(court(domain.id), Report(summary, "Wages return to normal from next month."))
        return summary


def _release_vassals(game: Game, liege: Domain) -> None:
    """A player may have a war of their own, so only the DM's vassals stand down unasked."""
    recall_summonses(game, liege.id)
    for domain in game.where(Domain, "overlord", liege.id):
        vassal = game.get(Lordship, domain.id)
        if vassal.at_war and domain.players:
            text = "Your troops are no longer needed. /stand-down ends your own war wages."
            game.tell(court(domain.id), Report(f"{liege.name} has stood down", text))
        elif vassal.at_war:
            game.put(vassal.with_(at_war=False))
            _release_vassals(game, domain)


class Collect(RulerOrder, tag="collect"):
    def rule(self, game: Game, domain: Domain) -> str:
        month = game.get(Assessment, domain.id)
        if band_of(game, domain.id).income:
            raise Refusal("Income is collected by force only from a Turbulent domain.")
        if month.factor or any(c.domain == domain.id for c in waiting(game, Collection)):
            raise Refusal("This month's income is already collected, or being collected.")
        troops = troops_of(game, domain.id) - levied(game, domain.id)
        if not troops:
            raise Refusal("That takes troops other than levies, and you have none.")
        reach = troops * game.tables(DominionTables).families_a_soldier
        ask_dm(
            game,
            Collection(domain=domain.id, percent=min(100, 100 * reach // max(1, month.paying))),
        )
        return f"{domain.name} sends its troops to collect by force. The DM will rule on it."


class Collection(Request, tag="dominion.collection"):
    domain: DomainId
    percent: int = Field(ge=0, le=100, title="Percent of normal income collected")
    losses: Count = Field(0, title="Troops lost")

    @property
    def asker(self) -> Audience:
        return court(self.domain)

    def subject(self, world: World) -> str:
        return "to collect by force"

    def present(self, world: World) -> Report:
        lines = [
            Line("Troops", f"{troops_of(world, self.domain):,}"),
            Line("Peasant militia", f"{militia_of(world, self.domain):,}"),
            Line("Collected", f"{self.percent}% of a normal month"),
            Line("Troops lost", f"{self.losses:,}"),
        ]
        return Report(f"Collection by force in {name_of(world, self.domain)}", lines=lines)

    def approve(self, game: Game) -> None:
        month, share = game.get(Assessment, self.domain), Fraction(self.percent, 100)
        if month.factor:
            raise Refusal("The domain already has an income this month.")
        game.put(month.with_(factor=share, tax_factor=share, forced=True))
        grant_services(game)
        income = income_of(game, self.domain)
        lines = [
            Line("Standard", gp(income.standard), "before dues"),
            Line("Resources and tax", gp(income.cash), "before dues, at the month's end"),
            Line("Troops lost", f"{lose_troops(game, self.domain, self.losses):,}"),
        ]
        text = self.note or "Doors are broken in, and the carts come back under guard."
        game.tell(self.asker, Report("Collected by force", text, lines))
