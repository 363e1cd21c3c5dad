"""The chart of the realm: what everyone may know of each domain, year by year."""

from collections.abc import Sequence

from demesne_bot.render.pictures.canvas import Picture
from demesne_bot.render.pictures.comparison import draw_comparison
from demesne_rules.engine.words.text import capital, some
from demesne_rules.engine.world import Charter, World
from demesne_rules.realm.chronicle.annals import Annal
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.views.chronicle.annals import charts_of

_NAMED_IN_ALT = 8


def draw_realm_chart(view: World, annals: Sequence[Annal]) -> Picture:
    panels, latest = {}, []
    for measure, lines in charts_of(view, annals):
        named = {name_of(view, domain): line for domain, line in lines.items()}
        panels[capital(measure.name)] = named
        ends = (f"{name} {measure.shown(line[-1][1])}" for name, line in named.items())
        latest.append(f"{capital(measure.name)} at the last: {some(ends, _NAMED_IN_ALT)}.")
    caption = f"To {view.calendar.date_name(annals[-1].week - 1)}"
    return draw_comparison(view.get(Charter).name, caption, panels, view.calendar, " ".join(latest))
