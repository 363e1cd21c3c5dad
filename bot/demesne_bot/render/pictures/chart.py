"""A domain's people, treasury and confidence over time."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from demesne_bot.render.pictures.canvas import (
    FAINT_INK,
    MARGIN,
    PAPER,
    WIDTH,
    Canvas,
    Picture,
    Style,
    blend,
    draw_heading,
    fitted,
)
from demesne_rules.engine.calendar import MONTH, SEASON, YEAR, Calendar
from demesne_rules.engine.money import GP, gp
from demesne_rules.engine.words.text import capital

Series = Sequence[tuple[int, int]]
"""A figure at the end of each week in which it moved."""

COLOURS = {"people": "#0072B2", "treasury": "#D55E00", "confidence": "#009E73"}

_PANEL = 300
_LEFT, _RIGHT = 130, WIDTH - MARGIN - 12
GRID = "#DDD3BC"
SMALL = Style(24, FAINT_INK)


class Span(NamedTuple):
    first: int
    last: int
    calendar: Calendar

    def x(self, week: int) -> float:
        return _LEFT + (_RIGHT - _LEFT) * (week - self.first) / max(1, self.last - self.first)


def draw_history(name: str, figures: Mapping[str, Series], now: int, calendar: Calendar) -> Picture:
    first = min((series[0][0] for series in figures.values() if series), default=now)
    span = Span(first, now, calendar)
    shown = {}
    for figure in COLOURS:
        series = figures.get(figure, ())
        # A figure is 0 until its first ledger line, except that a campaign may keep no confidence.
        if figure != "confidence" and not (series and series[0][0] == first):
            series = [(first, 0), *series]
        if series:
            shown[figure] = series
    canvas = Canvas(120 + _PANEL * len(shown), 1200)
    dates = " to ".join(dict.fromkeys(map(calendar.date_name, (first, now))))
    draw_heading(canvas, name, dates)
    told = []
    for number, (figure, series) in enumerate(shown.items()):
        ends = (_amount(figure, series[0][1]), _amount(figure, series[-1][1]))
        change = " → ".join(dict.fromkeys(ends))
        top = 135 + number * _PANEL
        canvas.text((MARGIN, top), figure.capitalize(), Style(30, COLOURS[figure], bold=True), "lm")
        canvas.text((WIDTH - MARGIN, top), change, Style(30), "rm")
        unit = GP if figure == "treasury" else 1
        _plot(
            canvas,
            [(week, value / unit) for week, value in series],
            span,
            top + 42,
            COLOURS[figure],
        )
        told.append(f"{figure.capitalize()}: {change.replace('→', 'to')}.")
    return canvas.finish(f"Chart of {name}, {dates}. {' '.join(told)}")


def _amount(figure: str, value: int) -> str:
    return gp(value) if figure == "treasury" else f"{value:,}"


def _plot(
    canvas: Canvas, series: Sequence[tuple[int, float]], span: Span, top: float, colour: str
) -> None:
    bottom, values = top + _PANEL - 115, [value for _, value in series]
    y = _scale(values, top, bottom)
    # Steps, because a figure stands still between the weeks in which it moves.
    points = [(float(_LEFT), y(series[0][1]))]
    for week, value in series:
        points += [(span.x(week), points[-1][1]), (span.x(week), y(value))]
    points.append((_RIGHT, points[-1][1]))
    canvas.polygon([*points, (_RIGHT, bottom), (_LEFT, bottom)], blend(PAPER, colour, 0.12))
    draw_axes(canvas, values, span, top, bottom)
    canvas.line(points, colour, 4)
    canvas.dot(points[-1], 7, colour)


def _scale(values: Sequence[float], top: float, bottom: float) -> Callable[[float], float]:
    low, *_, high = round_levels(min(values), max(values))
    return lambda value: bottom - (bottom - top) * (value - low) / (high - low)


def draw_axes(
    canvas: Canvas, values: Sequence[float], span: Span, top: float, bottom: float
) -> Callable[[float], float]:
    """Returns the height at which a value is drawn."""
    y = _scale(values, top, bottom)
    for level in round_levels(min(values), max(values)):
        canvas.line([(_LEFT, y(level)), (_RIGHT, y(level))], GRID, 1)
        canvas.text((_LEFT - 12, y(level)), short_number(level), SMALL, "rm")
    for week, label in _dates(span):
        canvas.line([(span.x(week), top), (span.x(week), bottom + 6)], GRID, 1)
        canvas.text((min(span.x(week), WIDTH - 60), bottom + 24), label, SMALL)
    return y


def round_levels(low: float, high: float) -> list[int]:
    """Up to five round numbers that span the values."""
    rough = max((high - low) / 3, high / 100, 1)
    power = 10 ** floor(log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    start = floor(low / step)
    return [step * n for n in range(start, max(ceil(high / step), start + 1) + 1)]


def short_number(number: int) -> str:
    for size, letter in ((10**12, "T"), (10**9, "B"), (10**6, "M")):
        if number >= size:
            return f"{number / size:.4g}{letter}"
    return f"{number:,}"


def _dates(span: Span) -> list[tuple[int, str]]:
    steps = (1, MONTH, SEASON, *(YEAR * years for years in (1, 2, 5, 10, 20, 50, 100)))
    step = next((step for step in steps if (span.last - span.first) / step <= 7), YEAR * 1000)
    new_year = span.calendar.new_year * MONTH if step >= YEAR else 0
    weeks = range(span.first + (new_year - span.first) % step, span.last + 1, step)
    room = (_RIGHT - _LEFT) / max(1, len(weeks))
    return [(week, fitted(_date(span.calendar, week, step), SMALL, room)) for week in weeks]


def _date(calendar: Calendar, week: int, step: int) -> str:
    if calendar.week_of_year(week) < min(step, YEAR):
        return capital(calendar.year_name(week))
    if calendar.months and step < SEASON:
        return f"week {week % MONTH + 1}" if week % MONTH else calendar.month(week)
    return f"week {week % SEASON + 1}" if week % SEASON else calendar.season_name(week)
