"""Game time. A date is a count of weeks from the fall in or before which the campaign began."""

import re
from enum import StrEnum
from typing import Annotated, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field, NonNegativeInt, PositiveInt

from demesne_rules.engine.model import PublicEntity
from demesne_rules.engine.words.text import Name, folded, loose

MONTH = 4
SEASON = 3 * MONTH
YEAR = 4 * SEASON
LAST_YEAR = 999_999

_LONGEST_NAME = 24
_PARTS = ("early ", "mid-", "late ")


class Season(StrEnum):
    FALL = "fall"
    WINTER = "winter"
    SPRING = "spring"
    SUMMER = "summer"


_SEASONS = tuple(Season)
FROM_SPRING = (Season.SPRING, Season.SUMMER, Season.FALL, Season.WINTER)
MONTHS = tuple(f"{part}{season}" for season in Season for part in _PARTS)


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
    began: NonNegativeInt = 0
    """The campaign's first week."""


class Date(NamedTuple):
    week: int
    name: str


def _called(name: str) -> str:
    if len(name) > _LONGEST_NAME:
        raise ValueError(f"a name in the calendar has at most {_LONGEST_NAME} characters")
    return name


def _names(count: int, what: str) -> BeforeValidator:
    def split(names: object) -> object:
        if isinstance(names, str):
            names = [name for name in re.split(r"[,;\n]", names) if name.strip()]
        if isinstance(names, list | tuple) and names:
            if len(names) != count:
                raise ValueError(f"give {count} {what}, not {len(names):,}")
            if len({folded(str(name)) for name in names}) < count:
                raise ValueError(f"two of the {what} have the same name")
        return names

    return BeforeValidator(split)


def _month(value: object) -> object:
    if not isinstance(value, str):
        return value
    words = loose(value).replace("autumn", "fall").replace(" ", "")
    for number, month in enumerate(MONTHS):
        if loose(month).replace(" ", "") in (words, f"early{words}"):
            return number
    raise ValueError("name a part of a season, such as early spring or mid-winter")


CalendarName = Annotated[Name, AfterValidator(_called)]
SeasonNames = Annotated[tuple[CalendarName, ...], _names(4, "seasons, from spring to winter")]
MonthNames = Annotated[tuple[CalendarName, ...], _names(12, "months")]
Month = Annotated[int, Field(ge=0, lt=12), BeforeValidator(_month)]
"""Its place in `MONTHS`."""
Year = Annotated[int, Field(ge=-LAST_YEAR, le=LAST_YEAR)]


class Calendar(PublicEntity, tag="calendar"):
    """What a campaign calls its dates. The rules' own year begins in fall, whatever it says."""

    first_year: int = Field(1, ge=-2 * LAST_YEAR, le=2 * LAST_YEAR)
    """The year of week 0."""
    new_year: Month = 0
    """The month in which the year's number changes."""
    seasons: SeasonNames = ()
    """From spring to winter, as people list them."""
    months: MonthNames = ()
    """From the new year."""
    era: CalendarName | None = None

    def year(self, week: int) -> int:
        return self.first_year + (week + -self.new_year * MONTH % YEAR) // YEAR

    def week_of_year(self, week: int) -> int:
        return (week - self.new_year * MONTH) % YEAR

    def numbered(self, week: int, year: int) -> Self:
        """The same calendar, in which that week is in that year."""
        return self.with_(first_year=self.first_year + year - self.year(week))

    def year_name(self, week: int) -> str:
        number = str(self.year(week)).replace("-", "−")
        return f"{number} {self.era}" if self.era else f"year {number}"

    def season_name(self, week: int) -> str:
        if self.seasons:
            return self.seasons[FROM_SPRING.index(season_of(week))]
        return season_of(week).title()

    def month(self, week: int) -> str:
        if self.months:
            return self.months[self.week_of_year(week) // MONTH]
        season = self.season_name(week) if self.seasons else season_of(week)
        return f"{_PARTS[week % SEASON // MONTH]}{season}"

    def month_name(self, week: int) -> str:
        return f"{self.month(week)}, {self.year_name(week)}"

    def date_name(self, week: int) -> str:
        """A named month has its season beside it, since the rules go by seasons."""
        if self.months:
            month = f"{self.month(week)} ({self.season_name(week)})"
            return f"{month}, week {week % MONTH + 1}, {self.year_name(week)}"
        return f"{self.season_name(week)}, week {week % SEASON + 1}, {self.year_name(week)}"

    def date(self, week: int) -> Date:
        return Date(week, self.date_name(week))


def season_of(week: int) -> Season:
    return _SEASONS[week % YEAR // SEASON]


def year_of(week: int) -> int:
    """The rules' own count, from fall to fall. People read `Calendar.year`."""
    return week // YEAR + 1
