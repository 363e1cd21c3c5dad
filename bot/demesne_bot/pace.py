"""When a campaign's turns fall in real time."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta
from functools import cache
from itertools import count, takewhile
from typing import NamedTuple, Self
from zoneinfo import ZoneInfo, available_timezones

from demesne_rules.engine.calendar import TurnLength
from demesne_rules.engine.model import Frozen
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import listed

DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_DAY_GROUPS = {"daily": range(7), "day": range(7), "weekday": range(5), "weekend": range(5, 7)}


_FILLERS = ("at", "on", "until", "next")
_UNITS = ("w(?:eeks?)?", "d(?:ays?)?", "h(?:ou)?rs?|h", "min(?:ute)?s?")
_LENGTHS = {
    "w": timedelta(weeks=1),
    "d": timedelta(days=1),
    "h": timedelta(hours=1),
    "m": timedelta(minutes=1),
}
_LONGEST_NOTICE = timedelta(days=1)


class Duration(NamedTuple):
    days: timedelta
    """Counted on the local calendar, so that summer time leaves the hour alone."""
    hours: timedelta


class Pace(Frozen):
    length: TurnLength = TurnLength.MONTH
    days: tuple[int, ...] = (6,)
    """0 is Monday."""
    at: time = time(18)
    zone: str = "UTC"
    early: bool = False
    """Whether a turn runs as soon as every ruler is ready."""
    chosen: bool = False
    """Until the DM has set a pace, these are only the defaults for it."""

    def changed(
        self,
        length: TurnLength | None,
        days: str | None,
        at: str | None,
        zone: str | None,
        early: bool | None,
    ) -> Self:
        """With each part that was typed replaced."""
        return self.with_(
            chosen=True,
            length=length or self.length,
            days=self.days if days is None else read_days(days),
            at=self.at if at is None else read_time(at),
            zone=self.zone if zone is None else read_zone(zone),
            early=self.early if early is None else early,
        )

    def slots_after(self, moment: datetime) -> Iterator[datetime]:
        """At most one a local day, so an hour that summer time repeats or skips counts once."""
        zone = ZoneInfo(self.zone)
        today = moment.astimezone(zone).date()
        for day in (today + timedelta(days=ahead) for ahead in count()):
            slot = datetime.combine(day, self.at, zone).astimezone(UTC)
            if day.weekday() in self.days and slot > moment:
                yield slot

    def next_slot(self, moment: datetime) -> datetime:
        return next(self.slots_after(moment))

    def end_of_turn_begun(self, moment: datetime) -> datetime:
        """A turn that begins late or early still gets at least half of its usual time."""
        slot = self.next_slot(moment)
        return slot if slot - moment >= self.usual_length(slot) / 2 else self.next_slot(slot)

    def notice(self, end: datetime) -> timedelta:
        """How long before a turn's end its players are to hear of it."""
        return min(_LONGEST_NOTICE, self.usual_length(end) / 4)

    def next_slot_with_notice(self, moment: datetime) -> datetime:
        return next(slot for slot in self.slots_after(moment) if slot - moment >= self.notice(slot))

    def is_slot(self, moment: datetime) -> bool:
        return self.next_slot(moment - timedelta.resolution) == moment

    def slot_later_that_day(self, moment: datetime) -> datetime | None:
        slot, zone = self.next_slot(moment), ZoneInfo(self.zone)
        return slot if slot.astimezone(zone).date() == moment.astimezone(zone).date() else None

    def usual_length(self, end: datetime) -> timedelta:
        """The time since the slot before."""
        earlier = takewhile(lambda slot: slot < end, self.slots_after(end - timedelta(days=9)))
        return end - max(earlier)

    def later(self, deadline: datetime, text: str) -> datetime:
        """`2 days` or `36h` after the deadline, or the first `Tue`, `9pm` or `Tue 9pm` after it."""
        if length := read_duration(text):
            if length.days:
                deadline = (deadline.astimezone(ZoneInfo(self.zone)) + length.days).astimezone(UTC)
            return deadline + length.hours
        words = [word for word in re.findall(r"[^\s,]+", text.lower()) if word not in _FILLERS]
        dated = bool(words) and words[0].isalpha() and words[0] not in ("noon", "midnight")
        if dated and not any(day.lower().startswith(words[0][:2]) for day in DAYS):
            raise Refusal(f"I cannot tell when “{text[:30]}” is. Try 2 days, 36h or Tue 9pm.")
        days = (_read_day(words.pop(0)),) if dated else tuple(range(len(DAYS)))
        at = self.at if dated and not words else read_time(" ".join(words))
        return self.with_(days=days, at=at).next_slot(deadline)

    def __str__(self) -> str:
        days = "day" if len(self.days) == len(DAYS) else listed(DAYS[day] for day in self.days)
        early = ", or once every ruler is /ready" if self.early else ""
        return f"a {self.length} passes every {days} at {self.at:%H:%M} ({self.zone}){early}"


def read_days(text: str) -> tuple[int, ...]:
    """`Sun`, `mondays and thursdays`, `mon-fri`, `daily` or `weekends`."""
    days: set[int] = set()
    ranged = re.sub(r"\s*(?:-|–|\bto\b)\s*", "-", text.lower())
    for word in set(re.findall(r"[^\s,;/&+.]+", ranged)) - {"and", "every", "on"}:
        first, _, last = word.partition("-")
        if word.removesuffix("s") in _DAY_GROUPS:
            days.update(_DAY_GROUPS[word.removesuffix("s")])
        else:
            start, end = _read_day(first), _read_day(last or first)
            days.update((start + step) % 7 for step in range((end - start) % 7 + 1))
    if not days:
        raise Refusal("Name at least one day, such as Sun, or say daily.")
    return tuple(sorted(days))


def _read_day(word: str) -> int:
    stem = word.removesuffix("s") if len(word) > 2 else word
    matches = [number for number, day in enumerate(DAYS) if day.lower().startswith(stem)]
    if len(matches) != 1:
        raise Refusal(f"“{word[:20]}” is not one day of the week. Try Sun, Mon-Fri or daily.")
    return matches[0]


def read_duration(text: str) -> Duration | None:
    """`2 days`, `36h`, `a week` or `1d 12h`. None for anything else, such as the time `18h30`."""
    part = rf"(\d{{1,4}}(?:\.\d)?|an?\b)\s*({'|'.join(_UNITS)})(?![a-z])"
    plain = text.lower().strip().removeprefix("+")
    if not re.fullmatch(rf"(?:{part}(?:[\s,]|and)*){{1,4}}", plain):
        return None
    total = dict.fromkeys(_LENGTHS, timedelta())
    for number, unit in re.findall(part, plain):
        total[unit[0]] += (1 if number.startswith("a") else float(number)) * _LENGTHS[unit[0]]
    return Duration(days=total["w"] + total["d"], hours=total["h"] + total["m"])


def read_time(text: str) -> time:
    """`18:00`, `18.30`, `1800`, `6pm`, `6:30 PM`, `noon` or `midnight`."""
    plain = text.lower().replace(" ", "").replace("midnight", "0:00").replace("noon", "12:00")
    if match := re.fullmatch(r"(\d{1,2}?)[:.h]?(\d\d)?(?::00)?(?:([ap])\.?m\.?)?", plain):
        hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
        if not half and not match[2] and 1 <= hour <= 12:
            raise Refusal(f"“{hour}” could be morning or evening. Say {hour}am or {hour}pm.")
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            return time(hour % 12 + (12 if half == "p" else 0) if half else hour, minute)
    raise Refusal(f"“{text[:20]}” is not a time of day. Try 18:00 or 6pm.")


@cache
def zone_names() -> tuple[str, ...]:
    """Places only. Abbreviations such as EST ignore summer time, and Etc/GMT+2 is UTC−2."""
    places = (name for name in available_timezones() if "/" in name and not name.startswith("Etc"))
    return ("UTC", *sorted(places))


def read_zone(text: str) -> str:
    """`Europe/Berlin` in any letter case, or just the city."""
    typed = re.sub(r"^gmt$", "utc", "_".join(text.lower().split()))
    matches = [name for name in zone_names() if f"/{name}".lower().endswith(f"/{typed}")]
    if not matches:
        raise Refusal(
            f"“{text[:40]}” is not a time zone that I know. "
            "Give UTC, or a city in yours such as Europe/Berlin or New York."
        )
    year = [datetime(2030, month, 1, tzinfo=UTC) for month in (1, 7)]
    if len({tuple(day.astimezone(ZoneInfo(m)).utcoffset() for day in year) for m in matches}) > 1:
        raise Refusal(f"“{text[:40]}” could be {listed(matches[:4], 'or')}. Give the whole name.")
    return matches[0]
