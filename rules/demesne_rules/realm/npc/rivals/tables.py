"""The shape of the tables by which the bot's rulers remember, threaten and speak."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from demesne_rules.engine.model import Frozen
from demesne_rules.engine.tables.entries import Divisor, Few, Percent, Prose, Some, Weeks
from demesne_rules.engine.tables.shapes import Tables
from demesne_rules.realm.npc.moves import Speech
from demesne_rules.realm.npc.temperaments import Temperament

Months = Annotated[int, Field(ge=0, le=120)]


class Act(StrEnum):
    """What a ruler remembers of another domain."""

    GIFT = "gift"
    HELP = "help"
    RAID = "raid"
    ATTACK = "attack"
    LAND_TAKEN = "land_taken"
    BROKEN_WORD = "broken_word"
    SPY = "spy"
    DEMAND = "demand"
    DEFIANCE = "defiance"
    SETBACK = "setback"
    ENCROACHMENT = "encroachment"
    ENVY = "envy"
    MENACE = "menace"
    TYRANNY = "tyranny"
    FAVOUR = "favour"
    SLIGHT = "slight"
    WAR = "war"
    LAND_WON = "land_won"
    PEACE = "peace"
    PAID_OFF = "paid_off"
    COURTED = "courted"
    THREATENED = "threatened"
    SUED = "sued"
    PLOTTED = "plotted"


class Impression(Frozen):
    regard: Annotated[int, Field(ge=-10, le=10)]
    weeks: Weeks


class RivalTables(Tables):
    section = "rivals"

    remembered: Annotated[int, Field(ge=1, le=100)]
    neighbours: Few
    reach_miles: Divisor
    people_a_soldier: Divisor
    people_a_hireling: Divisor
    edge_percent: Annotated[int, Field(ge=100, le=1000)]
    easy_percent: Annotated[int, Field(ge=100, le=100_000)]
    lure_months: Divisor
    warning_weeks: Weeks
    grievance: Few
    feud: Few
    friendship: Few
    menace_percent: Annotated[int, Field(ge=100, le=100_000)]
    tyrant_percent: Annotated[int, Field(ge=100, le=100_000)]
    envy_percent: Annotated[int, Field(ge=100, le=100_000)]
    conquest_percent: Percent
    least_chance: Percent
    weary_weeks: Weeks
    demand_percent: Percent
    hoard_percent: Percent
    dowry_percent: Percent
    subsidy_percent: Percent
    payback_months: Months
    ransom_months: Months
    projects_at_once: Few
    most_forts: Annotated[int, Field(ge=0, le=100)]
    claiming_influence: Annotated[int, Field(ge=0, le=10)]
    settlers_percent: Percent
    threatened_percent: Annotated[int, Field(ge=100, le=1000)]
    arming_percent: Percent
    arming_months: Divisor
    people_a_recruit: Divisor
    wages_percent: dict[Temperament, Percent]
    hoard_months: dict[Temperament, Months]
    memory: dict[Act, Impression]
    voices: dict[Temperament, dict[Speech, Some[Prose]]]
    replies: dict[Speech, Some[Prose]]
