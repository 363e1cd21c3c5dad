"""Bodies of troops."""

from pydantic import NonNegativeInt

from demesne_rules.core.audience import DomainId
from demesne_rules.core.game import Game
from demesne_rules.core.grid import HexId
from demesne_rules.core.land import home_of
from demesne_rules.core.model import CourtEntity
from demesne_rules.core.refusal import Refusal
from demesne_rules.core.text import Name, counted, folded, listed, named
from demesne_rules.core.world import World

SQUAD = 10


class Force(CourtEntity, tag="force"):
    id: str
    name: Name
    hex: HexId
    foot: NonNegativeInt = 0
    horse: NonNegativeInt = 0
    wagons: NonNegativeInt = 0
    supplies: NonNegativeInt = 0
    wages_from: int | None = None
    """The week from which it draws wages. A household force never does."""

    @property
    def key(self) -> str:
        return self.id

    @property
    def strength(self) -> str:
        arms = (
            counted(self.foot, "foot", "foot"),
            counted(self.horse, "horse", "horse"),
            counted(self.wagons, "wagon"),
        )
        present = (self.foot, self.horse, self.wagons)
        return ", ".join(arm for arm, number in zip(arms, present, strict=True) if number)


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


def raise_force(
    game: Game, domain: DomainId, name: str, foot: int, wages_from: int | None = None
) -> Force:
    """A new force at the domain's home, numbered if its name is taken."""
    taken = {folded(force.name) for force in forces_of(game, domain)}
    names = (name, *(f"{name} {number}" for number in range(2, len(taken) + 2)))
    force = Force(
        id=game.new_id(),
        domain=domain,
        name=next(free for free in names if folded(free) not in taken),
        hex=home_of(game, domain).id,
        foot=foot,
        wages_from=wages_from,
    )
    return game.put(force)


def lose_troops(game: Game, domain: DomainId, losses: int) -> int:
    """Take losses from the oldest force on, foot before horse. Returns how many fell."""
    left = losses
    for force in forces_of(game, domain):
        foot = min(left, force.foot)
        horse = min(left - foot, force.horse)
        left -= foot + horse
        if force.foot + force.horse == foot + horse:
            game.remove(force)
        else:
            game.put(force.with_(foot=force.foot - foot, horse=force.horse - horse))
    return losses - left
