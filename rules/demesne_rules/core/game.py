"""The working copy on which one order is carried out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from demesne_rules.core.audience import Actor, Audience, DomainId
from demesne_rules.core.dice import Address, DiceSource, Roll, read_dice
from demesne_rules.core.ledger import Activity, Change
from demesne_rules.core.model import Entity
from demesne_rules.core.refusal import Refusal
from demesne_rules.core.reports import Notice, Report
from demesne_rules.core.tables import R, Table
from demesne_rules.core.world import E, World

if TYPE_CHECKING:
    from demesne_rules.core.system import System

T = TypeVar("T")


class RollCounts(Entity, tag="roll-counts"):
    """This week's rolls by step and subject. Undo restores them, so it gives no free reroll."""

    week: int = 0
    counts: tuple[tuple[str, str, int], ...] = ()


class Serial(Entity, tag="serial"):
    last: int = 0


class Edit(NamedTuple):
    """An entity before and after an order. None means that it did not exist."""

    kind: type[Entity]
    key: str
    before: Entity | None
    after: Entity | None


class Edited(NamedTuple):
    """A signal, for a system that keeps state worked out from other state."""

    edits: Sequence[Edit]


@dataclass
class Trail:
    """All that an order leaves behind besides the new state."""

    notices: list[Notice] = field(default_factory=list)
    ledger: list[Change] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)
    lookups: list[tuple[Table[Any], str]] = field(default_factory=list)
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


class Unconfirmed(Exception):
    """The order would be carried out, once its sender has seen and accepted this warning."""

    def __init__(self, warning: Report) -> None:
        self.warning = warning


class Game(World):
    """Rules read it as a world and write to it freely. A refusal throws the whole of it away."""

    def __init__(
        self,
        world: World,
        actor: Actor,
        dice: DiceSource,
        systems: Sequence[System] = (),
        *,
        confirmed: bool = True,
    ) -> None:
        self._confirmed = confirmed
        self._shelves = dict(world._shelves)
        self._copied: set[type[Entity]] = set()
        self._before: dict[tuple[type[Entity], str], Entity | None] = {}
        self._unsettled: dict[tuple[type[Entity], str], Entity | None] = {}
        self._dice = dice
        made = world.one(RollCounts)
        self._rolled = Counter({(made.week, step, of): count for step, of, count in made.counts})
        self.actor = actor
        self.systems = systems
        self.trail = Trail()
        self.summoning = False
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
            self._shelves[kind] = self._shelf(kind).copy()
        self._before.setdefault((kind, key), self.find(kind, key))
        self._unsettled.setdefault((kind, key), self.find(kind, key))
        self._shelves[kind].set(key, entity)

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """A savepoint: a Refusal leaves no write, roll or report behind, and is raised again.

        Nobody is there to confirm what is attempted, so it counts as confirmed.
        """
        trail = self.trail
        lists: list[list[Any]] = [
            trail.notices,
            trail.ledger,
            trail.rolls,
            trail.lookups,
            trail.activity,
        ]
        lengths, verdicts = [len(each) for each in lists], dict(trail.verdicts)
        saved = dict(self._shelves), dict(self._before), dict(self._unsettled), self._rolled.copy()
        confirmed, self._confirmed = self._confirmed, True
        # The saved shelves must not be written to, so each is copied afresh.
        self._copied = set()
        try:
            yield
        except Refusal:
            self._shelves, self._before, self._unsettled, self._rolled = saved
            self._copied = set()
            for each, length in zip(lists, lengths, strict=True):
                del each[length:]
            trail.verdicts = verdicts
            raise
        finally:
            self._confirmed = confirmed

    def new_id(self) -> str:
        """A key that sorts after every one handed out before."""
        return f"{self.put(Serial(last=self.one(Serial).last + 1)).last:08}"

    def roll(self, expression: str, step: str, subject: str = "") -> Roll:
        """The last word of `step` is the roll's label in messages."""
        if step in self._dictated:
            return self._from_the_table(expression, step, subject)
        dice = read_dice(expression)
        place = (self.week, step, subject)
        faces = self._dice.faces(Address(*place, self._rolled[place]), dice.number, dice.sides)
        self._rolled[place] += 1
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
            added = " Give it as it fell: the modifier is added for you." * bool(dice.plus)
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

    def tell(self, audience: Audience, report: Report) -> None:
        self.trail.notices.append(Notice(audience, self.week, report))

    def confirm(self, warning: Report) -> None:
        """Call after the checks and before any roll, in an order that is hostile or final."""
        if not self._confirmed:
            raise Unconfirmed(warning)

    def log(self, domain: DomainId, text: str) -> None:
        self.trail.activity.append(Activity(domain, self.week, text))

    def record(
        self, domain: DomainId, figure: str, before: int, after: int, why: str, working: str = ""
    ) -> Change:
        change = Change(domain, self.week, figure, before, after, why, working)
        if change.amount:
            self.trail.ledger.append(change)
        return change

    def signal(self, signal: object, only: str | None = None) -> list[Change]:
        """Let each system in play react, and return the ledger lines that they wrote."""
        start = len(self.trail.ledger)
        for system in self.systems:
            listens = type(signal) in system.listeners and only in (None, system.name)
            if listens and self.plays(system.name):
                system.listeners[type(signal)](self, signal)
        return self.trail.ledger[start:]

    def settle(self) -> None:
        """Let the systems catch up with what has been written, and with what they then write."""
        while self._unsettled:
            written, self._unsettled = self._unsettled, {}
            self.signal(Edited([Edit(*at, old, self.find(*at)) for at, old in written.items()]))

    def finish(self, summary: str) -> Outcome:
        self.settle()
        if self.trail.rolls:
            now = self.week
            counts = [(step, of, n) for (week, step, of), n in self._rolled.items() if week == now]
            self.put(RollCounts(week=now, counts=tuple(counts)))
        edits = [Edit(*place, old, self.find(*place)) for place, old in self._before.items()]
        world = World()
        world._shelves = self._shelves
        return Outcome(summary, world, [e for e in edits if e.before != e.after], self.trail)
