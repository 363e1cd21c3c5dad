"""The shape of the table of what finished works do."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from demesne_rules.engine.tables.entries import Few, Label, Leeway, Percent
from demesne_rules.engine.tables.shapes import Tables
from demesne_rules.realm.military.combat.tables import WallKind


class Benefit(StrEnum):
    CONFIDENCE = "confidence"
    LOOKOUT = "lookout"
    RESOURCES = "resources"
    PORT = "port"
    STORES = "stores"


class WorksTables(Tables):
    section = "works"

    confidence: Few
    raid_percent: Percent
    resource_percent: Percent
    months_of_gain: Annotated[int, Field(ge=0, le=120)]
    coin_percent: Percent
    walls: Annotated[dict[Label, WallKind], Leeway.OPEN]
    benefits: Annotated[dict[Label, Benefit], Leeway.OPEN]
