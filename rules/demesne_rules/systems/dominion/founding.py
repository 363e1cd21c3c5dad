"""What a new domain gets from this system."""

from collections.abc import Sequence

from demesne_rules.engine.audience import DM, DomainId, court
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.system import SwitchedOff
from demesne_rules.realm.domains.domains import Domain, Estate
from demesne_rules.realm.land.country import roll_resource
from demesne_rules.realm.land.hexes import Hex, Region, Resource, regions_of
from demesne_rules.realm.money.treasury import Treasury, move_services
from demesne_rules.realm.signals import DomainsFounded, LandSettled
from demesne_rules.systems.dominion.confidence.score import (
    Confidence,
    band_of,
    base_rolls,
    begin_confidence,
    roll_base,
)
from demesne_rules.systems.dominion.economy.balances import LastStatement
from demesne_rules.systems.dominion.economy.dues import grant_services
from demesne_rules.systems.dominion.economy.government import needs_steward
from demesne_rules.systems.dominion.economy.income import Assessment, assess
from demesne_rules.systems.dominion.economy.statement import note_closing
from demesne_rules.systems.dominion.events.plans import Plan, draw_events
from demesne_rules.systems.dominion.tables import Band, DominionTables, Title
from demesne_rules.systems.dominion.vassals.dignities import dignity_of, seated
from demesne_rules.systems.dominion.vassals.lordship import (
    Government,
    Lordship,
)

FIRST_STEWARD = "The old reeve"


class LandSurveyed(DomainFact):
    base: int
    band: Band
    resources: Sequence[Resource]


class TitleBrought(DomainFact):
    """For the DM: the founder holds it from an earlier domain."""

    title: Title


def set_up(game: Game, signal: DomainsFounded) -> None:
    """Fill in whatever a scenario or the way of gaining it has not, and open the month's books."""
    for domain in signal.domains:
        if game.find(Lordship, domain) is None:
            _seat_the_founder(game, game.get(Domain, domain))
        if game.find(Government, domain) is None:
            game.put(Government(domain=domain))
        if game.find(Confidence, domain) is None:
            begin_confidence(game, domain, *roll_base(game, domain, None))
        if signal.in_play and regions_of(game, domain):
            _survey(game, domain)
        if game.find(LastStatement, domain) is None:
            note_closing(game, domain)
        taxed_by_old_holder = game.find(Assessment, domain) is not None
        assess(game, domain)
        government = game.get(Government, domain)
        if signal.in_play and needs_steward(game, domain) and not government.steward:
            game.put(government.with_(steward=FIRST_STEWARD))
        if taxed_by_old_holder:
            _forgo_this_month(game, domain)
        draw_events(game, domain)
    grant_services(game)


def _seat_the_founder(game: Game, domain: Domain) -> None:
    dignity = dignity_of(game, domain.players[0]) if domain.players else None
    title = game.put(seated(game, Lordship(domain=domain.id), dignity)).title
    if title is not Title.BARON:
        game.tell(DM, TitleBrought(domain.id, title))


def income_goes_to_old_holder(game: Game, domain: DomainId) -> None:
    """Call before founding a domain on held land, which has been assessed once this month."""
    game.put(Assessment(domain=domain))


def _forgo_this_month(game: Game, domain: DomainId) -> None:
    month = game.get(Assessment, domain)
    game.put(Assessment(domain=domain, tax_rate=month.tax_rate, opening_cash=month.opening_cash))


def _survey(game: Game, domain: DomainId) -> None:
    rolls = base_rolls(game, domain)
    for region in regions_of(game, domain):
        if not region.resources:
            rolls += roll_resources(game, region)
    resources = [each for region in regions_of(game, domain) for each in region.resources]
    base, band = game.get(Confidence, domain).base, band_of(game, domain)
    game.tell(court(domain), LandSurveyed(domain, base, band, resources, rolls=rolls))


def survey_settled_land(game: Game, signal: LandSettled) -> None:
    if not signal.region.resources:
        roll_resources(game, signal.region)


def roll_resources(game: Game, region: Region) -> list[Roll]:
    row, roll = game.roll_on(game.tables(DominionTables).resource_count, region.id)
    terrain = game.get(Hex, region.seat).terrain
    found = [roll_resource(game, terrain, region.id) for _ in range(row.count)]
    game.put(region.with_(resources=tuple(resource for resource, _ in found)))
    return [roll, *(kind_roll for _, kind_roll in found)]


def shut_down(game: Game, _: SwitchedOff) -> None:
    """The month's books and the year's events are made afresh if the system returns."""
    for entity in (*game.all(Assessment), *game.all(Plan)):
        game.remove(entity)
    for domain in game.all(Domain):
        move_services(game, domain.id, -game.get(Treasury, domain.id).services, "Services lapse")
        game.put(game.get(Treasury, domain.id).with_(reserved=0))
        game.put(game.get(Estate, domain.id).with_(interdict=False))
