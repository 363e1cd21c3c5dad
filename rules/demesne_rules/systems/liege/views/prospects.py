"""What a court can foresee: the odds of a revolt, and how long its forces' food will last."""

from collections.abc import Iterator
from fractions import Fraction

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.calendar import MONTH
from demesne_rules.engine.words.reports import Line, Section
from demesne_rules.engine.words.text import listed, signed
from demesne_rules.engine.world import World
from demesne_rules.realm.books.odds import percent
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import Region, RegionId
from demesne_rules.realm.military.field.campaigning import days_fed
from demesne_rules.realm.military.forces import Force, forces_of
from demesne_rules.realm.military.supplies import WEEK
from demesne_rules.realm.military.tables import appetite, days_of_food
from demesne_rules.realm.views.military.roster import food_for
from demesne_rules.systems.liege.regions import inhabited_regions_held, regions_held
from demesne_rules.systems.liege.seasons.plague import markers_on
from demesne_rules.systems.liege.seasons.population import harvests_ahead, revolt_odds
from demesne_rules.systems.liege.tables import LiegeTables
from demesne_rules.systems.liege.unrest.unrest import countryside
from demesne_rules.systems.liege.views.population import lasting_revolt
from demesne_rules.systems.liege.views.regions import abridged


def prospects(view: World, domain: Domain) -> Iterator[Section]:
    yield Section("Supplies", [_food(view, force) for force in forces_of(view, domain.id)])
    peopled = inhabited_regions_held(view, domain.id)
    risks = revolt_outlooks(view, domain.id)
    ranked = sorted(peopled, key=lambda region: (not region.rebels, -risks[region.id]))
    lines = [
        lasting_revolt(region, risks[region.id])
        if region.rebels
        else Line(
            region.name, percent(risks[region.id]), f"unrest {countryside(view, region).unrest}"
        )
        for region in ranked
    ]
    yield Section("Chance of revolt next fall", abridged(lines))


def revolt_outlooks(world: World, domain: DomainId) -> dict[RegionId, Fraction]:
    """As its court knows them."""
    view = world.seen_by(court(domain))
    return {region.id: revolt_odds(view, region) for region in regions_held(world, domain)}


def revolt_causes(world: World, region: Region) -> list[Line]:
    land, harvests = countryside(world, region), world.tables(LiegeTables).harvest
    lines = [Line("Unrest", str(land.unrest))]
    for key, chance in harvests_ahead(world, region).items():
        if chance:
            harvest, likelihood = harvests[key], "" if chance == 1 else percent(chance)
            lines.append(Line(harvest.name, likelihood, f"population is rolled on {harvest.next}"))
    if penalty := land.year.penalty(world):
        lines.append(Line("On that roll", signed(-penalty), listed(land.year.burdens)))
    if land.year.relief:
        lines.append(Line("For relief", signed(land.year.relief)))
    if markers := markers_on(world, region):
        lines.append(Line("Plague markers", str(markers)))
    return lines


def _food(view: World, force: Force) -> Line:
    eats = f"eats {appetite(view, force):,} a day"
    if (days := days_fed(view, force)) is None:
        packs = f"away from home it {eats}, and carries {food_for(days_of_food(view, force))}"
        return Line(force.name, "will not go hungry", packs)
    months = f"{days / (WEEK * MONTH):.1f} months; " if days > WEEK * MONTH else ""
    unless = "" if force.never_forages else ", unless it finds forage or turns for home"
    when = f"in {view.calendar.date_name(view.week + days // WEEK)}" if days else "at once"
    return Line(force.name, food_for(days), f"{months}{eats}; goes hungry {when}{unless}")
