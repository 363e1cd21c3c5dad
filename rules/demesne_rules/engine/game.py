"""The working copy on which one order is carried out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

from demesne_rules.engine.audience import DM, Actor, Audience, DomainId, court
from demesne_rules.engine.dice import Address, DiceSource, Roll, read_dice
from demesne_rules.engine.edits import Edit, Edited, Write, net_edits
from demesne_rules.engine.facts import Fact, Notice, Sight
from demesne_rules.engine.ledger import Activity, Change, net_lines
from demesne_rules.engine.model import Entity
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.system import Listener, System
from demesne_rules.engine.tables.shapes import NamedLadder, R, Table
from demesne_rules.engine.words.phrases import aside, deal
from demesne_rules.engine.words.reports import Report
from demesne_rules.engine.words.wording import News, Reader, word
from demesne_rules.engine.world import Charter, E, World

T = TypeVar("T")
Spot = tuple[int, str, str]
"""The week, step and subject of a roll."""


class RollCounts(Entity, tag="roll-counts"):
    """This week's rolls by step and subject. Undo restores them, so it gives no free reroll."""

    week: int = 0
    counts: tuple[tuple[str, str, int], ...] = ()


class Serial(Entity, tag="serial"):
    last: int = 0


@dataclass
class Trail:
    """All that an order leaves behind besides the new state."""

    notices: list[Notice] = field(default_factory=list)
    in_the_open: list[Notice] = field(default_factory=list)
    """Each `Sight`."""
    ledger: list[Change] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)
    lookups: list[tuple[NamedLadder[Any], str]] = field(default_factory=list)
    verdicts: dict[str, str] = field(default_factory=dict)
    """How each matter that was closed ended, by its id."""
    activity: list[Activity] = field(default_factory=list)
    acted_for: DomainId | None = None


@dataclass(frozen=True)
class Outcome:
    summary: str
    world: World
    edits: Sequence[Edit]
    trail: Trail
    news: Sequence[News] = ()
    """The trail's notices in words, unless none were wanted."""
    warning: Report | None = None
    """What its sender would have been asked to confirm."""
    idle: bool = False
    """It changed nothing, so there is nothing to record or announce."""


class Unconfirmed(Exception):
    """The order would be carried out, once its sender has seen and accepted this warning."""

    def __init__(self, warning: Report, alternative: str = "") -> None:
        self.warning = warning
        self.alternative = alternative
        """The label of a second way to go on, which the order's own `alternative` gives."""


class Game(World):
    """Rules read it as a world and write to it freely. A refusal throws the whole of it away."""

    def __init__(
        self,
        world: World,
        actor: Actor,
        dice: DiceSource,
        *,
        confirmed: bool = True,
        listening: bool = True,
        worded: bool = True,
    ) -> None:
        """Unless `listening`, no system hears of what is done. Unless `worded`, nobody reads it."""
        self.worded = worded
        self.rules = world.rules
        self._listening = listening
        self._confirmed = confirmed
        self._warning: Report | None = None
        self._attempts = 0
        self._writes: list[Write] = []
        self._settled = 0
        """How many of the writes the systems have heard of."""
        self._shelves = world._borrowed()
        self._copied: set[type[Entity]] = set()
        self._dice = dice
        self._counted_before = world.one(RollCounts)
        self._rolled: dict[Spot, int] = {}
        self._rolled_at: list[Spot] = []
        self.actor = actor
        self.trail = Trail()
        self.called_for = False
        """The DM has called for what is being rolled, so no event of it is automatic."""
        self.table_rolls: list[Roll] = []
        self._dictated: dict[str, int] = {}

    def put(self, entity: E) -> E:
        self.set(type(entity), entity.key, entity)
        return entity

    def remove(self, entity: Entity) -> None:
        self.set(type(entity), entity.key, None)

    def set(self, kind: type[Entity], key: str, entity: Entity | None) -> None:
        if kind not in self._copied:
            self._copied.add(kind)
            self._shelves[kind] = self._shelves[kind].copy()
        self._writes.append((kind, key, self._shelves[kind].set(key, entity), entity))

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """A savepoint: a Refusal leaves no write, roll or report behind, and is raised again.

        Nobody is there to confirm what is attempted, so it counts as confirmed.
        """
        trail = self.trail
        lists: list[list[Any]] = [
            trail.notices,
            trail.in_the_open,
            trail.ledger,
            trail.rolls,
            trail.lookups,
            trail.activity,
        ]
        lengths, verdicts = [*map(len, lists)], dict(trail.verdicts)
        writes, settled, rolls = len(self._writes), self._settled, len(self._rolled_at)
        self._attempts += 1
        try:
            yield
        except Refusal:
            self._take_back(writes, rolls)
            for each, length in zip(lists, lengths, strict=True):
                del each[length:]
            self._settled, trail.verdicts = settled, verdicts
            raise
        finally:
            self._attempts -= 1

    def _take_back(self, writes: int, rolls: int) -> None:
        """All but the first so many."""
        while len(self._writes) > writes:
            kind, key, old, _ = self._writes.pop()
            self._shelves[kind].set(key, old)
        while len(self._rolled_at) > rolls:
            spot = self._rolled_at.pop()
            self._rolled[spot] -= 1
            if not self._rolled[spot]:
                del self._rolled[spot]

    def new_id(self) -> str:
        """A key that sorts after every one handed out before."""
        return f"{self.put(Serial(last=self.one(Serial).last + 1)).last:08}"

    def roll(self, expression: str, step: str, subject: str = "") -> Roll:
        """The last word of `step` is the roll's label in messages."""
        if step in self._dictated:
            return self._from_the_table(expression, step, subject)
        dice = read_dice(expression)
        week = self.week
        spot = week, step, subject
        if not self._rolled:
            made = self._counted_before
            self._rolled = {(made.week, at, of): count for at, of, count in made.counts}
        repeat = self._rolled.get(spot, 0)
        faces = self._dice.faces(Address(week, step, subject, repeat), dice.number, dice.sides)
        self._rolled[spot] = repeat + 1
        self._rolled_at.append(spot)
        roll = Roll(step, subject, expression, faces, dice.total(sum(faces)))
        self.trail.rolls.append(roll)
        return roll

    def dictate(self, step: str, pips: int) -> None:
        """For the rest of this order, the step's dice show what they showed at the table."""
        self._dictated[step] = pips

    def _from_the_table(self, expression: str, step: str, subject: str) -> Roll:
        dice, pips = read_dice(expression), self._dictated[step]
        least, most = dice.number, dice.number * dice.sides
        if not least <= pips <= most:
            bare = f"{dice.number if dice.number > 1 else ''}d{dice.sides}"
            added = " Give it as it fell: the modifier is added for you." if dice.plus else ""
            raise Refusal(f"That is a roll of {bare}, which shows {least} to {most}.{added}")
        roll = Roll(f"{step}_at_the_table", subject, expression, (pips,), dice.total(pips))
        self.trail.rolls.append(roll)
        self.table_rolls.append(roll)
        return roll

    def roll_on(
        self, table: Table[R], subject: str = "", *, dice: str = "", modifier: int = 0
    ) -> tuple[R, Roll]:
        roll = self.roll(dice or table.dice, table.id, subject)
        row = table.at(roll.total + modifier)
        self.trail.lookups.append((table, row.id))
        return row, roll

    def pick(self, options: Sequence[T], step: str, subject: str = "") -> T:
        return options[self.roll(f"d{len(options)}", step, subject).total - 1]

    def tell(self, audience: Audience, fact: Fact) -> None:
        self.trail.notices.append(Notice(audience, self.week, fact.told_to(audience)))

    def let_be_seen(self, fact: Sight) -> None:
        self.trail.in_the_open.append(Notice(DM, self.week, fact))

    def confirm(self, fact: Fact, alternative: str = "", *, blind: bool = False) -> None:
        """Call after the checks and before any roll, in an order that is hostile or final.

        It is `blind` if the warning keeps back what the order will come to, as a quote then must.
        """
        if self._attempts:
            return
        acting = self.trail.acted_for
        warning = word(fact, Reader(self.seen_by(court(acting) if acting else DM), self.week))
        if not self._confirmed:
            raise Unconfirmed(warning, alternative)
        self._warning = self._warning or warning

    def log(self, domain: DomainId, text: str) -> None:
        self.trail.activity.append(Activity(domain, self.week, text))

    def record(
        self, domain: DomainId, figure: str, before: int, after: int, why: str, working: str = ""
    ) -> Change:
        change = Change(domain, self.week, figure, before, after, why, working)
        if before != after:
            self.trail.ledger.append(change)
        return change

    def signal(self, signal: object, only: str | None = None) -> list[Change]:
        """Let each system in play react, and return the ledger lines that they wrote."""
        start = len(self.trail.ledger)
        for system, listener in self._listeners(type(signal)):
            if only is None or only == system.name:
                listener(self, signal)
        return self.trail.ledger[start:]

    def _listeners(self, signal: type) -> Sequence[tuple[System, Listener]]:
        # A campaign has no charter until its first order has written one.
        has_listeners = self._listening and self.find(Charter) is not None
        return self.in_play.listening.get(signal, ()) if has_listeners else ()

    def settle(self) -> None:
        """Let the systems catch up with what has been written, and with what they then write."""
        while self._settled < len(self._writes):
            edited, self._settled = Edited(self._writes[self._settled :]), len(self._writes)
            for _, listener in self._listeners(Edited):
                listener(self, edited)

    def _changed(self) -> list[Edit]:
        return [edit for edit in net_edits(self._writes) if _differ(edit.before, edit.after)]

    def rewritten(self, kind: type[E]) -> Iterator[tuple[E, E]]:
        """Before and after, for each one that this order has written over."""
        for _, _, old, new in Edited(self._writes).of(kind):
            if isinstance(old, kind) and isinstance(new, kind):
                yield old, new

    def is_idle(self) -> bool:
        """Whether nothing has been rolled, and all stands as it did."""
        self.settle()
        return not (self.trail.rolls or self._changed())

    def _worded(self, notice: Notice) -> News:
        audience, week, fact = notice
        dealers = partial(deal, self, audience), partial(aside, self, audience)
        reader = Reader(self.seen_by(audience), week, *dealers)
        report = word(fact, reader)
        if not report.result and audience.kind == "court":
            figures = (line.plain for line in net_lines(fact.changes))
            report = replace(report, result=" · ".join(figures))
        return News(*notice, report)

    def finish(self, summary: str) -> Outcome:
        self.settle()
        news = [self._worded(notice) for notice in self.trail.notices] if self.worded else []
        if self._rolled_at:
            now = self.week
            counts = [(step, of, n) for (week, step, of), n in self._rolled.items() if week == now]
            self.put(RollCounts(week=now, counts=tuple(counts)))
        world = self._of(self._shelves)
        # A warning can picture this game, and that cycle would outlive both by minutes.
        warning, self._warning = self._warning, None
        return Outcome(summary, world, self._changed(), self.trail, news, warning)


def _differ(before: Entity | None, after: Entity | None) -> bool:
    """As `!=` for two of one kind, but several times quicker than pydantic's."""
    return (before and vars(before)) != (after and vars(after))
