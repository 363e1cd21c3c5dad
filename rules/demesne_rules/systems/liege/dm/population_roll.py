"""A population roll that the DM calls for, apart from fall's reckoning."""

from demesne_rules.engine.audience import court
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.reports import Report, Section
from demesne_rules.engine.words.text import signed
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.land.hexes import Region
from demesne_rules.systems.liege.news import digests, sum_up
from demesne_rules.systems.liege.seasons.population import change_population, roll_population
from demesne_rules.systems.liege.seasons.regional_events import Result, Tidings, row_meant
from demesne_rules.systems.liege.tables import LiegeTables


class Census(Tidings, tag="liege.census"):
    def title(self, world: World) -> str:
        return "A change in the population"

    def roll_for(self, game: Game, region: Region) -> Result:
        row, roll = roll_population(game, region)
        return Result(region.id, row.id, (roll,))

    def read(self, world: World, typed: str) -> str:
        return row_meant(world.tables(LiegeTables).population.rows, typed).id

    def shown(self, world: World, value: str) -> str:
        row = world.tables(LiegeTables).population[value]
        return row.name + f", {signed(row.percent)}%" * bool(row.percent)

    def wording(self, game: Game) -> str:
        table = game.tables(LiegeTables).population
        return sum_up(game, [table[result.value] for result in self.results], "mixed_census")[0]

    def approve(self, game: Game) -> None:
        courts = digests()
        for region, result in self.standing(game):
            row = game.tables(LiegeTables).population[result.value]
            for domain, lines in change_population(game, region, row).items():
                courts[domain].rows.append(row)
                courts[domain].sections.append(Section(region.name, lines))
                courts[domain].rolls += result.rolls
        for domain, digest in courts.items():
            text, tone = sum_up(game, digest.rows, "mixed_census")
            title = f"The population of {name_of(game, domain)}"
            report = Report(title, self.words or text, (), digest.sections, digest.rolls, tone)
            game.tell(court(domain), report)
