"""The names of a nation's traits, and lists of them as people type them."""

import re
from collections.abc import Iterable
from typing import Annotated, NamedTuple

from pydantic import Field

from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import folded, named

ATTRIBUTES = MILITARY, GOVERNMENT, CULTURE = "Military", "Government", "Culture"
COMPASSION, TEMPERANCE = "Compassion", "Temperance"
VIRTUES = ("Conviction", "Valor", TEMPERANCE, COMPASSION)
LIMITERS = LINGUISTICS, OCCULT, RIDE, SAIL, WAR = "Linguistics", "Occult", "Ride", "Sail", "War"
_ROLLED_WITH = {
    MILITARY: ("Archery", "Melee", "Presence", "Resistance", "Thrown", WAR),
    GOVERNMENT: ("Awareness", "Bureaucracy", "Investigation", "Larceny", "Medicine", "Stealth"),
    CULTURE: ("Athletics", "Craft", "Integrity", "Lore", "Martial Arts", "Performance", "Survival"),
}
ATTRIBUTE_OF = {ability: of for of, group in _ROLLED_WITH.items() for ability in group}
ABILITIES = (LINGUISTICS, OCCULT, RIDE, SAIL, *ATTRIBUTE_OF)
BACKGROUNDS = ARSENAL, MIGHT, PANOPLY, WEALTH = "Arsenal", "Might", "Panoply", "Wealth"
PATRON, FORTIFICATIONS = "Patron", "Fortifications"
MAGNITUDE, WILLPOWER, LIMIT = "Magnitude", "Willpower", "Limit"

LEGENDARY = 6
MOST_ATTRIBUTE = 5
MOST_MAGNITUDE = 10
MOST_SPECIALTY = 3

TraitList = Annotated[str, Field(max_length=600)]
"""Such as `Melee 3, Ride -1, War (Sieges) 2, Arsenal Legendary`."""

_ITEM = re.compile(
    r"([^\d():=+-]+?)\s*(?:\(\s*([^()\s][^()]{0,59}?)\s*\))?[\s:=]*([+-]?\d{1,3}|\blegendary)?",
    re.IGNORECASE,
)


class Dots(NamedTuple):
    """One item of a typed list. `number` is None after a bare name."""

    trait: str
    number: int | None = None
    specialty: str = ""

    @property
    def amount(self) -> int:
        return 1 if self.number is None else self.number

    @property
    def label(self) -> str:
        return f"{self.trait} ({self.specialty})" if self.specialty else self.trait


class _Word(NamedTuple):
    name: str


def one_of(words: Iterable[str], typed: str, noun: str) -> str:
    known = tuple(words)
    return typed if typed in known else named(map(_Word, known), typed, noun).name


def items(text: str) -> list[str]:
    """The parts of a list. A comma inside brackets parts nothing."""
    parts = re.split(r"[,;\n](?![^()]*\))", text)
    return [" ".join(part.split()) for part in parts if part.strip()]


def read_dots(text: str, traits: Iterable[str], noun: str = "trait") -> tuple[Dots, ...]:
    known, found = tuple(traits), dict[str, Dots]()
    for item in items(text.replace("−", "-")):
        match = _ITEM.fullmatch(item)
        if match is None:
            raise Refusal(f"I cannot read “{item[:60]}”. Write a list like {known[0]} 2, …")
        name, specialty, number = match.groups("")
        amount = LEGENDARY if number.isalpha() else int(number) if number else None
        dots = Dots(one_of(known, name, noun), amount, specialty)
        if dots.specialty and dots.trait not in ABILITIES:
            raise Refusal(f"Only an Ability has specialties, and {dots.trait} is not one.")
        if folded(dots.label) in found:
            raise Refusal(f"{dots.label} is listed twice.")
        found[folded(dots.label)] = dots
    return tuple(found.values())


def read_ratings(text: str, traits: Iterable[str], noun: str = "trait") -> dict[str, int]:
    """A list in which each trait has a plain rating."""
    if "+" in text:
        raise Refusal("Give each trait's whole rating, and not a change such as +1.")
    ratings = {}
    for dots in read_dots(text, traits, noun):
        if dots.specialty or dots.number is None or dots.number < 0:
            raise Refusal(f"Give {dots.trait} a plain rating, such as {dots.trait} 2.")
        ratings[dots.trait] = dots.number
    return ratings


def check_rating(trait: str, rating: int, least: int, most: int) -> None:
    if not least <= rating <= most:
        raise Refusal(f"{trait} must be from {least} to {most}, not {rating}.")


def background_name(dots: int) -> str:
    return "Legendary" if dots == LEGENDARY else str(dots)
