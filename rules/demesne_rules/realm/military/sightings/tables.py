"""The shape of the tables of scouts and spies."""

from typing import Annotated

from pydantic import Field

from demesne_rules.engine.model import Frozen
from demesne_rules.engine.tables.entries import InSix, Label, Price, Weeks
from demesne_rules.engine.tables.shapes import Tables
from demesne_rules.realm.land.hexes import FortKind

Total = Annotated[int, Field(ge=1, le=13)]


class SpyTable(Frozen):
    cost: Price
    placed_from: Total
    exposed_up_to: Total
    unmasked_in_six: InSix


class ScoutTables(Tables):
    section = "scouts"

    error: Annotated[int, Field(ge=1, le=50)]
    lookout_range: Annotated[int, Field(ge=0, le=3)]
    lookout_works: Annotated[tuple[Label, ...], Field(max_length=20)]
    lookout_forts: Annotated[tuple[FortKind, ...], Field(max_length=len(FortKind))]
    kept_weeks: Weeks
    gone_weeks: Weeks
    spy: SpyTable
