"""Winter's weather and spring's harvest."""

from collections import defaultdict

from demesne_rules.core.audience import EVERYONE, DomainId, court
from demesne_rules.core.dice import Roll
from demesne_rules.core.domains import Domain
from demesne_rules.core.game import Game
from demesne_rules.core.land import Region, hexes_in, holder_of, people_in
from demesne_rules.core.model import PublicEntity
from demesne_rules.core.reports import Line, Report
from demesne_rules.core.world import World
from demesne_rules.liege.tables import LiegeTables, SeasonRow
from demesne_rules.liege.unrest import countryside


class Weather(PublicEntity, tag="liege.weather"):
    """Last winter's. A campaign that starts later in the year assumes an average one."""

    row: str = "average"


def inhabited_regions(world: World) -> list[Region]:
    return [region for region in world.all(Region) if people_in(hexes_in(world, region))]


def roll_weather(game: Game) -> None:
    weather, roll = game.roll_on(game.tables(LiegeTables).weather)
    game.put(Weather(row=weather.id))
    news = game.pick(weather.news, "liege.weather_words")
    lines = [Line("Spring's harvest will roll", weather.next, "an average winter gives 2d6")]
    report = Report(f"Winter's weather: {weather.name}", news, lines, (), [roll], weather.tone)
    game.tell(EVERYONE, report)


def roll_harvests(game: Game) -> None:
    tables = game.tables(LiegeTables)
    weather = tables.weather[game.one(Weather).row]
    by_holder: dict[DomainId, list[tuple[Region, SeasonRow, Roll]]] = defaultdict(list)
    for region in inhabited_regions(game):
        harvest, roll = game.roll_on(tables.harvest, region.id, dice=weather.next)
        game.put(countryside(game, region).with_(harvest=harvest.id))
        if (holder := holder_of(game, region)) is not None:
            by_holder[holder].append((region, harvest, roll))
    for holder, crops in by_holder.items():
        lines = [
            Line(region.name, harvest.name, f"fall's population will roll {harvest.next}")
            for region, harvest, _ in crops
        ]
        tones = {harvest.tone for _, harvest, _ in crops}
        report = Report(
            f"The harvest in {game.get(Domain, holder).name}",
            f"The reapers have finished. The winter behind this crop: {weather.name.lower()}.",
            lines,
            rolls=[roll for *_, roll in crops],
            tone=tones.pop() if len(tones) == 1 else "plain",
        )
        game.tell(court(holder), report)
    news = "The harvest is in across the land, and each court has had its count."
    game.tell(EVERYONE, Report("Spring's harvest", news))
