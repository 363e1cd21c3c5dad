"""The shape of the tables of war."""

from enum import StrEnum
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from demesne_rules.engine.model import Frozen
from demesne_rules.engine.tables.entries import Divisor, Few, Percent, Share, share_up_to
from demesne_rules.engine.tables.shapes import Ladder, Row, Tables
from demesne_rules.realm.land.hexes import Terrain
from demesne_rules.realm.military.forces import Arm

Strength = Annotated[Fraction, share_up_to(100)]
Morale = Annotated[int, Field(ge=0, le=20)]
MoraleShift = Annotated[int, Field(ge=-12, le=12)]


class WallKind(StrEnum):
    PALISADE = "palisade"
    TOWN = "town"
    STONE = "stone"
    CASTLE = "castle"


class WallRow(Frozen):
    bonus: Few
    holds_out: Annotated[int, Field(ge=2, le=100)]


class MoraleTable(Frozen):
    resting: Morale
    shaken: Morale
    highest: Morale
    monsters: Morale
    rebels: Morale
    hungry_day: Few
    unpaid_month: Few


class DesertionRow(Row):
    loses: Percent


class AssaultTable(Frozen):
    penalty: Few
    extra_losses: Percent
    archer_on_walls: Strength
    horse_share: Share


class MarginRow(Row):
    winner_loses: Percent
    loser_loses: Percent
    winner_morale: MoraleShift
    loser_morale: MoraleShift


class FoeTable(Frozen):
    reach_days: Annotated[int, Field(ge=0, le=365)]
    good_odds: Annotated[int, Field(ge=1, le=100)]
    rebel: Strength
    unknown_cr: Annotated[int, Field(ge=0, le=30)]
    creatures: dict[str, Annotated[int, Field(ge=1, le=100_000)]]


class WarTables(Tables):
    section = "war"

    strength_step: Divisor
    overwhelming: Annotated[int, Field(ge=2, le=1000)]
    most_harm: Share
    defensible: Annotated[tuple[Terrain, ...], Field(max_length=len(Terrain))]
    terrain_bonus: Few
    hunger_penalty: Few
    plan_limit: Few
    rout_supplies: Share
    strength: dict[Arm, Strength]
    morale: MoraleTable
    assault: AssaultTable
    walls: dict[WallKind, WallRow]
    margins: Ladder[MarginRow]
    foes: FoeTable
    desertion: Ladder[DesertionRow]
