"""The shape of the tables by which rulers without a player choose."""

from typing import Annotated

from pydantic import Field

from demesne_rules.engine.tables.entries import Label, Some
from demesne_rules.engine.tables.shapes import Tables
from demesne_rules.realm.npc.aims import Aim
from demesne_rules.realm.npc.moves import Motive
from demesne_rules.realm.npc.temperaments import Temperament

Weight = Annotated[int, Field(ge=0, le=10)]
HalfAName = Annotated[Label, Field(max_length=25)]


class RulerTables(Tables):
    section = "rulers"

    weights: dict[Temperament, dict[Motive, Weight]]
    moves: dict[Aim, dict[Motive, Annotated[int, Field(ge=-10, le=10)]]]
    orders_a_turn: Annotated[int, Field(ge=0, le=10)]
    months_of_wages: Annotated[int, Field(ge=1, le=1200)]
    months_of_hiring: Annotated[int, Field(ge=0, le=120)]
    margin_percent: Annotated[int, Field(ge=0, le=1000)]
    purse_percent: dict[Temperament, Annotated[int, Field(ge=0, le=100)]]
    given_names: Some[HalfAName]
    houses: Some[HalfAName]
