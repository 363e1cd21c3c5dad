"""Game time. A date is a count of weeks from the first week of fall, year 1, which is 0."""

from enum import StrEnum

from pydantic import NonNegativeInt, PositiveInt

from demesne_rules.engine.model import PublicEntity

MONTH = 4
SEASON = 3 * MONTH
YEAR = 4 * SEASON


class Season(StrEnum):
    FALL = "fall"
    WINTER = "winter"
    SPRING = "spring"
    SUMMER = "summer"


class TurnLength(StrEnum):
    WEEK = "week"
    MONTH = "month"
    SEASON = "season"

    @property
    def weeks(self) -> int:
        return {"week": 1, "month": MONTH, "season": SEASON}[self]


class Clock(PublicEntity, tag="clock"):
    week: NonNegativeInt = 0
    turn: PositiveInt = 1


class Calendar(PublicEntity, tag="calendar"):
    """What a campaign calls its dates. The rules count in weeks, whatever it says."""

    first_year: int = 1

    def year(self, week: int) -> int:
        return self.first_year + week // YEAR

    def year_name(self, week: int) -> str:
        return f"year {self.year(week)}"

    def season_name(self, week: int) -> str:
        return season_of(week).title()

    def date_name(self, week: int) -> str:
        return f"{self.season_name(week)}, week {week % SEASON + 1}, {self.year_name(week)}"

    def month_name(self, week: int) -> str:
        part = ("early ", "mid-", "late ")[week % SEASON // MONTH]
        return f"{part}{season_of(week)}, {self.year_name(week)}"


def season_of(week: int) -> Season:
    return tuple(Season)[week % YEAR // SEASON]


def year_of(week: int) -> int:
    return week // YEAR + 1


def date_name(week: int) -> str:
    return f"{season_of(week).title()}, week {week % SEASON + 1}, year {year_of(week)}"


def month_name(week: int) -> str:
    part = ("early ", "mid-", "late ")[week % SEASON // MONTH]
    return f"{part}{season_of(week)}, year {year_of(week)}"
