"""Turning what a person asks for into a lawful sheet."""

from enum import StrEnum
from typing import Self

from pydantic import Field

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.model import Frozen
from demesne_rules.engine.words.text import Keyword, listed
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import called
from demesne_rules.systems.mandate.actions.deeds import demand
from demesne_rules.systems.mandate.nations.allocation import (
    Budget,
    budgets,
    quick_abilities,
    strongest,
)
from demesne_rules.systems.mandate.nations.backgrounds import Patronage, with_might
from demesne_rules.systems.mandate.nations.enrolment import newborn
from demesne_rules.systems.mandate.nations.nations import (
    BREAKING_POINT,
    MOST_WILLPOWER,
    Nation,
    Profile,
)
from demesne_rules.systems.mandate.nations.points import FOR_SALE, buy, virtue_bounds
from demesne_rules.systems.mandate.nations.traits import (
    ABILITIES,
    ATTRIBUTES,
    BACKGROUNDS,
    LEGENDARY,
    LIMIT,
    MIGHT,
    MOST_MAGNITUDE,
    PATRON,
    VIRTUES,
    WILLPOWER,
    TraitList,
    background_name,
    check_rating,
    one_of,
    read_dots,
    read_ratings,
)
from demesne_rules.systems.mandate.tables import Leaning, MandateTables

_BASE_ABILITIES = (
    *("Awareness", "Bureaucracy", "Craft", "Integrity", "Investigation"),
    *("Occult", "Performance", "Presence", "Stealth", "War"),
)
_ADDED_ABILITIES = tuple(ability for ability in ABILITIES if ability not in _BASE_ABILITIES)


class Method(StrEnum):
    QUICK = "quick"
    FOLLOWERS = "followers"
    CULT = "cult"
    MERCENARIES = "mercenaries"
    HIRELINGS = "hirelings"
    CONVERTED = "converted"
    SHAPED = "shaped"


class Blueprint(Frozen):
    """Each group of traits that is left out is allocated quickly."""

    method: Keyword[Method] = Method.QUICK
    magnitude: int = Field(0, ge=0, le=MOST_MAGNITUDE, title="Magnitude")
    attributes: TraitList = ""
    virtues: TraitList = ""
    flaw: str = Field("", max_length=60)
    abilities: TraitList = ""
    bonus: TraitList = ""
    backgrounds: str = Field("", max_length=200, title="Backgrounds, such as Wealth 2, Might 1")
    patron: str = Field("", max_length=60, title="Name of its patron, if it has one")
    current: TraitList = ""
    """The Limit and Willpower of a converted sheet; Limit 10 for a disorganised shaped nation."""
    creator: TraitList = ""
    """The Abilities of whoever shaped it."""

    def amended(self, changes: dict[str, object]) -> Self:
        """A background that the changes do not name stays as it is."""
        changed = self.with_(**changes)
        ratings = self._backgrounds() | changed._backgrounds()
        held = (f"{name} {background_name(dots)}" for name, dots in ratings.items() if dots)
        patron = changed.patron if ratings.get(PATRON) or "patron" in changes else ""
        return changed.with_(backgrounds=", ".join(held), patron=patron)

    def patronage(self, world: World, domain: DomainId) -> Patronage:
        dots, patron = self._backgrounds().get(PATRON, 0), called(world, self.patron)
        demand(dots or not self.patron, "A patron needs dots. Add Patron 1 to the backgrounds.")
        demand(not patron or patron.id != domain, "A nation cannot be its own patron.")
        if patron and world.find(Profile, patron.id):
            return Patronage(domain=domain, dots=dots, patron=patron.id)
        return Patronage(domain=domain, dots=dots, offstage=self.patron)

    def build(self, world: World, domain: DomainId) -> Nation:
        leanings = world.tables(MandateTables).leanings
        leaning = leanings.get(self.method, leanings[Method.QUICK])
        backgrounds, budget = self._backgrounds(), budgets(world, self.magnitude)
        patron, might = backgrounds.pop(PATRON, 0), backgrounds.pop(MIGHT, 0)
        attributes = budget.attributes.spread({}, leaning.attributes)
        if self.attributes:
            given = read_ratings(self.attributes, ATTRIBUTES, "Attribute")
            attributes = budget.attributes.check(given)
        dots = attributes | self._abilities(world, budget.abilities, leaning) | backgrounds
        nation = with_might(world, Nation(domain=domain, dots=dots), might)
        nation = nation.with_(dots=nation.dots | self._virtues(world, might))
        nation = newborn(world, nation, self.magnitude, patron)
        nation = buy(world, nation, self.magnitude, read_dots(self.bonus, FOR_SALE))
        nation = nation.with_(flaw=self._flaw(nation), willpower=nation.most_willpower)
        current = read_ratings(self.current, (LIMIT, WILLPOWER))
        check_rating(LIMIT, current.get(LIMIT, 0), 0, BREAKING_POINT)
        check_rating(WILLPOWER, current.get(WILLPOWER, 0), 0, 2 * MOST_WILLPOWER)
        return nation.with_(**{trait.lower(): rating for trait, rating in current.items()})

    def _backgrounds(self) -> dict[str, int]:
        ratings = read_ratings(self.backgrounds, (*BACKGROUNDS, PATRON), "background")
        for background, rating in ratings.items():
            check_rating(background, rating, 0, LEGENDARY)
        return ratings

    def _virtues(self, world: World, might: int) -> dict[str, int]:
        budget = budgets(world, self.magnitude, might).virtues
        if not self.virtues:
            flaw = [one_of(VIRTUES, self.flaw, "Virtue")] if self.flaw else []
            return budget.spread({}, list(dict.fromkeys((*flaw, *VIRTUES))))
        given = read_ratings(self.virtues, VIRTUES, "Virtue")
        if sum(given.values()) == budgets(world, self.magnitude).virtues.total:
            # Written without the free dots of Might, which the DM may have added since.
            free = virtue_bounds(world, might)[0] - 1
            given = {virtue: rating + free for virtue, rating in given.items()}
        return budget.check(given)

    def _flaw(self, nation: Nation) -> str:
        highest = [virtue for virtue in VIRTUES if nation.rating(virtue) == nation.best_virtue]
        flaw = one_of(VIRTUES, self.flaw, "Virtue") if self.flaw else highest[0]
        demand(flaw in highest, f"The Flaw is a highest Virtue: {listed(highest, 'or')}.")
        return flaw

    def _abilities(self, world: World, budget: Budget, leaning: Leaning) -> dict[str, int]:
        """Bare names are favoured in a quick allocation; ratings are taken dot by dot."""
        given = read_dots(self.abilities, ABILITIES, "Ability")
        demand(not any(dots.specialty for dots in given), "Specialties are bought, under bonus.")
        rated = any(dots.number is not None for dots in given)
        ratings = read_ratings(self.abilities, ABILITIES, "Ability") if rated else {}
        favoured = list(dict.fromkeys((*(dots.trait for dots in given), *leaning.abilities)))
        if self.method is Method.CONVERTED:
            return _converted(budget, ratings, favoured)
        if self.method is Method.SHAPED:
            return self._shaped(budget, ratings, [dots.trait for dots in given])
        return budget.check(ratings) if rated else quick_abilities(world, self.magnitude, favoured)

    def _shaped(
        self, budget: Budget, ratings: dict[str, int], favoured: list[str]
    ) -> dict[str, int]:
        """Dots for which the creator has too little skill are not granted."""
        skill = dict.fromkeys(ABILITIES, 0) | read_ratings(self.creator, ABILITIES, "Ability")
        for ability, rating in ratings.items():
            demand(rating <= skill[ability], f"Its creator has only {ability} {skill[ability]}.")
        spread = budget.spread({}, (favoured or strongest(skill, ABILITIES))[:10], skill)
        return budget._replace(total=sum(spread.values())).check(ratings) if ratings else spread


def _converted(budget: Budget, ratings: dict[str, int], favoured: list[str]) -> dict[str, int]:
    """A base sheet holds half the dots. The other half goes to the Abilities that it lacks."""
    half = budget._replace(total=budget.total // 2)
    old = half._replace(name="base sheet's ten Abilities", traits=_BASE_ABILITIES)
    new = half._replace(name="thirteen added Abilities", traits=_ADDED_ABILITIES)
    if ratings.keys() & set(_ADDED_ABILITIES):
        return old.check(ratings) | new.check(ratings)
    first = [ability for ability in favoured if ability in _ADDED_ABILITIES]
    return old.check(ratings) | new.spread({}, first)
