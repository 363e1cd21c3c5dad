"""The biggest public news of each year, kept as the gazettes told it."""

from collections.abc import Iterable

from pydantic import Field

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import Frozen, PublicEntity
from demesne_rules.engine.world import World
from demesne_rules.realm.chronicle.annals import Annal

KEPT_A_YEAR = 24


class Headline(Frozen):
    week: int
    weight: int = Field(ge=0, le=100)
    text: str
    """One plain sentence."""
    domains: tuple[DomainId, ...] = ()
    sequence: int = 0
    """Among those of one week, the later has the higher."""


class Headlines(PublicEntity, tag="headlines"):
    year: int
    """How many reviews came before its own, so that a change of calendar moves nothing."""
    biggest: tuple[Headline, ...] = ()

    @property
    def key(self) -> str:
        return str(self.year)


def _year_at(world: World, week: int) -> int:
    return sum(annal.week <= week for annal in world.all(Annal)[1:])


def headlines_of_year(world: World, week: int) -> list[Headline]:
    """Of the year whose review covers this week, the biggest first."""
    kept = world.find(Headlines, str(_year_at(world, week)))
    return list(kept.biggest) if kept else []


def keep_headlines(game: Game, headlines: Iterable[Headline], week: int) -> None:
    """`week` is the one in which their order began, so a year's last turn is all its own."""
    if new := list(headlines):
        kept = headlines_of_year(game, week)
        first = max((each.sequence for each in kept), default=0) + 1
        kept += (each.with_(sequence=number) for number, each in enumerate(new, first))
        every = sorted(kept, key=lambda each: -each.weight)
        game.put(Headlines(year=_year_at(game, week), biggest=tuple(every[:KEPT_A_YEAR])))
