"""Every domain's treasury, people and land over one run of a simulation."""

from collections.abc import Mapping, Sequence

from demesne_bot.render.pictures.canvas import Picture
from demesne_bot.render.pictures.comparison import draw_comparison
from demesne_rules.campaign.simulation import Standing
from demesne_rules.engine.calendar import Calendar
from demesne_rules.engine.money import GP

_PANELS = {
    "treasury": ("Treasury, in gp", GP),
    "people": ("People", 1),
    "land": ("Land, in hexes", 1),
}


def draw_run(
    title: str, caption: str, history: Mapping[str, Sequence[Standing]], calendar: Calendar
) -> Picture:
    names = sorted(history, key=lambda name: -max(each.people for each in history[name]))
    panels = {
        heading: {
            name: [(s.week, getattr(s, figure) / unit) for s in history[name]] for name in names
        }
        for figure, (heading, unit) in _PANELS.items()
    }
    return draw_comparison(title, caption, panels, calendar)
