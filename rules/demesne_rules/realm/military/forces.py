"""Bodies of troops."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from enum import StrEnum
from itertools import chain
from operator import attrgetter
from typing import Self

from pydantic import Field, NonNegativeInt, PositiveInt

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change, net_changes
from demesne_rules.engine.model import CourtEntity, Frozen
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.lookalikes import looks
from demesne_rules.engine.words.text import NAME_LIMIT, Name, counted, named, one_of
from demesne_rules.engine.world import World
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex, hexes_of, home_of, move_people, share_out
from demesne_rules.realm.military import ways_out

SQUAD = 10
FORCE_LIMIT = 50
_WHAT_IT_IS = attrgetter("hex", "domain", "name")
_TROOPS_IN = "troops in "
_MORALE_OF = "morale of "


class Arm(StrEnum):
    PEASANTS = "peasants"
    LIGHT_FOOT = "light foot"
    HEAVY_FOOT = "heavy foot"
    ARCHERS = "archers"
    LIGHT_HORSE = "light horse"
    HEAVY_HORSE = "heavy horse"
    WAGONS = "wagons"


HORSE = (Arm.LIGHT_HORSE, Arm.HEAVY_HORSE)
_WAGONS = (Arm.WAGONS,)
_FIGHTING = tuple(arm for arm in Arm if arm not in _WAGONS)
_FOOT = tuple(arm for arm in _FIGHTING if arm not in HORSE)


class ForceStance(StrEnum):
    HOLD = "hold"
    ENGAGE = "engage"
    AVOID = "avoid"


class Unit(Frozen):
    """Troops who are alike in arm, origin and pay, whichever force they march with."""

    arm: Arm = Arm.LIGHT_FOOT
    count: PositiveInt
    levy: bool = False
    """Levies still count among the domain's people, but do no work for it."""
    wages_from: int | None = None
    """The week from which they draw wages. A household never does."""


class Objective(Frozen):
    """Whom a force marches to attack, and where."""

    hex: HexId
    enemy: DomainId
    plan: str = ""
    assault: bool = False
    """If it finds the enemy behind walls, it storms them and does not lay siege."""
    by_stance: bool = False
    """It set out by itself, against an invader."""


class HungryWeek(Frozen):
    """A week in which a force went without food, for which it owes a morale check."""

    week: int
    days: PositiveInt
    morale: NonNegativeInt
    """After the last of those days."""


class Force(CourtEntity, tag="force"):
    id: str
    name: Name
    hex: HexId
    units: tuple[Unit, ...] = Field(min_length=1)
    morale: NonNegativeInt = 9
    stance: ForceStance = ForceStance.HOLD
    supplies: NonNegativeInt = 0
    route: tuple[HexId, ...] = ()
    """The hexes that it has yet to enter, nearest first."""
    hours: NonNegativeInt = 0
    """How long it has marched toward the first of them."""
    delay: NonNegativeInt = 0
    """Days owed to foraging, burning and sorties, which pass before it marches."""
    halted: bool = False
    objective: Objective | None = None
    forages_when_low: bool = False
    """Even from a domain at peace. Enemy and unclaimed land need no such leave."""
    never_forages: bool = False
    hungry_days: NonNegativeInt = 0
    """Since its last meal."""
    hungry_weeks: tuple[HungryWeek, ...] = ()
    """Those whose checks are yet to be made."""
    unpaid: bool = False
    """Its last month's wages were not met in full."""
    tried_in: int | None = None
    """The last week in which a fight or a hardship told on its morale."""

    @property
    def key(self) -> str:
        return self.id

    @property
    def marching(self) -> bool:
        return bool(self.route) and not self.halted

    @property
    def target(self) -> Objective | None:
        """Its objective, unless a defeat or anything else has turned it aside."""
        bound_for = self.route[-1] if self.route else self.hex
        return self.objective if self.objective and self.objective.hex == bound_for else None

    def sent_along(self, route: tuple[HexId, ...], objective: Objective | None = None) -> Self:
        """It keeps the ground that it has made, if the first step is the same."""
        hours = self.hours if self.route[:1] == route[:1] and route else 0
        return self.with_(route=route, hours=hours, halted=False, objective=objective)

    def stopped(self) -> Self:
        return self.sent_along(())

    def number_of(self, *arms: Arm) -> int:
        return _number_of(self.units, arms)

    @property
    def horse(self) -> int:
        return _number_of(self.units, HORSE)

    @property
    def wagons(self) -> int:
        return _number_of(self.units, _WAGONS)

    @property
    def foot(self) -> int:
        return _number_of(self.units, _FOOT)

    @property
    def troops(self) -> int:
        return _number_of(self.units, _FIGHTING)

    @property
    def makeup(self) -> str:
        return makeup_of(self.units)


class Muster(CourtEntity, tag="levy-muster"):
    """Troops who have been called up or hired, and are not yet a force."""

    id: str
    name: Name
    hex: HexId
    units: tuple[Unit, ...] = Field(min_length=1)
    due: int
    into: str | None = None
    """The force that they are to join."""

    @property
    def key(self) -> str:
        return self.id

    @property
    def is_levy(self) -> bool:
        return any(unit.levy for unit in self.units)


class Engaged(CourtEntity, tag="war.engaged"):
    """A force whose battle waits for the DM. Its court knows that much, and not the dice."""

    force: str
    hex: HexId
    """Where it stood when the battle was joined."""

    @property
    def key(self) -> str:
        return self.force


def is_engaged(world: World, force: Force) -> bool:
    return world.find(Engaged, force.id) is not None


def in_order(forces: Iterable[Force]) -> list[Force]:
    """By what they are, so that nothing turns on which was made first."""
    return sorted(forces, key=_WHAT_IT_IS)


def by_arm(units: Iterable[Unit]) -> dict[Arm, int]:
    """The troops of each arm that has any, in the arms' order. Wagons are no troops."""
    counts = dict.fromkeys(_FIGHTING, 0)
    for unit in units:
        if unit.arm in counts:
            counts[unit.arm] += unit.count
    return {arm: count for arm, count in counts.items() if count}


def heads(units: Iterable[Unit]) -> int:
    return _number_of(units, _FIGHTING)


def _number_of(units: Iterable[Unit], arms: Container[Arm]) -> int:
    number = 0
    for unit in units:
        if unit.arm in arms:
            number += unit.count
    return number


def makeup_of(units: Sequence[Unit]) -> str:
    """In words, as "20 archers, 5 light horse"."""
    present = ((_number_of(units, (arm,)), arm) for arm in (*_FIGHTING, *_WAGONS))
    return ", ".join(counted(n, arm.removesuffix("s"), arm) for n, arm in present if n)


def combined(units: Iterable[Unit]) -> tuple[Unit, ...]:
    """The same troops, with those who are alike in one unit."""
    counts: Counter[Unit] = Counter()
    for unit in units:
        counts[unit.with_(count=1)] += unit.count
    return tuple(kind.with_(count=count) for kind, count in counts.items())


def forces_of(world: World, domain: DomainId) -> list[Force]:
    return world.where(Force, "domain", domain)


def musters_of(world: World, domain: DomainId) -> list[Muster]:
    return world.where(Muster, "domain", domain)


def force_or_muster(world: World, domain: DomainId, name: str | None) -> Force | Muster:
    """The one that is to take an order."""
    found = _meant(world, domain, name)
    if isinstance(found, Force):
        check_not_engaged(world, found)
    return found


def check_not_engaged(world: World, force: Force) -> None:
    if is_engaged(world, force):
        raise Refusal(f"{force.name} is in a battle, and takes no orders until the DM has ruled.")


def _meant(world: World, domain: DomainId, name: str | None) -> Force | Muster:
    """The named one, or else the domain's only force, or failing any its only muster."""
    forces, musters = forces_of(world, domain), musters_of(world, domain)
    if name is not None:
        # Of two with one name, the later is found.
        bodies: list[Force | Muster] = [*musters, *forces]
        return named(bodies, name, "force of yours")
    if not (choices := forces or musters):
        raise Refusal("That takes a force, and your domain has none.", ways_out.HIRE)
    if len(choices) > 1:
        examples = one_of(each.name for each in choices)
        raise Refusal(f"Which force? Name it with force: {examples}.")
    return choices[0]


def one_force(world: World, domain: DomainId, name: str | None) -> Force:
    """The named force, or else the domain's only one."""
    found = force_or_muster(world, domain, name)
    if isinstance(found, Muster):
        raise Refusal(
            f"{found.name} is still mustering in hex {found.hex}, and takes no orders until "
            f"{world.calendar.date_name(found.due)}."
        )
    return found


def check_room_for_a_force(world: World, domain: DomainId) -> None:
    if len(forces_of(world, domain)) + len(musters_of(world, domain)) >= FORCE_LIMIT:
        raise Refusal(f"A domain has at most {FORCE_LIMIT} forces.", ways_out.MERGE)


def free_name(world: World, domain: DomainId, name: str) -> str:
    """Numbered, if one of the domain's forces or musters has it."""
    taken = [force.name for force in forces_of(world, domain)]
    taken += [muster.name for muster in musters_of(world, domain)]
    stem = name[: NAME_LIMIT - 5].rstrip()
    seen = {look for each in taken for look in looks(each)}
    names = chain([name], (f"{stem} {number}" for number in range(2, len(taken) + 2)))
    return next(free for free in names if seen.isdisjoint(looks(free)))


def at_home(world: World, force: Force) -> bool:
    here = world.find(Hex, force.hex)
    return here is not None and here.holder == force.domain


def levied(world: World, domain: DomainId) -> int:
    """How many of the domain's people are under arms."""
    return heads(unit for force in forces_of(world, domain) for unit in force.units if unit.levy)


def troops_figure(force: Force) -> str:
    return f"{_TROOPS_IN}{force.name}"


def morale_figure(force: Force) -> str:
    return f"{_MORALE_OF}{force.name}"


def without_morale_of_the_lost(changes: Sequence[Change]) -> list[Change]:
    """A force that is no more has its morale closed at 0 in the books, which is no news."""
    last = {(change.domain, change.figure): change.after for change in changes}

    def is_lost(change: Change) -> bool:
        troops = change.figure.replace(_MORALE_OF, _TROOPS_IN, 1)
        return last[change.domain, change.figure] == last.get((change.domain, troops)) == 0

    return [c for c in changes if not (c.figure.startswith(_MORALE_OF) and is_lost(c))]


def with_morale_of_the_lasting(changes: Sequence[Change]) -> list[Change]:
    """Only a force that stood both before and after these lines has had its morale moved."""
    troops = {
        (domain, figure.replace(_TROOPS_IN, _MORALE_OF, 1)): ends
        for domain, figures in net_changes(changes).items()
        for figure, ends in figures.items()
        if figure.startswith(_TROOPS_IN)
    }
    return [c for c in changes if 0 not in troops.get((c.domain, c.figure), ())]


def without_morale(changes: Iterable[Change]) -> list[Change]:
    """Where forces were only raised or lost, their morale's first and last lines are no news."""
    return [change for change in changes if not change.figure.startswith(_MORALE_OF)]


def reform(game: Game, force: Force, why: str, working: str = "") -> Force:
    """Save a force whose units have changed, with a ledger line. Without any, it is no more."""
    old = game.find(Force, force.id)
    game.set(Force, force.id, force if force.units else None)
    before = old.troops if old else 0
    game.record(force.domain, troops_figure(force), before, force.troops, why, working)
    morale = old.morale if old else 0, force.morale if force.units else 0
    game.record(force.domain, morale_figure(force), *morale, why)
    return force


def raise_force(
    game: Game,
    domain: DomainId,
    name: str,
    *units: Unit,
    at: HexId | None = None,
    why: str = "Raised",
) -> Force:
    """A new force, by default at the domain's home, numbered if its name is taken."""
    force = Force(
        id=game.new_id(),
        domain=domain,
        name=free_name(game, domain, name),
        hex=at or home_of(game, domain).id,
        units=units,
    )
    return reform(game, force, why, force.makeup)


def finish_muster(game: Game, muster: Muster) -> Force:
    game.remove(muster)
    return raise_force(
        game, muster.domain, muster.name, *muster.units, at=muster.hex, why="Mustered"
    )


def casualties(
    changes: Iterable[Change], domain: DomainId, forces: Iterable[Force]
) -> list[Change]:
    """The lines that moved the troops of these forces, or their domain's people."""
    figures = {"people", *map(troops_figure, forces)}
    return [change for change in changes if change.domain == domain and change.figure in figures]


def in_proportion(losses: int, groups: Sequence[tuple[int, str, str]]) -> list[int]:
    """Each group is its heads, force's name and arm, which alone settle who bears an odd loss."""
    order = sorted(range(len(groups)), key=lambda place: (-groups[place][0], groups[place]))
    shares = dict(zip(order, share_out(losses, [groups[place][0] for place in order]), strict=True))
    return [shares[place] for place in range(len(groups))]


def lose_share(
    game: Game, forces: Iterable[Force], losses: int, why: str, working: str = ""
) -> int:
    """Share losses in proportion among these forces and their arms. Returns how many fell."""
    standing = [game.get(Force, force.id) for force in forces]
    arms = [(force, arm) for force in standing for arm in by_arm(force.units)]
    groups = [(force.number_of(arm), force.name, arm) for force, arm in arms]
    lost = min(losses, sum(force.troops for force in standing))
    shares = list(zip(arms, in_proportion(lost, groups), strict=True))
    for force in standing:
        fallen: dict[Arm, int] = {arm: share for (of, arm), share in shares if of is force}
        lose_arms(game, force, fallen, why, working)
    return lost


def lose_arms(
    game: Game, force: Force, fallen: Mapping[Arm, int], why: str, working: str = ""
) -> None:
    """Within an arm, levies, household and hirelings fall in proportion too."""
    units, levies = list(force.units), 0
    for arm, losses in fallen.items():
        places = [place for place, unit in enumerate(units) if unit.arm is arm]
        shares = share_out(losses, [units[place].count for place in places])
        for place, share in zip(places, shares, strict=True):
            units[place] = units[place].with_(count=units[place].count - share)
            if units[place].levy:
                levies += share
    if levies:
        move_people(game, hexes_of(game, force.domain), -levies, "Levies lost")
    reform(game, force.with_(units=tuple(unit for unit in units if unit.count)), why, working)
