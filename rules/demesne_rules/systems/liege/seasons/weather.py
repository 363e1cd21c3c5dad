"""Winter's weather and spring's harvest."""

from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from pydantic import Field

from demesne_rules.engine.audience import EVERYONE, DomainId, court
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Event
from demesne_rules.engine.model import PublicEntity
from demesne_rules.engine.tables.shapes import Table
from demesne_rules.engine.words.phrases import deal
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.approvals import propose
from demesne_rules.realm.land.hexes import Region
from demesne_rules.systems.liege.regions import inhabited_regions, is_hidden, landholders
from demesne_rules.systems.liege.seasons.regional_events import (
    RegionalEvent,
    Result,
    rolls_of,
    row_meant,
)
from demesne_rules.systems.liege.settings import LiegeSettings
from demesne_rules.systems.liege.tables import LiegeTables, SeasonRow
from demesne_rules.systems.liege.unrest.unrest import Year, countryside, set_year

_AVERAGE = "average"


class Weather(PublicEntity, tag="liege.weather"):
    """This year's, over the whole map."""

    row: str = _AVERAGE


def weather_in(world: World, region: Region) -> SeasonRow:
    row = countryside(world, region).year.weather or world.one(Weather).row
    return world.tables(LiegeTables).weather[row]


class WinterCame(Fact):
    weather: SeasonRow
    story: str
    due: bool


class LocalWinterCame(Fact):
    story: str
    regions: Mapping[str, int]
    """How many known regions have each weather, by its row."""


class HarvestCame(Fact):
    story: str


class RegionSeason(NamedTuple):
    region: Region
    row: SeasonRow
    year: Year | None
    """What it has borne, which only its holder knows."""


class SeasonReported(DomainFact):
    regions: Sequence[RegionSeason]
    words: str
    """The DM's, if any."""


class WeatherReported(SeasonReported): ...


class HarvestReported(SeasonReported): ...


class Winter(Event, tag="liege.winter"):
    """One weather for the whole map."""

    policy = "weather"
    holds_up_the_turn = True

    weather: str = Field(max_length=60, title="Weather")
    news: str
    due: bool
    rolls: tuple[Roll, ...] = ()

    def row(self, world: World) -> SeasonRow:
        return row_meant(world.tables(LiegeTables).weather.rows, self.weather)

    def title(self, world: World) -> str:
        return f"Winter's weather: {self.row(world).name}"

    def story(self, world: World) -> str:
        return self.news

    def amended(self, game: Game) -> "Winter":
        row, table = self.row(game), game.tables(LiegeTables).weather
        if any(table.at(roll.total) == row for roll in self.rolls):
            return self.with_(weather=row.name)
        return _winter(game, row, self.due).with_(words=self.words)

    def reroll(self, game: Game) -> "Winter":
        row, roll = game.roll_on(game.tables(LiegeTables).weather)
        return _winter(game, row, self.due, roll)

    def approve(self, game: Game) -> None:
        game.put(Weather(row=self.row(game).id))
        game.tell(EVERYONE, WinterCame(self.row(game), self.told(game), self.due, rolls=self.rolls))

    def veto(self, game: Game) -> None:
        if self.due:
            _winter(game, game.tables(LiegeTables).weather[_AVERAGE], due=True).approve(game)


def _winter(game: Game, row: SeasonRow, due: bool, *rolls: Roll) -> Winter:
    return Winter(weather=row.name, news=deal(game, EVERYONE, row.news), due=due, rolls=rolls)


class SeasonEvent(RegionalEvent):
    """Every year has a winter and a harvest, so one that the DM drops is an average one."""

    holds_up_the_turn = True
    topic: ClassVar[str]

    @abstractmethod
    def table(self, world: World) -> Table[SeasonRow]: ...

    def read(self, world: World, typed: str) -> str:
        return row_meant(self.table(world).rows, typed).id

    def shown(self, world: World, value: str) -> str:
        return self.table(world)[value].name

    def wording(self, game: Game) -> str:
        tables = game.tables(LiegeTables)
        if self.due:
            return deal(game, EVERYONE, tables.news[self.topic])
        rows = [self.table(game)[result.value] for result in self.results]
        return deal(game, EVERYONE, tables.news_of(rows, f"mixed_{self.policy}"))

    def veto(self, game: Game) -> None:
        if self.due:
            average = (Result(result.region, _AVERAGE) for result in self.results)
            self.with_(words="").having(game, average).approve(game)

    def _tell_courts(self, game: Game, kind: type[SeasonReported]) -> None:
        courts: dict[DomainId, list[tuple[Region, Result]]] = defaultdict(list)
        for region, result in self.standing(game):
            for domain in landholders(game, region):
                courts[domain].append((region, result))
        for domain, results in courts.items():
            regions = []
            for region, result in results:
                land = countryside(game, region)
                year = land.year if land.holder == domain else None
                regions.append(RegionSeason(region, self.table(game)[result.value], year))
            game.tell(court(domain), kind(domain, regions, self.words, rolls=rolls_of(results)))


class LocalWinter(SeasonEvent, tag="liege.local-winter"):
    policy = "weather"
    topic = "mixed_weather"

    def table(self, world: World) -> Table[SeasonRow]:
        return world.tables(LiegeTables).weather

    def title(self, world: World) -> str:
        return "Winter's weather"

    def roll_for(self, game: Game, region: Region) -> Result:
        row, roll = game.roll_on(self.table(game), region.id)
        return Result(region.id, row.id, (roll,))

    def approve(self, game: Game) -> None:
        known = Counter[str]()
        for region, result in self.standing(game):
            set_year(game, region, countryside(game, region).year.with_(weather=result.value))
            if not is_hidden(game, region):
                known[result.value] += 1
        if self.due:
            game.tell(EVERYONE, LocalWinterCame(self.told(game), known))
        self._tell_courts(game, WeatherReported)


class Harvest(SeasonEvent, tag="liege.reaping"):
    policy = "harvest"
    topic = "spring"

    def table(self, world: World) -> Table[SeasonRow]:
        return world.tables(LiegeTables).harvest

    def title(self, world: World) -> str:
        return "The harvest"

    def roll_for(self, game: Game, region: Region) -> Result:
        row, roll = game.roll_on(self.table(game), region.id, dice=weather_in(game, region).next)
        return Result(region.id, row.id, (roll,))

    def approve(self, game: Game) -> None:
        for region, result in self.standing(game):
            set_year(game, region, countryside(game, region).year.with_(harvest=result.value))
        if self.due:
            game.tell(EVERYONE, HarvestCame(self.told(game)))
        self._tell_courts(game, HarvestReported)


def winter_of(game: Game, *, due: bool) -> Event:
    if game.one(LiegeSettings).local_weather and (regions := inhabited_regions(game)):
        return LocalWinter(due=due).rolled(game, regions)
    row, roll = game.roll_on(game.tables(LiegeTables).weather)
    return _winter(game, row, due, roll)


def roll_weather(game: Game) -> None:
    propose(game, winter_of(game, due=True))


def roll_harvests(game: Game) -> None:
    propose(game, Harvest(due=True).rolled(game, inhabited_regions(game)))
