"""Noble guests, whom the host keeps, and the visits that a vassal owes."""

from collections.abc import Sequence

from pydantic import Field

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.calendar import YEAR, year_of
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Custom, Decision, Option, Stance, ask_ruler, waiting
from demesne_rules.engine.model import Frozen
from demesne_rules.engine.money import gold, gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import Keyword, counted
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.standing import shortfall
from demesne_rules.realm.domains.domains import Domain, name_of, other_domain, overlord_of
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.money.treasury import Treasury, can_afford_in_kind, spend
from demesne_rules.systems.dominion.court.holidays import ExpectedHoliday
from demesne_rules.systems.dominion.tables import DominionTables, Title
from demesne_rules.systems.dominion.vassals.lordship import Government, Lordship, address, ruler_of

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
        princely = tables.prince_day * (self.prince or self.title.princely)
        return [part for part in (rate, princely, self.retinue * tables.retinue_day) if part]

    def cost(self, world: World) -> int:
        return sum(self._daily(world)) * self.days

    def line(self, world: World) -> Line:
        daily = " + ".join(map(gold, self._daily(world)))
        working = f"{self}: {daily} gp a day, for {counted(self.days, 'day')}"
        return Line("Guests' keep", gp(self.cost(world)), working)

    def __str__(self) -> str:
        who = self.title.shown + " Prince" * (self.prince and not self.title.princely)
        return who + (f" with {counted(self.retinue, 'titled guest')}" if self.retinue else "")


def keep(game: Game, host: DomainId, party: Party) -> list[Line]:
    bill = party.line(game)
    paid = spend(game, host, party.cost(game), "The visit", bill.working, in_kind=True)
    return [bill, *(change.line() for change in paid)]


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
        text = f"{address(game, domain.id)}, the best rooms are aired and a feast is laid each day."
        lines = keep(game, domain.id, party)
        game.tell(court(domain.id), Report(f"Guests at {domain.name}", text, lines))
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
        lines = [party.line(game)]
        if domain.overlord == host.id:
            government = game.get(Government, domain.id)
            made = game.put(government.with_(duty_visits=government.duty_visits + 1)).duty_visits
            owed = game.tables(DominionTables).duty_visits
            lines.append(Line("Duty visits this year", f"{made} of {owed}"))
        text = (
            f"{address(game, domain.id)}, you are announced. Your host pays, if you are received."
        )
        game.tell(court(domain.id), Report(f"A visit to {host.name}", text, lines))
        return f"The ruler of {domain.name} set out to visit {host.name}."


class Guests(Decision, tag="dominion.guests"):
    custom = Custom(
        "guests",
        "receive them if you can spare the cost",
        (Stance("receive", RECEIVE.id), Stance("turn away", TURN_AWAY.id)),
    )

    party: Party
    visitor: DomainId | None = None

    def asked_by(self) -> DomainId | None:
        return self.visitor

    def present(self, world: World) -> Report:
        who = ruler_of(world, self.visitor) if self.visitor else self.party.title.one
        text = f"At your gate stands {who}, who expects the comforts of home."
        return Report(f"Guests at {name_of(world, self.domain)}", text, [self.party.line(world)])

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
        cost = self.party.cost(world) * (option == RECEIVE.id)
        return shortfall(world, self.domain, cost, in_kind=True)

    def resolve(self, game: Game, option: str, words: str) -> None:
        host = name_of(game, self.domain)
        if option == RECEIVE.id:
            lines = keep(game, self.domain, self.party)
            game.tell(
                court(self.domain), Report(f"Guests at {host}", "They are made welcome.", lines)
            )
        if self.visitor is not None:
            text = (
                "You are received with honour." if option == RECEIVE.id else "The gate stays shut."
            )
            game.tell(court(self.visitor), Report(f"Your visit to {host}", text))


def report_duty_visits(game: Game) -> None:
    """A vassal who was sworn for only part of the year owes that part of the visits."""
    for lordship in game.all(Lordship):
        government = game.get(Government, lordship.domain)
        game.put(government.with_(duty_visits=0))
        weeks = min(YEAR, game.week - lordship.sworn)
        owed = game.tables(DominionTables).duty_visits * weeks // YEAR
        liege = overlord_of(game, lordship.domain)
        if liege is not None and government.duty_visits < owed:
            title = f"{name_of(game, lordship.domain)} has neglected its liege"
            line = Line(
                f"Duty visits in year {year_of(game.week) - 1}",
                f"{government.duty_visits} of {owed}",
            )
            for party in (liege, lordship.domain):
                game.tell(court(party), Report(title, lines=[line], tone="bad"))
