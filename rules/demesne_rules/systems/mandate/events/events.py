"""Events: how they are picked, answered and suffered."""

from collections.abc import Sequence

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Decision, Option, ask_ruler, withdraw
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import counted, named
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.systems.mandate.actions.attempts import (
    attempt,
    difficulty_line,
    pool_lines,
    start_cooldown,
)
from demesne_rules.systems.mandate.actions.contests import contest_of
from demesne_rules.systems.mandate.actions.deeds import Deed, demand
from demesne_rules.systems.mandate.actions.legality import RULES, check_situation, objection
from demesne_rules.systems.mandate.actions.pools import percent
from demesne_rules.systems.mandate.actions.rehearsal import after_queue, rehearsal
from demesne_rules.systems.mandate.nations.nations import (
    FROZEN,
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
_ACCEPT, _REFUSE = Option("accept", "Accept"), Option("refuse", "Refuse")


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
        question = Looming(domain=domain, drawn=drawn.id, event=drawn.event)
        if nation.standing.events == "ask" and may_refuse(game, nation):
            ask_ruler(game, question)
        else:
            game.tell(court(domain), question.present(game))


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


class Looming(OfTheRound, Decision, tag="mandate.looming"):
    """The answer is only noted. Its price is paid when the round reaches the Event."""

    drawn: str
    event: str

    def headline(self, world: World) -> str:
        event = world.tables(MandateTables).entry(self.event)
        return f"{event.name} looms over {name_of(world, self.domain)}"

    def present(self, world: World) -> Report:
        event, title = world.tables(MandateTables).entry(self.event), self.headline(world)
        if (nation := world.find(Nation, self.domain)) is None:
            return Report(title, event.summary)
        deed = Deed(rehearsal(world, self.domain), self.domain, Plan(action=self.event))
        contest = contest_of(deed)
        odds = percent(contest.chance_against(contest.difficulty))
        # Striking in a rehearsal shows whether there is anything to lose.
        outcome, harmless = RULES[self.event].effect(deed), ""
        if deed.in_vain:
            odds, harmless = "0%", outcome
        if may_refuse(world, nation):
            text = f"{event.summary} Until the round closes, /mandate event changes your answer."
            lines = self._prices(world, nation, odds)
        else:
            text = f"{event.summary} In Limit Break it cannot be refused."
            lines = [Line("Chance of harm", odds, harmless)]
        lines += [*pool_lines(contest), difficulty_line(contest)]
        return Report(title, text, lines, tone="bad")

    def _prices(self, world: World, nation: Nation, odds: str) -> list[Line]:
        event = world.tables(MandateTables).entry(self.event)
        relief, price = "Limit −1", f"Limit +{refusal_price(nation, event)}"
        caveats = []
        if nation.in_break:
            relief = price = "no change of Limit"
            caveats.append(Line(FROZEN))
        elif after_queue(world, self.domain).get(Nation, self.domain).in_break:
            caveats.append(Line("Your queue may bring Limit Break first, which freezes Limit."))
        return [
            Line("If you accept", relief, f"as things stand, the harm has a chance of {odds}"),
            Line("If you refuse", price, "it does not happen"),
            *caveats,
        ]

    def options(self, world: World) -> Sequence[Option]:
        nation = world.find(Nation, self.domain)
        return (_ACCEPT, _REFUSE) if nation and may_refuse(world, nation) else (_ACCEPT,)

    def default(self, world: World) -> Option:
        return _ACCEPT

    def resolve(self, game: Game, option: str, words: str) -> None:
        change_event(game, self.domain, self.drawn, refused=option == _REFUSE.id)


def suffer(records: Records, domain: DomainId, drawn: DrawnEvent, *, refusable: bool) -> None:
    game, deed = records.game, Deed(records.game, domain, Plan(action=drawn.event))
    if drawn.cancelled:
        records.note(domain, f"{drawn.event}: prevented", [Line("A Charm has set things right.")])
    elif why := objection(check_situation, deed):
        records.note(domain, f"{drawn.event}: passes by", [Line(why)])
    elif deed.own.warded:
        game.put(deed.own.with_(warded=False))
        records.note(domain, f"{drawn.event}: prevented", [Line("The nation was ready for it.")])
    elif drawn.refused and refusable:
        news = f"It is put down. {FROZEN}" if deed.own.in_break else "It is put down."
        with moving(game, f"Refusing {drawn.event}", domain) as moves:
            game.put(deed.own.strained(refusal_price(deed.own, deed.entry)))
        records.note(domain, f"{drawn.event}: refused", [Line(news), *moves[domain]])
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
        demand(events, f"No such Event looms over {domain.name}. /mandate queue shows what does.")
        allowed = may_refuse(game, nation) or not self.refuse
        demand(allowed, "In Limit Break, Events cannot be refused.")
        for drawn in events:
            change_event(game, domain.id, drawn.id, refused=self.refuse)
        drop_questions(game, domain.id, events, (_REFUSE if self.refuse else _ACCEPT).label)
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
