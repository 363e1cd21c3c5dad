"""The tables that more than one system reads."""

from demesne_rules.core.dice import DiceText, Roll
from demesne_rules.core.forces import Arm
from demesne_rules.core.game import Game
from demesne_rules.core.land import Location, Resource, ResourceKind, Terrain
from demesne_rules.core.money import Gold
from demesne_rules.core.tables import Row, Table, Tables


class Country(Tables):
    terrain: Table[Row]
    wages: dict[Arm, Gold]
    starting_families: dict[Location, DiceText]
    resource_kind: Table[Row]
    resource_yield: dict[ResourceKind, Gold]
    resources: dict[Terrain, dict[ResourceKind, tuple[str, ...]]]


def roll_resource(game: Game, terrain: Terrain, subject: str) -> tuple[Resource, Roll]:
    country = game.tables(Country)
    row, roll = game.roll_on(country.resource_kind, subject)
    kind = ResourceKind(row.id)
    name = game.pick(country.resources[terrain][kind], "land.resource_name", subject)
    return Resource(kind=kind, name=name), roll
