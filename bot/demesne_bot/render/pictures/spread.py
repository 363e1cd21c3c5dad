"""How each domain's figures fell over many runs of a simulation."""

from collections.abc import Mapping

from demesne_bot.render.pictures.canvas import (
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
from demesne_bot.render.pictures.chart import COLOURS, GRID, SMALL, round_levels, short_number
from demesne_rules.campaign.simulation import Spread
from demesne_rules.engine.money import GP

MOST_DOMAINS = 24
_LEFT, _RIGHT = 250, WIDTH - 170
_ROW, _FRAME, _TOP = 40, 110, 165
_NAME = Style(25)


def draw_spread(title: str, caption: str, spreads: Mapping[str, Mapping[str, Spread]]) -> Picture:
    """`spreads` holds each domain's, by figure."""
    names = sorted(spreads, key=lambda name: -spreads[name]["people"].median)[:MOST_DOMAINS]
    if len(spreads) > len(names):
        caption += f", the {MOST_DOMAINS} largest of {len(spreads)} domains"
    panels = {
        figure: rows
        for figure in COLOURS
        if (rows := {name: spreads[name][figure] for name in names if figure in spreads[name]})
    }
    canvas = Canvas(_TOP + sum(_FRAME + _ROW * len(rows) for rows in panels.values()), 1200)
    draw_heading(canvas, title, caption)
    key = "Line: least to most.  Bar: the middle 80% of runs.  Dot: the median."
    canvas.text((MARGIN, 112), key, SMALL, "lm")
    top = _TOP
    for figure, rows in panels.items():
        _panel(canvas, figure, rows, top)
        top += _FRAME + _ROW * len(rows)
    return canvas.finish(f"Chart of {title}, {caption}.")


def _panel(canvas: Canvas, figure: str, rows: Mapping[str, Spread], top: float) -> None:
    unit, colour = GP if figure == "treasury" else 1, COLOURS[figure]
    least, most = min(s.least for s in rows.values()), max(s.most for s in rows.values())
    levels = round_levels(least / unit, most / unit)
    bottom = top + 30 + _ROW * len(rows)

    def x(value: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * (value / unit - levels[0]) / (levels[-1] - levels[0])

    heading = figure.capitalize() + (", in gp" if unit == GP else "")
    canvas.text((MARGIN, top), heading, Style(30, colour, bold=True), "lm")
    canvas.text((WIDTH - MARGIN, top), "median", SMALL, "rm")
    for level in levels:
        canvas.line([(x(level * unit), top + 26), (x(level * unit), bottom)], GRID, 1)
        canvas.text((x(level * unit), bottom + 20), short_number(level), SMALL)
    for number, (name, spread) in enumerate(rows.items()):
        y = top + 30 + _ROW * (number + 0.5)
        low, high = x(spread.low), x(spread.high)
        canvas.text((MARGIN, y), fitted(name, _NAME, _LEFT - MARGIN - 16), _NAME, "lm")
        bar = [(low, y - 12), (high, y - 12), (high, y + 12), (low, y + 12)]
        canvas.polygon(bar, blend(PAPER, colour, 0.35))
        canvas.line([(x(spread.least), y), (x(spread.most), y)], colour, 2)
        canvas.dot((x(spread.median), y), 8, colour)
        canvas.text((WIDTH - MARGIN, y), short_number(round(spread.median / unit)), _NAME, "rm")
