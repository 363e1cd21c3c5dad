"""Rolling the numbers that a dominion event proposes."""

from fractions import Fraction

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.game import Game
from demesne_rules.engine.money import gp
from demesne_rules.realm.incidents.effects import Effect, Loss, Reckoning, ResourceFound
from demesne_rules.realm.land.country import roll_resource
from demesne_rules.realm.land.hexes import Hex, Region, hexes_of, people_in
from demesne_rules.realm.projects.works import raid_share
from demesne_rules.systems.dominion.confidence.score import band_of
from demesne_rules.systems.dominion.court.visits import Party
from demesne_rules.systems.dominion.economy.income import income_of
from demesne_rules.systems.dominion.events.effects import (
    Boom,
    Guest,
    Market,
    ResourceLost,
    Routes,
    SpyRing,
    Uprising,
    Vacancy,
)
from demesne_rules.systems.dominion.tables import DominionTables, EventRow
from demesne_rules.systems.dominion.vassals.war import troops_of


def roll_effect(
    game: Game, domain: DomainId, row: EventRow, region: Region
) -> tuple[Effect | None, list[Roll]]:
    """The effect that the row proposes in this region, and the dice to show with it."""
    tables, income = game.tables(DominionTables), income_of(game, domain)
    rolls: list[Roll] = []

    def roll(dice: str, label: str) -> int:
        rolls.append(game.roll(dice, f"dominion.{label}", domain))
        return rolls[-1].total

    effect: Effect | None = None
    match row.effect:
        case "harm":
            disaster = row.kind == "disaster"
            part = tables.disaster_loss if disaster else tables.minor_loss
            if row.raid:
                part *= raid_share(game, domain, region.id)
            deaths = roll(tables.disaster_deaths_percent, "deaths_percent") if disaster else 0
            people = people_in(hexes_of(game, domain))
            effect = Loss.reckoned(
                people=Reckoning.share(Fraction(deaths, 100), people, f"{people:,}", *rolls),
                coin=_share_of(income.cash, part),
                services=_share_of(income.standard, part),
            )
        case "ambush":
            times, troops = band_of(game, domain).lawless, troops_of(game, domain)
            rate = times * roll(tables.lawless_troops_percent, "losses_percent")
            effect = Loss.reckoned(
                troops=Reckoning(-(-troops * rate // 100), f"{rate}% of {troops:,}", tuple(rolls)),
                coin=_share_of(income.cash, times * tables.minor_loss),
            )
        case "market" | "resource lost":
            resource = game.pick(region.resources, "dominion.event_resource", domain)
            effect = (
                Market(region=region.id, resource=resource, percent=row.percent)
                if row.effect == "market"
                else ResourceLost(region=region.id, name=resource.name)
            )
        case "resource found":
            resource, kind = roll_resource(game, game.get(Hex, region.seat).terrain, region.id)
            effect, rolls = (
                ResourceFound(region=region.id, name=resource.name, kind=resource.kind),
                [kind],
            )
        case "boom":
            effect = Boom(months=tables.boom_months)
        case "route lost" | "route found":
            effect = Routes(change=1 if row.effect == "route found" else -1)
        case "official":
            effect = Vacancy(steward=True)
        case "uprising":
            effect = Uprising(afield=True)
        case "spies":
            effect = SpyRing(agents=roll(tables.spy_agents, "agents"))
        case "guest":
            title = game.pick(tables.guest_titles, "dominion.guest_title", domain)
            days, retinue = roll(tables.guest_days, "days"), roll(tables.guest_retinue, "retinue")
            effect = Guest(party=Party(title=title, days=days, retinue=retinue))
    return effect, rolls


def _share_of(income: int, part: Fraction) -> Reckoning:
    return Reckoning.share(part, income, f"the month's {gp(income)}")
