"""The posts of the seasons in which nothing is rolled: the first fall, and summer."""

from fractions import Fraction

from demesne_rules.engine.audience import EVERYONE, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.reports import Line, Report, Tone
from demesne_rules.engine.words.text import counted, listed
from demesne_rules.engine.world import World
from demesne_rules.realm.books.odds import percent
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import Region
from demesne_rules.realm.military.forces import at_home, forces_of
from demesne_rules.systems.liege.news import say
from demesne_rules.systems.liege.regions import inhabited_regions_held
from demesne_rules.systems.liege.seasons.plague import markers_on
from demesne_rules.systems.liege.seasons.population import revolt_odds
from demesne_rules.systems.liege.tables import LiegeTables
from demesne_rules.systems.liege.unrest.unrest import countryside

_WORRYING = 0.2


def open_first_fall(game: Game) -> None:
    if game.week == 0:
        ahead = (
            "Winter brings the weather and perhaps plague, and spring the harvest. Summer is for "
            "weddings and treaties. Next fall the people are counted, and the unhappy may revolt."
        )
        game.tell(
            EVERYONE, Report("Fall: planting season", f"{say(game, 'first_fall')}\n\n{ahead}")
        )


def open_summer(game: Game) -> None:
    game.tell(EVERYONE, Report("Summer: winnowing season", say(game, "summer")))
    for domain in game.all(Domain):
        regions = inhabited_regions_held(game, domain.id)
        if not regions:
            continue
        uneasy = any(r.rebels or revolt_odds(game, r) >= _WORRYING for r in regions)
        text = say(game, "uneasy_summer" if uneasy else "calm_summer")
        if away := [force.name for force in forces_of(game, domain.id) if not at_home(game, force)]:
            text += f" Still away from home: {listed(away)}."
        text += "\n\nThe chance of a revolt this fall, if nothing else befalls your people:"
        lines = [_prospect(game, region) for region in regions]
        tone: Tone = "bad" if uneasy else "plain"
        game.tell(court(domain.id), Report(f"The mood in {domain.name}", text, lines, tone=tone))


def lasting_revolt(region: Region, chance: Fraction) -> Line:
    working = f"{percent(chance)} that it goes on after fall; /suppress can end it sooner"
    return Line(region.name, "already in revolt", working)


def _prospect(world: World, region: Region) -> Line:
    if region.rebels:
        return lasting_revolt(region, revolt_odds(world, region))
    land = countryside(world, region)
    harvest = world.tables(LiegeTables).harvest[land.year.harvest]
    causes = [f"unrest {land.unrest}", harvest.name.lower()]
    if drag := land.year.drag(world):
        causes.append(drag)
    if markers := markers_on(world, region):
        causes.append(counted(markers, "plague marker"))
    return Line(region.name, percent(revolt_odds(world, region)), "; ".join(causes))
