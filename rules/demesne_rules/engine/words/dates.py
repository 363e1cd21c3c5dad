"""Game dates as people type them."""

import re
from collections.abc import Iterator

from demesne_rules.engine.calendar import MONTH, MONTHS, SEASON, YEAR, Calendar, Season
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import loose

_FURTHEST = 100 * YEAR
_SPANS = {"week": 1, "month": MONTH, "season": SEASON, "year": YEAR}
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_COUNTS = {"a": 1} | {word: number for number, word in enumerate(_NUMBERS.split(), 1)}
_FROM_NOW = re.compile(r"(?:in )?(\w+) (week|month|season|year)s?(?: from now)?")
_WEEK = re.compile(r"\bweek (\d{1,2})\b|\b(\d{1,2})(?:st|nd|rd|th) week\b")
_FILLER = re.compile(r"\b(?:the|of|in|on|at|next|this|start|year)\b")


def read_later_date(calendar: Calendar, now: int, typed: str) -> int:
    """The week meant by “in 3 weeks”, “next spring” or “winter, week 2, year 3”."""
    # A hyphen would be lost, where a minus sign is not.
    text = loose(re.sub(r"(?<!\w)-(?=\d)", "−", typed)).replace("autumn", "fall")
    week = _from_now(calendar, now, text)
    week = _named(calendar, now, text) if week is None else week
    if week is None:
        example = calendar.date_name(now + MONTH)
        raise Refusal(
            f"“{typed[:60]}” is not a date that I can read. Try “in 3 weeks”, “next turn”, "
            f"“next {calendar.season_name(now + SEASON)}” or “{example}”."
        )
    if week <= now:
        raise Refusal(f"“{typed[:60]}” is not in the future: it is {calendar.date_name(now)}.")
    if week > now + _FURTHEST:
        raise Refusal(f"“{typed[:60]}” is more than {_FURTHEST // YEAR} years away.")
    return week


def _from_now(calendar: Calendar, now: int, text: str) -> int | None:
    if text == "next turn":
        # Any turn plays the coming week, whatever its length.
        return now + 1
    if not (found := _FROM_NOW.fullmatch(text)):
        return None
    count, span = found[1], _SPANS[found[2]]
    if count == "next":
        return now + span - (calendar.week_of_year(now) if span == YEAR else now % span)
    number = int(count) if re.fullmatch(r"[0-9]{1,6}", count) else _COUNTS.get(count)
    return None if number is None else now + number * span


def _named(calendar: Calendar, now: int, text: str) -> int | None:
    """Without a year, it is the next to come."""
    start, length, text = _part_of_year(calendar, text)
    nth = 1
    if found := _WEEK.search(text):
        nth, text = int(found[1] or found[2]), text.replace(found[0], " ")
    rest = " ".join(_FILLER.sub(" ", _without(text, calendar.era or "")).split())
    if not 1 <= nth <= length or not (rest or length < YEAR):
        return None
    if not rest:
        return now + 1 + (start + nth - 1 - (now + 1)) % YEAR
    if not re.fullmatch(r"−?[0-9]{1,7}", rest):
        return None
    year = int(rest.replace("−", "-"))
    new_year = now - calendar.week_of_year(now) + (year - calendar.year(now)) * YEAR
    return new_year + calendar.week_of_year(start + nth - 1)


def _part_of_year(calendar: Calendar, text: str) -> tuple[int, int, str]:
    """The first week and the length of the month or season that is named, and the other words."""
    parts = sorted(_parts(calendar), key=lambda part: (part[2], -len(part[0])))
    for name, start, length in parts:
        if (rest := _without(text, name)) != text:
            # A named month is written with its season beside it.
            return start, length, _without(rest, calendar.season_name(start))
    return calendar.new_year * MONTH, YEAR, text


def _parts(calendar: Calendar) -> Iterator[tuple[str, int, int]]:
    for number, month in enumerate(MONTHS):
        for name in (month, month.replace("-", ""), calendar.month(number * MONTH)):
            yield name, number * MONTH, MONTH
    for number, season in enumerate(Season):
        for name in (season, calendar.season_name(number * SEASON)):
            yield name, number * SEASON, SEASON


def _without(text: str, name: str) -> str:
    name = loose(name).replace("autumn", "fall")
    return re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", " ", text, count=1) if name else text
