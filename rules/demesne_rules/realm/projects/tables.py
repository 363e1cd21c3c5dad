"""The shape of the tables of what can be built, and of what it does."""

from enum import StrEnum
from typing import Annotated

from pydantic import AfterValidator, Field

from demesne_rules.engine.model import Frozen
from demesne_rules.engine.tables.entries import (
    Divisor,
    Few,
    Label,
    Leeway,
    OpenRows,
    Percent,
    Price,
    Rate,
    Some,
    Weeks,
    Wording,
    blanks,
)
from demesne_rules.engine.tables.shapes import Keyed, Tables
from demesne_rules.engine.words.text import folded
from demesne_rules.realm.military.combat.tables import WallKind

Months = Annotated[int, Field(ge=0, le=120)]


class Benefit(StrEnum):
    CONFIDENCE = "confidence"
    LOOKOUT = "lookout"
    RESOURCES = "resources"
    PORT = "port"
    STORES = "stores"


class Plan(Keyed):
    """An entry of the project list."""

    name: Annotated[Label, AfterValidator(folded)]
    cost: Price
    weeks: Weeks
    road: bool = False
    finished: Some[Annotated[Wording, blanks("place", "Place")]]


class Improvement(Frozen):
    """A work that adds to what a mill earns."""

    after: Label
    percent: Percent
    months_of_gain: Months
    most: Divisor = 1
    """How many count in a region."""
    months_more: Months = 0
    """For each that it has already."""


class WorksTables(Tables):
    section = "works"

    labour: Rate
    projects: OpenRows[Plan]
    other_project: Plan

    confidence: Few
    raid_percent: Percent
    resource_percent: Percent
    months_of_gain: Months
    improvements: Annotated[dict[Label, Improvement], Leeway.OPEN]
    coin_percent: Percent
    walls: Annotated[dict[Label, WallKind], Leeway.OPEN]
    benefits: Annotated[dict[Label, Benefit], Leeway.OPEN]
