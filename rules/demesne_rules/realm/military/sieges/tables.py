"""The shape of the tables of sieges and conquest."""

from typing import Annotated

from pydantic import Field

from demesne_rules.engine.tables.entries import Few
from demesne_rules.engine.tables.shapes import Tables
from demesne_rules.realm.land.hexes import FortKind, Settlement
from demesne_rules.realm.military.combat.tables import WallKind


class SiegeTables(Tables):
    section = "sieges"

    seat_walls: WallKind
    falls_weekly: Annotated[int, Field(ge=1, le=20)]
    weeks_to_take: Annotated[int, Field(ge=1, le=48)]
    plunder_months: Few
    plunder_unrest: Few
    bare_weeks: Annotated[int, Field(ge=0, le=480)]
    sullen_weeks: Annotated[int, Field(ge=0, le=480)]
    fort_walls: dict[FortKind, WallKind]
    settlement_walls: dict[Settlement, WallKind]
