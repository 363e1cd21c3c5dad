"""The tables that more than one system reads."""

from typing import Annotated

from pydantic import AfterValidator, Field, field_validator

from demesne_rules.engine.dice import DiceText, Roll
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import Frozen
from demesne_rules.engine.tables.entries import Divisor, Label, Leeway, Rate, Share, Some, totalling
from demesne_rules.engine.tables.shapes import Row, Table, Tables
from demesne_rules.engine.words.text import listed
from demesne_rules.realm.land.hexes import Location, Resource, ResourceKind, Terrain
from demesne_rules.realm.military.forces import Arm


def _exportable(name: str) -> str:
    if any(mark in name for mark in ",;/|+&"):
        raise ValueError("it cannot hold , ; / | + or &, which part the resources in a map file")
    return name


ResourceName = Annotated[Label, Field(max_length=30), AfterValidator(_exportable)]


class Settlers(Frozen):
    least: Divisor
    most: Divisor
    price: Rate


class Country(Tables):
    section = "country"

    terrain: Annotated[Table[Row], Leeway.OPEN]
    wages: dict[Arm, Rate]
    starting_families: dict[Location, Annotated[DiceText, totalling(1, 1_000_000)]]
    settlers: Settlers
    lair_loss: Share
    resource_kind: Table[Row]
    resource_yield: dict[ResourceKind, Rate]
    resources: dict[Terrain, dict[ResourceKind, Some[ResourceName]]]

    @field_validator("terrain")
    @classmethod
    def _is_dry_land(cls, table: Table[Row]) -> Table[Row]:
        dry = [terrain for terrain in Terrain if terrain is not Terrain.WATER]
        for row in table.rows:
            if row.id not in dry:
                raise ValueError(f"{row.id} is not one of {listed(dry, 'or')}")
        return table


def roll_resource(game: Game, terrain: Terrain, subject: str) -> tuple[Resource, Roll]:
    country = game.tables(Country)
    row, roll = game.roll_on(country.resource_kind, subject)
    kind = ResourceKind(row.id)
    name = game.pick(country.resources[terrain][kind], "land.resource_name", subject)
    return Resource(kind=kind, name=name), roll
