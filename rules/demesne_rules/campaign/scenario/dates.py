"""The date at which a scenario starts, and what it calls its dates."""

from typing import Self

from pydantic import Field, model_validator

from demesne_rules.engine.calendar import (
    FROM_SPRING,
    MONTH,
    SEASON,
    YEAR,
    Calendar,
    CalendarName,
    Month,
    MonthNames,
    Season,
    SeasonNames,
    Year,
    season_of,
)
from demesne_rules.engine.words.text import listed, loose
from demesne_rules.realm.domains.entries import Entry

_PARTS = {"early": 0, "mid": 1, "middle": 1, "late": 2}


class CalendarEntry(Entry):
    era: CalendarName | None = None
    seasons: SeasonNames = ()
    months: MonthNames = ()
    new_year: Month | None = None

    @model_validator(mode="after")
    def _months_have_their_seasons(self) -> Self:
        if self.months and self.new_year is None:
            raise ValueError(
                f"say when {self.months[0]} falls with new_year, such as mid-winter or early spring"
            )
        return self

    def season_called(self, name: str) -> Season | None:
        own = dict(zip(map(loose, self.seasons), FROM_SPRING, strict=False))
        return ({each.value: each for each in Season} | {"autumn": Season.FALL} | own).get(
            loose(name)
        )


class DateEntry(Entry):
    year: Year = 1
    season: str | None = Field(None, max_length=60)
    month: int | str | None = None
    """Its name; early, mid or late; or its number in the season, if given, or else in the year."""
    week: int = Field(1, ge=1, le=SEASON)
    """Of the month, if one is given, or else of the season."""
    calendar: CalendarEntry = CalendarEntry()

    @model_validator(mode="after")
    def _is_a_date(self) -> Self:
        if self.month is not None and self.week > MONTH:
            raise ValueError(f"week: a month has {MONTH} weeks")
        falls_in = season_of(self.first_week)
        if self.season is not None and falls_in is not self._season():
            raise ValueError(f"month: {self.month} is in {falls_in}, and not in {self.season}")
        return self

    @property
    def first_week(self) -> int:
        return (self._month_begins() + self.week - 1) % YEAR

    def calendar_at_start(self) -> Calendar:
        names = dict(self.calendar) | {"new_year": self.calendar.new_year or 0}
        return Calendar(**names).numbered(self.first_week, self.year)

    def _season(self) -> Season:
        if (season := self.calendar.season_called(self.season or Season.FALL)) is None:
            names = listed(self.calendar.seasons or FROM_SPRING, "or")
            raise ValueError(f"season: “{self.season}” is not one; use {names}")
        return season

    def _month_begins(self) -> int:
        season = list(Season).index(self._season()) * SEASON
        if self.month is None:
            return season
        month, new_year = loose(str(self.month)[:60]), (self.calendar.new_year or 0) * MONTH
        names = [loose(name) for name in self.calendar.months]
        if month in names:
            return new_year + names.index(month) * MONTH
        if self.season and month in _PARTS:
            return season + _PARTS[month] * MONTH
        start, most = (season, SEASON // MONTH) if self.season else (new_year, YEAR // MONTH)
        if str(self.month).strip() in map(str, range(1, most + 1)):
            return start + (int(month) - 1) * MONTH
        ways = "early, mid or late in the season" if self.season else "its number in the year"
        raise ValueError(
            f"month: “{str(self.month)[:30]}” is not one; give one of the calendar's, or {ways}"
        )
