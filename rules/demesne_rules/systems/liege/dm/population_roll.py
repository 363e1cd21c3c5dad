"""A population roll that the DM calls for, apart from fall's reckoning."""

from demesne_rules.engine.audience import EVERYONE
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.phrases import deal
from demesne_rules.engine.words.text import signed
from demesne_rules.engine.world import World
from demesne_rules.realm.land.hexes import Region
from demesne_rules.systems.liege.seasons.population import (
    change_population,
    roll_population,
    tell_counts,
)
from demesne_rules.systems.liege.seasons.regional_events import RegionalEvent, Result, row_meant
from demesne_rules.systems.liege.tables import LiegeTables


class Census(RegionalEvent, tag="liege.census"):
    def title(self, world: World) -> str:
        return "A change in the population"

    def roll_for(self, game: Game, region: Region) -> Result:
        row, roll = roll_population(game, region)
        return Result(region.id, row.id, (roll,))

    def read(self, world: World, typed: str) -> str:
        return row_meant(world.tables(LiegeTables).population.rows, typed).id

    def shown(self, world: World, value: str) -> str:
        row = world.tables(LiegeTables).population[value]
        return f"{row.name}, {signed(row.percent)}%" if row.percent else row.name

    def wording(self, game: Game) -> str:
        tables = game.tables(LiegeTables)
        rows = [tables.population[result.value] for result in self.results]
        return deal(game, EVERYONE, tables.news_of(rows, "mixed_census"))

    def approve(self, game: Game) -> None:
        table = game.tables(LiegeTables).population
        counts = [
            change_population(game, region, table[result.value], result.rolls)
            for region, result in self.standing(game)
        ]
        tell_counts(game, counts, in_fall=False, words=self.words)
