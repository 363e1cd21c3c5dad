"""Events: how they are picked, answered and suffered."""

from collections.abc import Sequence

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Decision, Option, ask_ruler, withdraw
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import counted, named
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.systems.mandate import ways_out
from demesne_rules.systems.mandate.actions.attempts import attempt, start_cooldown
from demesne_rules.systems.mandate.actions.contests import Contest, contest_of
from demesne_rules.systems.mandate.actions.deeds import Deed, demand
from demesne_rules.systems.mandate.actions.legality import RULES, check_situation, objection
from demesne_rules.systems.mandate.actions.rehearsal import after_queue, rehearsal
from demesne_rules.systems.mandate.actions.results import InVain
from demesne_rules.systems.mandate.nations.nations import (
    Nation,
    in_background,
    nation_named,
    sheet_of,
)
from demesne_rules.systems.mandate.rounds.agendas import (
    DrawnEvent,
    OfTheRound,
    Plan,
    Round,
    agenda_of,
    slots,
)
from demesne_rules.systems.mandate.rounds.records import Records, moving
from demesne_rules.systems.mandate.settings import MandateSettings
from demesne_rules.systems.mandate.tables import Entry, MandateTables

_REFUSAL = 2
_ACCEPT, REFUSE = Option("accept", "Accept"), Option("refuse", "Refuse")


class EventLooms(DomainFact):
    event: str
    contest: Contest
    harmless: InVain | None
    """Why there is nothing to lose, if so."""
    price: int | None
    """The Limit for refusing it, if it can be refused."""
    frozen: bool
    break_ahead: bool
    """The nation's queue may bring Limit Break first."""


class EventCancelled(DomainFact):
    event: str


class EventWardedOff(DomainFact):
    event: str


class EventSkipped(DomainFact):
    event: str
    refusal: str


class EventRefused(DomainFact):
    event: str
    frozen: bool


def refusal_price(nation: Nation, event: Entry) -> int:
    """Lose Population is rolled with the Flaw, but is not resisted by it."""
    flawed = event.against is not None and event.against[1] == nation.flaw
    return nation.rating(nation.flaw) if flawed else _REFUSAL


def may_refuse(world: World, nation: Nation) -> bool:
    return not (nation.in_break and world.one(MandateSettings).harsh_break)


def draw_events(game: Game, domain: DomainId) -> list[DrawnEvent]:
    """Fill the nation's empty Event slots. Returns what was added."""
    source, agenda = game.one(MandateSettings).event_source, agenda_of(game, domain)
    nation, events = game.get(Nation, domain), list(agenda.events)
    wanted = 0 if source == "dm" else slots(game, nation)[1]
    while len(events) < wanted:
        taken = [drawn.event for drawn in events]
        legal = [
            event.name
            for event in game.tables(MandateTables).events
            if (event.speed == "instant" or event.name not in taken)
            and not objection(check_situation, Deed(game, domain, Plan(action=event.name)))
        ]
        picked = _rivals_pick(game, domain) if source == "rivals" and not events else ""
        event = picked if picked in legal else game.pick(legal, "mandate.draw", domain)
        events.append(
            DrawnEvent(id=game.new_id(), event=event, refused=nation.standing.events == "refuse")
        )
    game.put(agenda.with_(events=tuple(events)))
    return events[len(agenda.events) :]


def _rivals_pick(world: World, domain: DomainId) -> str:
    """The standing choice of the nation just before it. The first nation's rival is the last."""
    order = world.one(Round).order
    if domain not in order or len(order) < 2:
        return ""
    rival = world.find(Nation, order[order.index(domain) - 1])
    return rival.standing.inflict if rival else ""


def announce(game: Game, domain: DomainId, events: Sequence[DrawnEvent]) -> None:
    nation = game.get(Nation, domain)
    for drawn in events:
        if nation.standing.events == "ask" and may_refuse(game, nation):
            ask_ruler(game, Looming(domain=domain, drawn=drawn.id, event=drawn.event))
        else:
            game.tell(court(domain), outlook(game, nation, drawn.event))


def outlook(world: World, nation: Nation, event: str) -> EventLooms:
    domain = nation.domain
    deed = Deed(rehearsal(world, domain), domain, Plan(action=event))
    contest = contest_of(deed)
    # Striking in a rehearsal shows whether there is anything to lose.
    result = RULES[event].effect(deed)
    return EventLooms(
        domain,
        event,
        contest,
        harmless=result if isinstance(result, InVain) else None,
        price=refusal_price(nation, deed.entry) if may_refuse(world, nation) else None,
        frozen=nation.in_break,
        break_ahead=not nation.in_break and after_queue(world, domain).get(Nation, domain).in_break,
    )


def show_events(game: Game, domain: DomainId) -> None:
    """Draw and announce whatever Events its next turn still lacks."""
    if not in_background(game, domain):
        announce(game, domain, draw_events(game, domain))


def drop_questions(
    game: Game, domain: DomainId, events: Sequence[DrawnEvent], verdict: str
) -> None:
    ids = {drawn.id for drawn in events}
    withdraw(game, lambda q: isinstance(q, Looming) and q.drawn in ids, verdict, domain)


def change_event(game: Game, domain: DomainId, drawn_id: str, **changes: object) -> None:
    agenda = agenda_of(game, domain)
    events = (drawn.with_(**changes) if drawn.id == drawn_id else drawn for drawn in agenda.events)
    game.put(agenda.with_(events=tuple(events)))


def looming_title(world: World, domain: DomainId, event: str) -> str:
    return f"{event} looms over {name_of(world, domain)}"


class Looming(OfTheRound, Decision, tag="mandate.looming"):
    """The answer is only noted. Its price is paid when the round reaches the Event."""

    drawn: str
    event: str

    def headline(self, world: World) -> str:
        return looming_title(world, self.domain, self.event)

    def options(self, world: World) -> Sequence[Option]:
        nation = world.find(Nation, self.domain)
        return (_ACCEPT, REFUSE) if nation and may_refuse(world, nation) else (_ACCEPT,)

    def default(self, world: World) -> Option:
        return _ACCEPT

    def resolve(self, game: Game, option: str, words: str) -> None:
        change_event(game, self.domain, self.drawn, refused=option == REFUSE.id)


def suffer(records: Records, domain: DomainId, drawn: DrawnEvent, *, refusable: bool) -> None:
    game, deed = records.game, Deed(records.game, domain, Plan(action=drawn.event))
    if drawn.cancelled:
        records.note(EventCancelled(domain, drawn.event))
    elif why := objection(check_situation, deed):
        records.note(EventSkipped(domain, drawn.event, why))
    elif deed.own.warded:
        game.put(deed.own.with_(warded=False))
        records.note(EventWardedOff(domain, drawn.event))
    elif drawn.refused and refusable:
        frozen = deed.own.in_break
        with moving(game, f"Refusing {drawn.event}", domain) as changes:
            game.put(deed.own.strained(refusal_price(deed.own, deed.entry)))
        records.note(EventRefused(domain, drawn.event, frozen, changes=changes))
    elif attempt(records, deed, RULES[drawn.event], _relieve):
        start_cooldown(deed)


def _relieve(deed: Deed) -> None:
    deed.game.put(deed.own.strained(-1))


class AnswerEvent(RulerOrder, tag="mandate-event"):
    """Give or change the answer to an Event, until the round closes."""

    refuse: bool
    event: str | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        nation, events = sheet_of(game, domain), agenda_of(game, domain.id).events
        if self.event is not None:
            event = named(game.tables(MandateTables).events, self.event, "Event")
            events = tuple(drawn for drawn in events if drawn.event == event.name)
        demand(events, f"No such Event looms over {domain.name}.", ways_out.SEE_EVENTS)
        allowed = may_refuse(game, nation) or not self.refuse
        demand(allowed, "In Limit Break, Events cannot be refused.")
        for drawn in events:
            change_event(game, domain.id, drawn.id, refused=self.refuse)
        drop_questions(game, domain.id, events, (REFUSE if self.refuse else _ACCEPT).label)
        names = ", ".join(drawn.event for drawn in events)
        return f"{domain.name} will {'refuse' if self.refuse else 'accept'} {names}."


class PickEvent(DmOrder, tag="mandate-pick-event"):
    """Put an Event in one of a nation's slots, in place of what was drawn."""

    nation: str
    event: str
    position: int = 1

    def decree(self, game: Game) -> str:
        nation = game.get(Nation, nation_named(game, self.nation))
        domain, most = nation.domain, slots(game, nation)[1]
        event = named(game.tables(MandateTables).events, self.event, "Event").name
        if not 1 <= self.position <= most:
            raise Refusal(f"Its next turn has {counted(most, 'Event slot')}, counted from 1.")
        check_situation(Deed(game, domain, Plan(action=event)))
        agenda = agenda_of(game, domain)
        events, place = list(agenda.events), slice(self.position - 1, self.position)
        drop_questions(game, domain, events[place], "The DM chose another Event")
        drawn = DrawnEvent(
            id=game.new_id(), event=event, refused=nation.standing.events == "refuse"
        )
        events[place] = [drawn]
        game.put(agenda.with_(events=tuple(events)))
        announce(game, domain, [drawn])
        return f"{event} looms over {name_of(game, domain)}."
