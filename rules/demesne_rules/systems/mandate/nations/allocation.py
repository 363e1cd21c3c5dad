"""How many dots a nation of each Magnitude has, and spreading them over its traits."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.world import World
from demesne_rules.systems.mandate.nations.points import ability_cap, virtue_bounds
from demesne_rules.systems.mandate.nations.traits import (
    ABILITIES,
    ATTRIBUTES,
    MOST_ATTRIBUTE,
    VIRTUES,
    check_rating,
)
from demesne_rules.systems.mandate.tables import MandateTables


class Budget(NamedTuple):
    """What the ratings of one group of traits add up to, and the range of each."""

    name: str
    traits: tuple[str, ...]
    total: int
    least: int
    most: int

    def check(self, ratings: Mapping[str, int]) -> dict[str, int]:
        """The whole group, in which a trait left out has its least rating."""
        whole = {trait: ratings.get(trait, self.least) for trait in self.traits}
        for trait, rating in whole.items():
            check_rating(trait, rating, self.least, self.most)
        if (given := sum(whole.values())) != self.total:
            raise Refusal(f"The {self.name} must add up to {self.total}, and these make {given}.")
        return whole

    def spread(
        self,
        start: Mapping[str, int],
        first: Sequence[str] = (),
        ceiling: Mapping[str, int] | None = None,
    ) -> dict[str, int]:
        """Deal dots out, or take them back, in turn until the total is met or no more will fit.

        The traits in `first` are filled before any other.
        """
        most = {t: min(self.most, ceiling.get(t, 0)) if ceiling else self.most for t in self.traits}
        dots = {t: max(self.least, min(most[t], start.get(t, 0))) for t in self.traits}
        for turns in (first, self.traits):
            for trait in (trait for trait in list(turns) * self.most if trait in dots):
                if sum(dots.values()) < self.total and dots[trait] < most[trait]:
                    dots[trait] += 1
        for trait in sorted(self.traits, key=dots.__getitem__) * self.most:
            if sum(dots.values()) > self.total and dots[trait] > self.least:
                dots[trait] -= 1
        return dots


class Budgets(NamedTuple):
    attributes: Budget
    virtues: Budget
    abilities: Budget


def budgets(world: World, size: int, might: int = 0) -> Budgets:
    scale = world.tables(MandateTables).scales[size]
    free, most = virtue_bounds(world, might)
    return Budgets(
        Budget("Attributes", ATTRIBUTES, len(ATTRIBUTES) + size, 1, MOST_ATTRIBUTE),
        Budget("Virtues", VIRTUES, len(VIRTUES) * free + scale.virtues, free, most),
        Budget("Abilities", ABILITIES, scale.abilities, 0, ability_cap(world, size)),
    )


def quick_abilities(world: World, size: int, favoured: Iterable[str]) -> dict[str, int]:
    order = list(dict.fromkeys((*favoured, *ABILITIES)))
    layers = world.tables(MandateTables).scales[size].quick
    return {
        ability: sum(dots for count, dots in layers if place < count)
        for place, ability in enumerate(order)
    }


def strongest(dots: Mapping[str, int], traits: Iterable[str]) -> list[str]:
    """Those that have any dots, from the highest down."""
    return sorted((trait for trait in traits if dots.get(trait)), key=lambda trait: -dots[trait])
