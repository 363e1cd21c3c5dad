"""Several domains' figures over time: a panel for each figure, and a line for each domain."""

from collections.abc import Mapping, Sequence

from demesne_bot.render.pictures.canvas import (
    MARGIN,
    WIDTH,
    Canvas,
    Picture,
    Style,
    draw_heading,
    fitted,
)
from demesne_bot.render.pictures.chart import Span, draw_axes
from demesne_rules.engine.calendar import Calendar

Lines = Mapping[str, Sequence[tuple[int, float]]]
"""Weeks and figures, by domain. Those that matter most come first."""

# Okabe and Ito's, which the colour-blind can tell apart, with wine for their pale yellow.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#882255", "#000000")

_PANEL, _KEY_TOP, _KEY_ROW, _KEY_COLUMNS = 380, 120, 36, 4
_NAME = Style(24)
_THICKNESS = 4


def draw_comparison(
    title: str, caption: str, panels: Mapping[str, Lines], calendar: Calendar, alt: str = ""
) -> Picture:
    names = list(dict.fromkeys(name for lines in panels.values() for name in lines))
    shown = dict(zip(names, COLOURS, strict=False))
    if len(names) > len(shown):
        caption += f", the {len(shown)} largest of {len(names)} domains"
    top = _KEY_TOP + _KEY_ROW * -(-len(shown) // _KEY_COLUMNS) + 20
    canvas = Canvas(top + _PANEL * len(panels) - 20, 1200)
    draw_heading(canvas, title, caption)
    _key(canvas, shown)
    weeks = [week for lines in panels.values() for line in lines.values() for week, _ in line]
    span = Span(min(weeks, default=0), max(weeks, default=0), calendar)
    for heading, every in panels.items():
        canvas.text((MARGIN, top), heading, Style(30, bold=True), "lm")
        lines = {colour: dict(every[name]) for name, colour in shown.items() if name in every}
        values = [0, *(value for line in lines.values() for value in line.values())]
        y = draw_axes(canvas, values, span, top + 42, top + _PANEL - 75)
        for colour, line in lines.items():
            points = [(span.x(w), y(value) + _aside(lines, colour, w)) for w, value in line.items()]
            canvas.line(points, colour, _THICKNESS)
            canvas.dot(points[-1], 6, colour)
        top += _PANEL
    return canvas.finish(f"Chart of {title}, {caption}. {alt}".strip())


def _aside(lines: Mapping[str, Mapping[int, float]], colour: str, week: int) -> float:
    """Lines that are level lie side by side, or only the last would show."""
    level = [each for each, line in lines.items() if line.get(week) == lines[colour][week]]
    return (level.index(colour) - (len(level) - 1) / 2) * _THICKNESS


def _key(canvas: Canvas, colours: Mapping[str, str]) -> None:
    width = (WIDTH - 2 * MARGIN) / _KEY_COLUMNS
    for number, (name, colour) in enumerate(colours.items()):
        row, column = divmod(number, _KEY_COLUMNS)
        x, y = MARGIN + width * column, _KEY_TOP + _KEY_ROW * row
        canvas.dot((x + 10, y), 10, colour)
        canvas.text((x + 28, y), fitted(name, _NAME, width - 40), _NAME, "lm")
