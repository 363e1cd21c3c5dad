"""Winter's weather and spring's harvest."""

from collections import Counter

from demesne_rules.core.audience import EVERYONE, court
from demesne_rules.core.domains import name_of
from demesne_rules.core.game import Game
from demesne_rules.core.land import Region
from demesne_rules.core.model import PublicEntity
from demesne_rules.core.reports import Line, Report, Section
from demesne_rules.core.text import counted, listed, signed
from demesne_rules.core.world import World
from demesne_rules.liege.news import digests, say, sum_up
from demesne_rules.liege.odds import odds, percent
from demesne_rules.liege.regions import inhabited_regions, is_hidden, landholders
from demesne_rules.liege.settings import LiegeSettings
from demesne_rules.liege.tables import LiegeTables, SeasonRow
from demesne_rules.liege.unrest import countryside, set_year

_WINTER_CUSTOM = "By custom, this is the season to arrange marriages and alliances with /pact."


class Weather(PublicEntity, tag="liege.weather"):
    """This year's, over the whole map."""

    row: str = "average"


def weather_in(world: World, region: Region) -> SeasonRow:
    row = countryside(world, region).year.weather or world.one(Weather).row
    return world.tables(LiegeTables).weather[row]


def harvest_odds(world: World, weather: SeasonRow) -> list[Line]:
    return [
        Line(row.name, percent(chance), f"{chance.numerator} in {chance.denominator}")
        for row, chance in odds(world.tables(LiegeTables).harvest, weather.next)
        if chance
    ]


def roll_weather(game: Game) -> None:
    if game.one(LiegeSettings).local_weather and (regions := inhabited_regions(game)):
        _roll_local_weather(game, regions)
        return
    weather, roll = game.roll_on(game.tables(LiegeTables).weather)
    game.put(Weather(row=weather.id))
    news, tone = sum_up(game, [weather], "mixed_weather")
    outlook = Section(f"Each region's harvest, on {weather.next}", harvest_odds(game, weather))
    title = f"Winter's weather: {weather.name}"
    game.tell(EVERYONE, Report(title, f"{news}\n\n{_WINTER_CUSTOM}", (), [outlook], [roll], tone))


def _roll_local_weather(game: Game, regions: list[Region]) -> None:
    table = game.tables(LiegeTables).weather
    courts, known = digests(), Counter[str]()
    for region in regions:
        weather, roll = game.roll_on(table, region.id)
        set_year(game, region, countryside(game, region).year.with_(weather=weather.id))
        known[weather.id] += not is_hidden(game, region)
        for domain in landholders(game, region):
            courts[domain].rows.append(weather)
            courts[domain].lines.append(Line(region.name, weather.name))
            courts[domain].rolls.append(roll)

    def outlook(row: SeasonRow) -> Section:
        return Section(f"{row.name}: the harvest, on {row.next}", harvest_odds(game, row))

    text = f"{say(game, 'mixed_weather')}\n\n{_WINTER_CUSTOM}"
    lines = [Line(row.name, counted(n, "region")) for row in table.rows if (n := known[row.id])]
    game.tell(EVERYONE, Report("Winter's weather", text, lines))
    for domain, digest in courts.items():
        news, tone = sum_up(game, digest.rows, "mixed_weather")
        sections = [outlook(row) for row in table.rows if row in digest.rows]
        title = f"Winter in {name_of(game, domain)}"
        game.tell(court(domain), Report(title, news, digest.lines, sections, digest.rolls, tone))


def roll_harvests(game: Game) -> None:
    table = game.tables(LiegeTables).harvest
    courts = digests()
    for region in inhabited_regions(game):
        harvest, roll = game.roll_on(table, region.id, dice=weather_in(game, region).next)
        land = countryside(game, region)
        set_year(game, region, land.year.with_(harvest=harvest.id))
        for domain in landholders(game, region):
            ahead = f"fall's population will roll {harvest.next}"
            if domain == land.holder and (penalty := land.year.penalty(game)):
                ahead += f", then {signed(-penalty)} for {listed(land.year.burdens)}"
            courts[domain].rows.append(harvest)
            courts[domain].lines.append(Line(region.name, harvest.name, ahead))
            courts[domain].rolls.append(roll)
    news = f"{say(game, 'spring')}\n\nLand that was stripped or burned can be foraged again."
    game.tell(EVERYONE, Report("The harvest is in", news))
    for domain, digest in courts.items():
        text, tone = sum_up(game, digest.rows, "mixed_harvest")
        title = f"The harvest in {name_of(game, domain)}"
        game.tell(court(domain), Report(title, text, digest.lines, (), digest.rolls, tone))
