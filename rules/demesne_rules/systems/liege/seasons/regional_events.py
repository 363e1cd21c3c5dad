"""What the events that are rolled region by region share."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple, Self, TypeVar

from pydantic import Field

from demesne_rules.engine.dice import Roll
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Event
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import NAME_LIMIT, folded, listed, named
from demesne_rules.engine.world import World
from demesne_rules.realm.land.hexes import Region, RegionId, hexes_in
from demesne_rules.systems.liege.tables import ToldRow

Told = TypeVar("Told", bound=ToldRow)


class Result(NamedTuple):
    region: RegionId
    value: str
    rolls: tuple[Roll, ...] = ()


class RegionalEvent(Event):
    """One event for many regions, so that a large map does not bury the desk."""

    nothing: ClassVar[str | None] = None
    """The value that means that nothing happens in a region."""

    results: tuple[Result, ...] = ()
    changes: str = Field("", max_length=200, title="New result, or “Region: result; Region: …”")
    news: str = ""
    due: bool = False
    """The calendar brought it, and not the DM."""

    @abstractmethod
    def roll_for(self, game: Game, region: Region) -> Result: ...

    @abstractmethod
    def read(self, world: World, typed: str) -> str:
        """A value from what the DM has typed."""

    @abstractmethod
    def shown(self, world: World, value: str) -> str: ...

    @abstractmethod
    def wording(self, game: Game) -> str:
        """Its story, which is stored so that the players read what the DM approved."""

    def story(self, world: World) -> str:
        return self.news

    def phrases(self, world: World) -> dict[str, str]:
        return {
            region.id: self.shown(world, result.value) for region, result in self.affected(world)
        }

    def rolled(self, game: Game, regions: Iterable[Region]) -> Self:
        return self.having(game, [self.roll_for(game, region) for region in regions])

    def having(self, game: Game, results: Iterable[Result]) -> Self:
        event = self.with_(results=tuple(results), changes="")
        return event.with_(news=event.wording(game))

    def standing(self, world: World) -> list[tuple[Region, Result]]:
        """Without the regions that the DM has since dissolved."""
        found = ((world.find(Region, result.region), result) for result in self.results)
        return [(region, result) for region, result in found if region and hexes_in(world, region)]

    def affected(self, world: World) -> list[tuple[Region, Result]]:
        return [pair for pair in self.standing(world) if pair[1].value != self.nothing]

    def reroll(self, game: Game) -> Self:
        return self.with_(words="").rolled(game, [region for region, _ in self.standing(game)])

    def amended(self, game: Game) -> Self:
        regions, values = [region for region, _ in self.standing(game)], {}
        for change in filter(str.strip, self.changes.split(";")):
            name, _, typed = change.rpartition(":")
            every = folded(name) in ("", "all")
            for region in regions if every else [named(regions, name.strip(), "region in this")]:
                values[region.id] = self.read(game, typed)
        if not values:
            return self.with_(changes="")
        results = (
            Result(old.region, values[old.region]) if old.region in values else old
            for old in self.results
        )
        return self.having(game, results)


def rolls_of(results: Iterable[tuple[Region, Result]]) -> list[Roll]:
    return [roll for _, result in results for roll in result.rolls]


def row_meant(rows: Sequence[Told], typed: str) -> Told:
    short = {row.id.replace("-", " "): row for row in rows}
    row = {folded(row.name): row for row in rows}.get(folded(typed))
    row = row or short.get(folded(typed.replace("-", " ")))
    if row is None:
        raise Refusal(f"“{typed.strip()[:NAME_LIMIT]}” is no result. Use {listed(short, 'or')}.")
    return row
