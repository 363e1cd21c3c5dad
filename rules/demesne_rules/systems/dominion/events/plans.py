"""The year's events, drawn in secret, and the DM's changes to that list."""

from pydantic import Field

from demesne_rules.engine.audience import DM, DomainId
from demesne_rules.engine.calendar import MONTH, YEAR
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import ask_dm
from demesne_rules.engine.model import Entity
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.words.text import named
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.approvals import propose
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.systems.dominion.confidence.score import band_of
from demesne_rules.systems.dominion.events.events import roll_event
from demesne_rules.systems.dominion.events.odds import (
    chances,
    check_possible,
    draw_weighted,
    regions_for,
)
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.dominion.tables import Band, DominionTables, EventRow

CHANCE_STEP = "dominion.event_chance"


class Plan(Entity, tag="dominion.plan"):
    id: str
    domain: DomainId
    name: str
    week: int
    """The first week of its month."""
    certain: bool = False
    """The DM named its kind."""

    @property
    def key(self) -> str:
        return self.id


class YearDrawn(Fact):
    pass


class EventImpossible(DomainFact):
    """It fell due in a domain that no longer has what it needs."""

    event: EventRow


class DisasterAverted(DomainFact):
    name: str
    band: Band


def plans_of(world: World, domain: DomainId) -> list[Plan]:
    return sorted(world.where(Plan, "domain", domain), key=lambda plan: plan.week)


def draw_events(game: Game, domain: DomainId) -> None:
    """A whole year's, of which those in months already past are dropped."""
    if game.get(Domain, domain).ended:
        return
    for row in _drawn(game, domain):
        month = game.roll("d12", "dominion.event_month", domain).total
        week = game.week - game.week % YEAR + (month - 1) * MONTH
        if week + MONTH > game.week:
            game.put(Plan(id=game.new_id(), domain=domain, name=row.name, week=week))


def _drawn(game: Game, domain: DomainId) -> list[EventRow]:
    mode = game.one(DominionSettings).events
    odds = [] if mode == "manual" else chances(game, domain)
    if not odds or mode == "raw":
        return [
            row for row, chance in odds if game.roll("d100", CHANCE_STEP, domain).total <= chance
        ]
    drawn = []
    number = game.roll(game.tables(DominionTables).events_a_year, "dominion.event_count", domain)
    for _ in range(number.total):
        event = draw_weighted(game, domain, odds)
        drawn.append(event)
        odds = [
            (row, chance)
            for row, chance in odds
            if row != event and not row.kind == event.kind == "disaster"
        ]
    return drawn


def draw_the_year(game: Game) -> None:
    for domain in game.all(Domain):
        draw_events(game, domain.id)
    if game.all(Plan):
        game.tell(DM, YearDrawn())


def propose_due_events(game: Game) -> None:
    week = game.week
    for plan in [each for each in game.all(Plan) if each.week <= week]:
        game.remove(plan)
        row = game.tables(DominionTables).event(plan.name)
        if not regions_for(game, plan.domain, row.needs):
            game.tell(DM, EventImpossible(plan.domain, row))
            continue
        band = band_of(game, plan.domain)
        if row.kind == "disaster" and band.disaster_averted:
            roll = game.roll("d100", "dominion.averted", plan.domain)
            if roll.total <= band.disaster_averted:
                game.tell(DM, DisasterAverted(plan.domain, row.name, band, rolls=[roll]))
                continue
        propose(game, roll_event(game, plan.domain, row, certain=plan.certain))


def _next_month_numbered(world: World, month: int) -> int:
    """The first week of this month if it has that number, or else of the next one that has."""
    this_month = world.week - world.week % MONTH
    return this_month + ((month - 1) * MONTH - world.calendar.week_of_year(this_month)) % YEAR


class AddEvent(DmOrder, tag="add-event"):
    """Without a month, it comes to the desk at once."""

    domain: str
    event: str
    month: int | None = Field(None, ge=1, le=12)

    def decree(self, game: Game) -> str:
        domain = named(game.all(Domain), self.domain, "domain")
        row = named(game.tables(DominionTables).events, self.event, "event")
        return add_event(game, domain, row, self.month, certain=True)


def add_event(
    game: Game, domain: Domain, row: EventRow, month: int | None, *, certain: bool
) -> str:
    check_possible(game, domain.id, row)
    if month is None:
        ask_dm(game, roll_event(game, domain.id, row, certain=certain))
        return f"{row.name} in {domain.name} is on the desk."
    week = _next_month_numbered(game, month)
    game.put(Plan(id=game.new_id(), domain=domain.id, name=row.name, week=week, certain=certain))
    return f"{row.name} is planned for {domain.name} in {game.calendar.month_name(week)}."


class ChangePlan(DmOrder, tag="change-plan"):
    """Move the domain's next event of that name to `month`, or without one veto it."""

    domain: str
    event: str
    month: int | None = Field(None, ge=1, le=12)

    def decree(self, game: Game) -> str:
        domain = named(game.all(Domain), self.domain, "domain")
        plan = named(reversed(plans_of(game, domain.id)), self.event, "planned event")
        if self.month is None:
            game.remove(plan)
            return f"{plan.name} will not happen in {domain.name}."
        week = game.put(plan.with_(week=_next_month_numbered(game, self.month))).week
        return f"{plan.name} in {domain.name} is moved to {game.calendar.month_name(week)}."
