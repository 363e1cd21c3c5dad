"""Rolling the numbers that a dominion event proposes."""

from demesne_rules.core.audience import DomainId
from demesne_rules.core.country import roll_resource
from demesne_rules.core.dice import Roll
from demesne_rules.core.game import Game
from demesne_rules.core.land import (
    Hex,
    Region,
    hexes_of,
    people_in,
)
from demesne_rules.dominion.confidence import band_of
from demesne_rules.dominion.event_effects import (
    Ambush,
    Boom,
    Effect,
    Guest,
    Harm,
    Market,
    ResourceFound,
    ResourceLost,
    Routes,
    SpyRing,
    Uprising,
    Vacancy,
)
from demesne_rules.dominion.income import income_of, scaled
from demesne_rules.dominion.tables import DominionTables, EventRow
from demesne_rules.dominion.visits import Party
from demesne_rules.dominion.war import troops_of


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
            share = tables.disaster_loss if disaster else tables.minor_loss
            deaths = roll(tables.disaster_deaths_percent, "deaths_percent") if disaster else 0
            effect = Harm(
                people=people_in(hexes_of(game, domain)) * deaths // 100,
                coin=scaled(income.cash, share),
                services=scaled(income.standard, share),
            )
        case "ambush":
            times = band_of(game, domain).lawless
            percent = times * roll(tables.lawless_troops_percent, "losses_percent")
            coin = scaled(income.cash, times * tables.minor_loss)
            effect = Ambush(troops=-(-troops_of(game, domain) * percent // 100), coin=coin)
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
