"""Bodies of troops."""

from enum import StrEnum

from pydantic import Field, NonNegativeInt, PositiveInt

from demesne_rules.core.audience import DomainId
from demesne_rules.core.game import Game
from demesne_rules.core.grid import HexId
from demesne_rules.core.land import hexes_of, home_of, people_in
from demesne_rules.core.model import CourtEntity, Frozen
from demesne_rules.core.refusal import Refusal
from demesne_rules.core.text import Name, counted, folded, listed, named
from demesne_rules.core.world import World

SQUAD = 10


class Arm(StrEnum):
    PEASANTS = "peasants"
    LIGHT_FOOT = "light foot"
    HEAVY_FOOT = "heavy foot"
    ARCHERS = "archers"
    LIGHT_HORSE = "light horse"
    HEAVY_HORSE = "heavy horse"
    WAGONS = "wagons"


_HORSE = (Arm.LIGHT_HORSE, Arm.HEAVY_HORSE)


class Unit(Frozen):
    """Troops who are alike in arm, origin and pay, whichever force they march with."""

    arm: Arm = Arm.LIGHT_FOOT
    count: PositiveInt
    levy: bool = False
    """Levies still count among the domain's people, but do no work for it."""
    wages_from: int | None = None
    """The week from which they draw wages. A household never does."""


class Force(CourtEntity, tag="force"):
    id: str
    name: Name
    hex: HexId
    units: tuple[Unit, ...] = Field(min_length=1)
    supplies: NonNegativeInt = 0

    @property
    def key(self) -> str:
        return self.id

    def number_of(self, *arms: Arm) -> int:
        return sum(unit.count for unit in self.units if unit.arm in arms)

    @property
    def horse(self) -> int:
        return self.number_of(*_HORSE)

    @property
    def wagons(self) -> int:
        return self.number_of(Arm.WAGONS)

    @property
    def foot(self) -> int:
        return self.number_of(*Arm) - self.horse - self.wagons

    @property
    def strength(self) -> str:
        present = ((self.number_of(arm), arm) for arm in Arm)
        return ", ".join(counted(n, arm.removesuffix("s"), arm) for n, arm in present if n)


def forces_of(world: World, domain: DomainId) -> list[Force]:
    return world.where(Force, "domain", domain)


def chosen_force(world: World, domain: DomainId, name: str | None) -> Force:
    """The named force, or else the domain's only one. Several that stand together count as one."""
    forces = forces_of(world, domain)
    if name is not None:
        return named(forces, name, "force of yours")
    if not forces:
        raise Refusal("That takes a force, and your domain has none.")
    if len({force.hex for force in forces}) > 1:
        examples = listed((force.name for force in forces[:5]), "or")
        raise Refusal(f"Which force? Name it with force: {examples}.")
    return forces[0]


def levied(world: World, domain: DomainId) -> int:
    """How many of the domain's people are under arms."""
    units = (unit for force in forces_of(world, domain) for unit in force.units)
    return sum(unit.count for unit in units if unit.levy and unit.arm is not Arm.WAGONS)


def levy_room(world: World, domain: DomainId) -> int:
    """How many more can muster, where a tenth of the people is the limit."""
    return max(0, people_in(hexes_of(world, domain)) // 10 - levied(world, domain))


def raise_force(game: Game, domain: DomainId, name: str, *units: Unit) -> Force:
    """A new force at the domain's home, numbered if its name is taken."""
    taken = {folded(force.name) for force in forces_of(game, domain)}
    names = (name, *(f"{name} {number}" for number in range(2, len(taken) + 2)))
    force = Force(
        id=game.new_id(),
        domain=domain,
        name=next(free for free in names if folded(free) not in taken),
        hex=home_of(game, domain).id,
        units=units,
    )
    return game.put(force)


def lose_troops(game: Game, domain: DomainId, losses: int) -> int:
    """Take losses from the oldest force and its first unit on. Returns how many fell."""
    left = losses
    for force in forces_of(game, domain):
        units = []
        for unit in force.units:
            fallen = 0 if unit.arm is Arm.WAGONS else min(left, unit.count)
            left -= fallen
            if fallen < unit.count:
                units.append(unit.with_(count=unit.count - fallen))
        if units:
            game.put(force.with_(units=tuple(units)))
        else:
            game.remove(force)
    return losses - left
