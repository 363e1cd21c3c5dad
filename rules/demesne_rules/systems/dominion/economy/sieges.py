"""What a siege costs in income: the hex's part of the month, for each week that opens under it."""

from fractions import Fraction

from demesne_rules.engine.calendar import MONTH
from demesne_rules.engine.game import Game
from demesne_rules.realm.land.country import Country
from demesne_rules.realm.land.hexes import PAID_IN_REVOLT, Hex, Region, families_in
from demesne_rules.realm.military.sieges.sieges import Siege
from demesne_rules.realm.projects.works import added_percents
from demesne_rules.systems.dominion.economy.dues import take_back_services
from demesne_rules.systems.dominion.economy.income import Assessment


def charge_for_sieges(game: Game) -> None:
    for siege in game.all(Siege):
        hex_ = game.find(Hex, siege.hex)
        month = game.find(Assessment, hex_.holder) if hex_ and hex_.holder else None
        if hex_ and month and hex_.region in month.families:
            game.put(_less_a_week(game, month, hex_))
            take_back_services(game, [month.domain], f"A week of siege in hex {hex_.id}")


def _less_a_week(game: Game, month: Assessment, hex_: Hex) -> Assessment:
    region, country = game.get(Region, hex_.region), game.tables(Country)
    outside = families_in(game, region, month.domain, but=[hex_.id])
    worth = Fraction(families_in(game, region, month.domain) - outside, MONTH)
    if region.rebels:
        worth *= PAID_IN_REVOLT
    if not hex_.cleared:
        worth *= 1 - country.lair_loss
    worth = min(worth, Fraction(month.shares))
    produce = worth * sum(country.resource_yield[resource.kind] for resource in region.resources)
    produce += produce * added_percents(game, month.domain).get(region.id, 0) / 100
    return month.with_(
        besieged=month.besieged + worth,
        yield_lost_to_sieges=month.yield_lost_to_sieges + int(produce),
    )
