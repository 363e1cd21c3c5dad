"""The campaign's creatures: the printed ones, and those that its DM adds or strikes out."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Annotated

from pydantic import BeforeValidator, Field

from demesne_rules.engine.game import Game
from demesne_rules.engine.model import Entity, Frozen
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import (
    Name,
    PositiveCount,
    capital,
    counted,
    folded,
    listed,
    named,
    namesake,
    plural,
)
from demesne_rules.engine.world import HouseRules, World
from demesne_rules.realm.incidents.foes import Foe
from demesne_rules.realm.land.hexes import Terrain
from demesne_rules.systems.encounters.draw import Draw
from demesne_rules.systems.encounters.settings import EncounterSettings
from demesne_rules.systems.encounters.tables import (
    CREATURE_NAME_LIMIT,
    Creature,
    EncounterTables,
    Rating,
    check_coverage,
)

ADDED_LIMIT = 300


class Bestiary(Entity, tag="encounters.bestiary"):
    added: tuple[Creature, ...] = ()
    struck: tuple[str, ...] = ()
    """The folded names of printed creatures that are gone or replaced."""


def creatures_of(world: World) -> list[Creature]:
    own = world.one(Bestiary)
    printed = world.tables(EncounterTables).creatures
    # House rules can bring in a name that the DM has already added.
    gone = {*own.struck, *(folded(creature.name) for creature in own.added)}
    return [*(c for c in printed if not gone or folded(c.name) not in gone), *own.added]


@lru_cache(maxsize=256)
def _foe(name: str, plural: str, count: int, cr: float) -> Foe:
    """A band is asked for it again and again."""
    return Foe(name=name, plural=plural, count=count, cr=cr)


class Band(Frozen):
    creature: Creature
    count: PositiveCount = Field(title="Number of creatures")

    @property
    def many(self) -> bool:
        return self.count > 1

    @property
    def foe(self) -> Foe:
        kind = self.creature
        return _foe(kind.name, kind.plural, self.count, kind.cr)

    def __str__(self) -> str:
        return str(self.foe)

    @property
    def phrases(self) -> dict[str, str]:
        """As the stock story counts them, and as a DM might."""
        creature = self.creature
        return {"band": str(self), "digits": counted(self.count, creature.name, creature.plural)}

    @property
    def slots(self) -> dict[str, str]:
        one = ("he", "him", "his") if self.creature.hires else ("it", "it", "its")
        they, them, their = ("they", "them", "their") if self.many else one
        return {
            "creatures": str(self),
            "the": f"the {self.creature.plural if self.many else self.creature.name}",
            "kind": self.creature.plural,
            "they": they,
            "them": them,
            "their": their,
        }


def draw_creature(draw: Draw, terrain: Terrain, suits: Callable[[Creature], bool]) -> Creature:
    local = draw.game.recall(_by_terrain, Bestiary, HouseRules, EncounterSettings)[terrain]
    return draw.wish.creature or draw.pick(list(filter(suits, local)), "creature")


def _by_terrain(world: World) -> dict[Terrain, list[Creature]]:
    highest = world.one(EncounterSettings).highest_cr
    allowed = [creature for creature in creatures_of(world) if creature.cr <= highest]
    return {terrain: [c for c in allowed if terrain in c.terrains] for terrain in Terrain}


def number_appearing(draw: Draw, creature: Creature, label: str = "number") -> int:
    group = next(each for each in reversed(draw.tables.appearing) if creature.cr >= each.least_cr)
    return draw.number(group.dice, "number", label)


def _terrains(value: object) -> object:
    if not isinstance(value, str):
        return value
    words = [word for word in re.findall(r"\w+", value.lower()) if word != "and"]
    if words in (["all"], ["any"]):
        return tuple(Terrain)
    if not words or not set(words) <= set(Terrain):
        raise ValueError(f"give “all”, or some of {listed(Terrain)}")
    return tuple(dict.fromkeys(words))


class AddCreature(DmOrder, tag="add-creature"):
    """One of the same name is replaced."""

    name: Name
    cr: Rating
    terrains: Annotated[tuple[Terrain, ...], Field(min_length=1), BeforeValidator(_terrains)]
    plural: Name | None = None
    talks: bool = False
    hires: bool = False

    def decree(self, game: Game) -> str:
        if max(len(self.name), len(self.plural or "")) > CREATURE_NAME_LIMIT:
            raise Refusal(f"A creature's name has at most {CREATURE_NAME_LIMIT} characters.")
        creature = Creature(
            name=self.name,
            plural=self.plural or plural(self.name),
            cr=self.cr,
            terrains=self.terrains,
            talks=self.talks or self.hires,
            hires=self.hires,
        )
        replaced = namesake(creatures_of(game), self.name) or creature
        _rewrite(game, replaced.name, creature)
        highest = game.one(EncounterSettings).highest_cr
        summary = f"{capital(creature.plural)} now live in: {', '.join(self.terrains)}."
        unseen = f" The dice pass them over while encounters.highest_cr is {highest}."
        return summary + unseen if self.cr > highest else summary


class RemoveCreature(DmOrder, tag="remove-creature"):
    name: str

    def decree(self, game: Game) -> str:
        creature = named(creatures_of(game), self.name, "creature")
        _rewrite(game, creature.name)
        return f"There will be no more reports of {creature.plural}."


def _rewrite(game: Game, name: str, *new: Creature) -> None:
    own, gone = game.one(Bestiary), folded(name)
    added = (*(creature for creature in own.added if folded(creature.name) != gone), *new)
    if len(added) > ADDED_LIMIT:
        raise Refusal(f"A campaign can add {ADDED_LIMIT} creatures. Remove one first.")
    printed = {folded(creature.name) for creature in game.tables(EncounterTables).creatures}
    game.put(Bestiary(added=added, struck=tuple(sorted(printed & {*own.struck, gone}))))
    check_bestiary(game)


def check_bestiary(world: World) -> None:
    try:
        check_coverage(creatures_of(world))
    except ValueError as error:
        raise Refusal(f"{capital(str(error))}. Add another first.") from None
