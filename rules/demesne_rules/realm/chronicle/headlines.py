"""The biggest public news of each game year, kept as the gazettes told it."""

from collections.abc import Iterable

from pydantic import Field

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.calendar import YEAR
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import Frozen, PublicEntity
from demesne_rules.engine.world import World

KEPT_A_YEAR = 24


class Headline(Frozen):
    week: int
    weight: int = Field(ge=0, le=100)
    text: str
    """One plain sentence."""
    domains: tuple[DomainId, ...] = ()


class Headlines(PublicEntity, tag="headlines"):
    year: int
    """Counted from 0, whatever the calendar calls it."""
    biggest: tuple[Headline, ...] = ()

    @property
    def key(self) -> str:
        return str(self.year)


def headlines_of_year(world: World, week: int) -> list[Headline]:
    """Of the game year that holds this week, the biggest first."""
    kept = world.find(Headlines, str(week // YEAR))
    return list(kept.biggest) if kept else []


def keep_headlines(game: Game, headlines: Iterable[Headline]) -> None:
    for headline in headlines:
        every = [*headlines_of_year(game, headline.week), headline]
        every.sort(key=lambda each: -each.weight)
        game.put(Headlines(year=headline.week // YEAR, biggest=tuple(every[:KEPT_A_YEAR])))
