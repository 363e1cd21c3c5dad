"""Every domain's treasury, people and land over one run of a simulation."""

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
from demesne_rules.campaign.simulation import Standing
from demesne_rules.engine.calendar import Calendar
from demesne_rules.engine.money import GP

# Okabe and Ito's, which the colour-blind can tell apart, with wine for their pale yellow.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#882255", "#000000")

_PANELS = {
    "treasury": ("Treasury, in gp", GP),
    "people": ("People", 1),
    "land": ("Land, in hexes", 1),
}
_PANEL, _KEY_TOP, _KEY_ROW, _KEY_COLUMNS = 380, 120, 36, 4
_NAME = Style(24)


def draw_run(
    title: str, caption: str, history: Mapping[str, Sequence[Standing]], calendar: Calendar
) -> Picture:
    names = sorted(history, key=lambda name: -max(each.people for each in history[name]))
    shown = dict(zip(names, COLOURS, strict=False))
    if len(names) > len(shown):
        caption += f", the {len(shown)} largest of {len(names)} domains"
    top = _KEY_TOP + _KEY_ROW * (len(COLOURS) // _KEY_COLUMNS) + 20
    canvas = Canvas(top + _PANEL * len(_PANELS) - 20, 1200)
    draw_heading(canvas, title, caption)
    _key(canvas, shown)
    weeks = [each.week for name in shown for each in history[name]] or [0]
    span = Span(min(weeks), max(weeks), calendar)
    for figure, (heading, unit) in _PANELS.items():
        canvas.text((MARGIN, top), heading, Style(30, bold=True), "lm")
        lines = {
            colour: [(each.week, getattr(each, figure) / unit) for each in history[name]]
            for name, colour in shown.items()
        }
        values = [0, *(value for line in lines.values() for _, value in line)]
        y = draw_axes(canvas, values, span, top + 42, top + _PANEL - 75)
        for colour, line in lines.items():
            points = [(span.x(week), y(value)) for week, value in line]
            canvas.line(points, colour, 3)
            canvas.dot(points[-1], 6, colour)
        top += _PANEL
    return canvas.finish(f"Chart of {title}, {caption}.")


def _key(canvas: Canvas, colours: Mapping[str, str]) -> None:
    width = (WIDTH - 2 * MARGIN) / _KEY_COLUMNS
    for number, (name, colour) in enumerate(colours.items()):
        row, column = divmod(number, _KEY_COLUMNS)
        x, y = MARGIN + width * column, _KEY_TOP + _KEY_ROW * row
        canvas.dot((x + 10, y), 10, colour)
        canvas.text((x + 28, y), fitted(name, _NAME, width - 40), _NAME, "lm")
