"""Drawing places, creatures and treasure."""

from collections.abc import Callable

from demesne_rules.core.audience import DomainId
from demesne_rules.core.dice import Roll
from demesne_rules.core.game import Game
from demesne_rules.core.land import Hex, Terrain, hexes_of
from demesne_rules.core.text import counted
from demesne_rules.encounters.settings import EncounterSettings
from demesne_rules.encounters.tables import Creature, EncounterTables


def draw_hex(game: Game, domain: DomainId) -> Hex:
    """Any of the domain's hexes, which weights its terrains by their number."""
    return game.pick(hexes_of(game, domain), "encounters.hex", domain)


def draw_creature(
    game: Game, domain: DomainId, terrain: Terrain, suits: Callable[[Creature], bool]
) -> Creature:
    highest = game.one(EncounterSettings).highest_cr
    creatures = game.tables(EncounterTables).creatures
    local = [c for c in creatures if terrain in c.terrains and c.cr <= highest and suits(c)]
    return game.pick(local, "encounters.creature", domain)


def roll_appearing(game: Game, domain: DomainId, creature: Creature) -> Roll:
    groups = game.tables(EncounterTables).appearing
    dice = [group.dice for group in groups if creature.cr >= group.least_cr][-1]
    return game.roll(dice, "encounters.number", domain)


def band_of(count: int, name: str, plural: str) -> str:
    return f"a lone {name}" if count == 1 else counted(count, name, plural)


def draw_item(game: Game, domain: DomainId, *tables: str) -> tuple[str, int]:
    """An item from one of the named treasure tables, and its value."""
    table = game.pick(tables, "encounters.treasure_table", domain)
    hoards = [hoard for hoard in game.tables(EncounterTables).treasure if table in hoard.tables]
    items = [(item, hoard.value) for hoard in hoards for item in hoard.items]
    return game.pick(items, "encounters.item", domain)
