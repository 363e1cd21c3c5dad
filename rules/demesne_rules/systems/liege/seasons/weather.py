"""Winter's weather and spring's harvest."""

from abc import abstractmethod
from collections import Counter
from dataclasses import replace
from typing import ClassVar

from pydantic import Field

from demesne_rules.engine.audience import EVERYONE, court
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Event
from demesne_rules.engine.model import PublicEntity
from demesne_rules.engine.tables.shapes import Table
from demesne_rules.engine.words.reports import Line, Report, Section, Tone
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.world import World
from demesne_rules.realm.books.odds import odds, percent
from demesne_rules.realm.desk.approvals import propose
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.land.hexes import Region
from demesne_rules.systems.liege.news import Digest, digests, say, sum_up
from demesne_rules.systems.liege.regions import inhabited_regions, is_hidden, landholders
from demesne_rules.systems.liege.seasons.regional_events import Result, Tidings, row_meant
from demesne_rules.systems.liege.settings import LiegeSettings
from demesne_rules.systems.liege.tables import LiegeTables, SeasonRow
from demesne_rules.systems.liege.unrest.unrest import countryside, set_year

_AVERAGE = "average"
_WINTER_CUSTOM = (
    "By custom, this is the season to arrange marriages and alliances with /pact propose."
)


class Weather(PublicEntity, tag="liege.weather"):
    """This year's, over the whole map."""

    row: str = _AVERAGE


def weather_in(world: World, region: Region) -> SeasonRow:
    row = countryside(world, region).year.weather or world.one(Weather).row
    return world.tables(LiegeTables).weather[row]


def harvest_odds(world: World, weather: SeasonRow) -> list[Line]:
    return [
        Line(row.name, percent(chance), f"{chance.numerator} in {chance.denominator}")
        for row, chance in odds(world.tables(LiegeTables).harvest, weather.next)
        if chance
    ]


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

    def present(self, world: World) -> Report:
        report = self._report(world, self.told(world))
        advice = Section("For you alone", _advice(self.due, "an average winter"))
        return replace(report, sections=[*report.sections, advice])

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
        text = self.told(game) + f"\n\n{_WINTER_CUSTOM}" * self.due
        game.tell(EVERYONE, self._report(game, text))

    def veto(self, game: Game) -> None:
        if self.due:
            _winter(game, game.tables(LiegeTables).weather[_AVERAGE], due=True).approve(game)

    def _report(self, world: World, text: str) -> Report:
        row = self.row(world)
        outlook = Section(f"Each region's harvest, on {row.next}", harvest_odds(world, row))
        return Report(self.title(world), text, (), [outlook], self.rolls, row.tone)


def _winter(game: Game, row: SeasonRow, due: bool, *rolls: Roll) -> Winter:
    news = sum_up(game, [row], "mixed_weather")[0]
    return Winter(weather=row.name, news=news, due=due, rolls=rolls)


def _advice(due: bool, average: str) -> list[Line]:
    dropped = [Line(f"If you drop it, the players are told of {average}.")] * due
    return [Line("The next turn waits for your answer."), *dropped]


class _Season(Tidings):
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
        if self.due:
            return say(game, self.topic)
        rows = [self.table(game)[result.value] for result in self.results]
        return sum_up(game, rows, f"mixed_{self.policy}")[0]

    def advice(self) -> list[Line]:
        return _advice(self.due, "an average one everywhere")

    def veto(self, game: Game) -> None:
        if self.due:
            average = (Result(result.region, _AVERAGE) for result in self.results)
            self.with_(words="").having(game, average).approve(game)

    def _for_a_court(self, game: Game, digest: Digest) -> tuple[str, Tone]:
        text, tone = sum_up(game, digest.rows, f"mixed_{self.policy}")
        return self.words or text, tone


class LocalWinter(_Season, tag="liege.local-winter"):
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
        table, courts, known = self.table(game), digests(), Counter[str]()
        for region, result in self.standing(game):
            weather = table[result.value]
            set_year(game, region, countryside(game, region).year.with_(weather=weather.id))
            known[weather.id] += not is_hidden(game, region)
            for domain in landholders(game, region):
                courts[domain].rows.append(weather)
                courts[domain].lines.append(Line(region.name, weather.name))
                courts[domain].rolls += result.rolls

        def outlook(row: SeasonRow) -> Section:
            return Section(f"{row.name}: the harvest, on {row.next}", harvest_odds(game, row))

        if self.due:
            lines = [Line(r.name, counted(n, "region")) for r in table.rows if (n := known[r.id])]
            text = f"{self.told(game)}\n\n{_WINTER_CUSTOM}"
            game.tell(EVERYONE, Report(self.title(game), text, lines))
        for domain, digest in courts.items():
            news, tone = self._for_a_court(game, digest)
            sections = [outlook(row) for row in table.rows if row in digest.rows]
            title = f"Winter in {name_of(game, domain)}"
            game.tell(
                court(domain), Report(title, news, digest.lines, sections, digest.rolls, tone)
            )


class Harvest(_Season, tag="liege.reaping"):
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
        courts = digests()
        for region, result in self.standing(game):
            harvest, land = self.table(game)[result.value], countryside(game, region)
            set_year(game, region, land.year.with_(harvest=harvest.id))
            for domain in landholders(game, region):
                ahead = f"fall's population will roll {harvest.next}"
                if domain == land.holder and (drag := land.year.drag(game)):
                    ahead += f", then {drag}"
                courts[domain].rows.append(harvest)
                courts[domain].lines.append(Line(region.name, harvest.name, ahead))
                courts[domain].rolls += result.rolls
        if self.due:
            news = f"{self.told(game)}\n\nLand that was stripped or burned can be foraged again."
            game.tell(EVERYONE, Report("The harvest is in", news))
        for domain, digest in courts.items():
            text, tone = self._for_a_court(game, digest)
            title = f"The harvest in {name_of(game, domain)}"
            game.tell(court(domain), Report(title, text, digest.lines, (), digest.rolls, tone))


def winter_of(game: Game, *, due: bool) -> Event:
    if game.one(LiegeSettings).local_weather and (regions := inhabited_regions(game)):
        return LocalWinter(due=due).rolled(game, regions)
    row, roll = game.roll_on(game.tables(LiegeTables).weather)
    return _winter(game, row, due, roll)


def roll_weather(game: Game) -> None:
    propose(game, winter_of(game, due=True))


def roll_harvests(game: Game) -> None:
    propose(game, Harvest(due=True).rolled(game, inhabited_regions(game)))
