"""What a ruler remembers of other domains: a short list, read from facts, that fades."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.facts import Fact, Notice
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import CourtEntity, Frozen
from demesne_rules.engine.system import Slot
from demesne_rules.engine.world import World
from demesne_rules.realm.npc.rivals.tables import Act, RivalTables
from demesne_rules.realm.npc.temperaments import is_bot_ruled

MOST_REGARD = 10

_SWAYS = Act.FAVOUR, Act.SLIGHT


class Lesson(NamedTuple):
    """What one domain takes from a fact that its court knows."""

    domain: DomainId
    other: DomainId
    act: Act
    percent: int = 100
    """How much of the act's full regard it earns."""


LESSONS = Slot[Callable[[World, Fact], Iterable[Lesson]]]()


class Recollection(Frozen):
    other: DomainId
    act: Act
    week: int
    regard: int
    """When it was fresh."""

    def weeks_left(self, world: World) -> int:
        return self.week + world.tables(RivalTables).memory[self.act].weeks - world.week

    def regard_now(self, world: World) -> int:
        return self.regard_in(world.week, world.tables(RivalTables))

    def regard_in(self, week: int, tables: RivalTables) -> int:
        span = tables.memory[self.act].weeks
        return round(self.regard * max(0, self.week + span - week) / span)


class Memory(CourtEntity, tag="npc.memory"):
    recollections: tuple[Recollection, ...] = ()
    """Oldest first, and one of each act for each domain, so that repeating a gift adds nothing."""


def recollections(world: World, domain: DomainId) -> list[Recollection]:
    memory = world.find(Memory, domain)
    return [each for each in memory.recollections if each.weeks_left(world) > 0] if memory else []


def recalled(
    world: World, domain: DomainId, act: Act, other: DomainId | None = None
) -> Recollection | None:
    """Of one domain, or of any."""
    memory = world.find(Memory, domain)
    for each in memory.recollections if memory else ():
        if each.act is act and other in (None, each.other) and each.weeks_left(world) > 0:
            return each
    return None


def regard_of(world: World, domain: DomainId) -> dict[str, int]:
    sums: dict[str, int] = {}
    memory, week, tables = world.find(Memory, domain), world.week, world.tables(RivalTables)
    for each in memory.recollections if memory else ():
        if each.regard and (regard := each.regard_in(week, tables)):
            sums[each.other] = sums.get(each.other, 0) + regard
    return {other: within_bounds(total) for other, total in sums.items()}


def within_bounds(regard: int) -> int:
    return max(-MOST_REGARD, min(MOST_REGARD, regard))


def remember(game: Game, notices: Sequence[Notice]) -> None:
    """Reading a notice twice changes nothing."""
    teachers = game.provided(LESSONS)
    for _, week, fact in notices:
        for lessons in teachers:
            for lesson in lessons(game, fact):
                learn(game, lesson, week)


def learn(game: Game, lesson: Lesson, week: int) -> None:
    domain, other, act, percent = lesson
    if domain == other or not is_bot_ruled(game, domain):
        return
    tables, old = game.tables(RivalTables), recalled(game, domain, act, other)
    regard = tables.memory[act].regard * percent // 100
    new = Recollection(other=other, act=act, week=week, regard=regard)
    trifling = not regard and tables.memory[act].regard
    if trifling or (old and (old == new or abs(old.regard_now(game)) > abs(regard))):
        return
    kept = [each for each in recollections(game, domain) if each != old]
    game.put(Memory(domain=domain, recollections=(*kept, new)[-tables.remembered :]))


def sway(game: Game, domain: DomainId, other: DomainId, points: int) -> None:
    """Unlike gifts, favours add up, and so do slights. Each first wipes out the other kind."""
    old = [each for act in _SWAYS if (each := recalled(game, domain, act, other))]
    total = within_bounds(points + sum(each.regard_now(game) for each in old))
    kept = [each for each in recollections(game, domain) if each not in old]
    game.put(Memory(domain=domain, recollections=tuple(kept)))
    act = Act.FAVOUR if total > 0 else Act.SLIGHT
    learn(game, Lesson(domain, other, act, 100 * abs(total) // MOST_REGARD), game.week)
