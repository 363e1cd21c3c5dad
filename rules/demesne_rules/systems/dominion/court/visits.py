"""Noble guests, whom the host keeps, and the visits that a vassal owes."""

from collections.abc import Sequence

from pydantic import Field

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.calendar import YEAR
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.matters import Custom, Decision, Option, Stance, ask_ruler, waiting
from demesne_rules.engine.model import Frozen
from demesne_rules.engine.money import gold
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Keyword, counted
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.standing import NOT_FOR_OTHERS, shortfall
from demesne_rules.realm.diplomacy.relations import are_enemies
from demesne_rules.realm.domains.domains import Domain, other_domain, overlord_of
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.money.treasury import Treasury, can_afford_in_kind, spend
from demesne_rules.systems.dominion.court.holidays import ExpectedHoliday
from demesne_rules.systems.dominion.tables import DominionTables, Title
from demesne_rules.systems.dominion.vassals.lordship import Government, Lordship

RECEIVE = Option("receive", "Receive them")
TURN_AWAY = Option("turn-away", "Turn them away")

_LONGEST_STAY = 90
_LARGEST_RETINUE = 50


class Party(Frozen):
    """`title` is the highest among the guests; `retinue` counts the other titled ones."""

    title: Keyword[Title] = Field(title="Highest title")
    days: int = Field(1, ge=1, le=_LONGEST_STAY, title="Days")
    retinue: int = Field(0, ge=0, le=_LARGEST_RETINUE, title="Other titled guests")
    prince: bool = False

    def _daily(self, world: World) -> list[int]:
        tables = world.tables(DominionTables)
        # A prince with no title of his own by land is kept as a baron.
        rate = tables.titles[Title.BARON if self.title.princely else self.title].visit
        princely = tables.prince_day if self.prince or self.title.princely else 0
        return [part for part in (rate, princely, self.retinue * tables.retinue_day) if part]

    def cost(self, world: World) -> int:
        return sum(self._daily(world)) * self.days

    def working(self, world: World) -> str:
        daily = " + ".join(map(gold, self._daily(world)))
        return f"{self}: {daily} gp a day, for {counted(self.days, 'day')}"

    def __str__(self) -> str:
        who = self.title.shown
        if self.prince and not self.title.princely:
            who += " Prince"
        return who + (f" with {counted(self.retinue, 'titled guest')}" if self.retinue else "")


class GuestsKept(DomainFact):
    party: Party


class GuestsAsked(Fact):
    kept: GuestsKept


class VisitBegun(DomainFact):
    host: DomainId
    party: Party
    duty_visits: int | None
    """This year's, if the host is the liege."""


class VisitAnswered(DomainFact):
    host: DomainId
    received: bool


class DutyVisitsMissed(DomainFact):
    year: str
    made: int
    owed: int


def pay_for_guests(game: Game, host: DomainId, party: Party) -> list[Change]:
    return spend(game, host, party.cost(game), "The visit", party.working(game), in_kind=True)


class Stay(RulerOrder):
    """An order that brings guests under somebody's roof."""

    days: int = Field(1, ge=1, le=_LONGEST_STAY)
    retinue: int = Field(0, ge=0, le=_LARGEST_RETINUE)

    def party(self, title: Title, *, prince: bool = False) -> Party:
        return Party(title=title, days=self.days, retinue=self.retinue, prince=prince)


class Entertain(Stay, tag="entertain"):
    """Keep guests who rule no domain of the campaign."""

    title: Keyword[Title]
    prince: bool = False

    def rule(self, game: Game, domain: Domain) -> str:
        party = self.party(self.title, prince=self.prince)
        kept = GuestsKept(domain.id, party, changes=pay_for_guests(game, domain.id, party))
        game.confirm(GuestsAsked(kept))
        game.tell(court(domain.id), kept)
        return f"{domain.name} kept a guest for {counted(self.days, 'day')}: {party}."


class PayVisit(Stay, tag="visit"):
    host: str | None = None
    """By default, the domain's liege."""

    def rule(self, game: Game, domain: Domain) -> str:
        lordship = game.get(Lordship, domain.id)
        if self.host is not None:
            host = other_domain(game, domain, self.host)
        elif domain.overlord is not None:
            host = game.get(Domain, domain.overlord)
        else:
            raise Refusal("You have no liege. Name a host to visit, or a guest to keep.")
        if any((g.visitor, g.domain) == (domain.id, host.id) for g in waiting(game, Guests)):
            raise Refusal(f"You are already at the gate of {host.name}, waiting for an answer.")
        party = self.party(lordship.dominion_title, prince=lordship.title.princely)
        ask_ruler(game, Guests(domain=host.id, party=party, visitor=domain.id))
        made = None
        if domain.overlord == host.id:
            government = game.get(Government, domain.id)
            made = game.put(government.with_(duty_visits=government.duty_visits + 1)).duty_visits
        game.tell(court(domain.id), VisitBegun(domain.id, host.id, party, made))
        return f"The ruler of {domain.name} set out to visit {host.name}."


class Guests(Decision, tag="dominion.guests"):
    custom = Custom(
        "guests",
        "receive them if you can spare the cost",
        (
            Stance("receive", RECEIVE.id, "Take them in, and pay for their keep"),
            Stance("turn away", TURN_AWAY.id, "Shut the gate, and pay nothing"),
        ),
    )

    party: Party
    visitor: DomainId | None = None

    def asked_by(self) -> DomainId | None:
        return self.visitor

    def options(self, world: World) -> Sequence[Option]:
        return RECEIVE, TURN_AWAY

    def default(self, world: World) -> Option:
        """Another ruler cannot eat through a silent host's coin, only through spare services."""
        cost = self.party.cost(world)
        if self.visitor is not None:
            holidays = (h.cost for h in waiting(world, ExpectedHoliday) if h.domain == self.domain)
            spare = world.get(Treasury, self.domain).services - sum(holidays)
            return RECEIVE if cost <= spare else TURN_AWAY
        return RECEIVE if can_afford_in_kind(world, self.domain, cost) else TURN_AWAY

    def hindrance(self, world: World, option: str) -> str:
        cost = self.party.cost(world) if option == RECEIVE.id else 0
        if self.visitor is not None and cost > world.get(Treasury, self.domain).services:
            return NOT_FOR_OTHERS
        return shortfall(world, self.domain, cost, in_kind=True)

    def resolve(self, game: Game, option: str, words: str) -> None:
        received = option == RECEIVE.id
        if received:
            paid = pay_for_guests(game, self.domain, self.party)
            game.tell(court(self.domain), GuestsKept(self.domain, self.party, changes=paid))
        if self.visitor is not None:
            game.tell(court(self.visitor), VisitAnswered(self.visitor, self.domain, received))


def report_duty_visits(game: Game) -> None:
    """A vassal who was sworn for only part of the year owes that part of the visits."""
    for lordship in game.all(Lordship):
        government = game.get(Government, lordship.domain)
        game.put(government.with_(duty_visits=0))
        weeks = min(YEAR, game.week - lordship.sworn)
        owed = game.tables(DominionTables).duty_visits * weeks // YEAR
        liege = overlord_of(game, lordship.domain)
        if (
            liege
            and government.duty_visits < owed
            and not are_enemies(game, lordship.domain, liege)
        ):
            year = game.calendar.year_name(game.week - 1)
            missed = DutyVisitsMissed(lordship.domain, year, government.duty_visits, owed)
            for party in (liege, lordship.domain):
                game.tell(court(party), missed)
