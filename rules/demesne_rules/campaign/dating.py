"""The DM's own names and numbers for the campaign's dates."""

from demesne_rules.engine.audience import EVERYONE
from demesne_rules.engine.calendar import Calendar, Year
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.words.forms import filled
from demesne_rules.engine.words.text import folded

_NAMES = ("era", "seasons", "months", "new_year")


class CalendarChanged(Fact):
    before: Calendar
    after: Calendar


class SetCalendar(DmOrder, tag="set-calendar"):
    """No time passes. What is left out stays as it is, and “none” takes a name away."""

    year: Year | None = None
    """The number of the present year."""
    era: str | None = None
    seasons: str | None = None
    months: str | None = None
    new_year: str | None = None

    def if_idle(self, summary: str) -> str:
        return summary

    def decree(self, game: Game) -> str:
        old = game.calendar
        typed = {key: text for key in _NAMES if (text := getattr(self, key)) is not None}
        plain = {k: getattr(Calendar(), k) for k, text in typed.items() if folded(text) == "none"}
        new = filled(old.with_(**plain), {k: text for k, text in typed.items() if k not in plain})
        new = new.numbered(game.week, old.year(game.week) if self.year is None else self.year)
        if new == old:
            return f"It is already {game.today.name}."
        game.put(new)
        game.tell(EVERYONE, CalendarChanged(old, new))
        return f"It is now {game.today.name}."
