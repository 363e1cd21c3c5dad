"""The monthly change in a region's families."""

from demesne_rules.core.audience import DomainId
from demesne_rules.core.game import Game
from demesne_rules.core.land import FAMILY, Region, hexes_in, move_people
from demesne_rules.core.reports import Line
from demesne_rules.core.text import signed
from demesne_rules.dominion.income import Assessment
from demesne_rules.dominion.settings import DominionSettings
from demesne_rules.dominion.tables import DominionTables


def grow(game: Game, domain: DomainId) -> list[Line]:
    lines = []
    for region_id, families in game.get(Assessment, domain).families.items():
        region = game.get(Region, region_id)
        hexes = hexes_in(game, region, domain)
        rate = _rate(game, families)
        chance = _chance(game, f"{domain} {region.id}", families)
        if hexes and (change := families * rate // 100 + chance):
            moved = move_people(game, hexes, change * FAMILY, f"Growth in {region.name}")
            working = f"{region.name}: {families:,} families +{rate}%"
            lines.append(
                moved[domain].line(working + f", {signed(chance)} by chance" * bool(chance))
            )
    return lines


def _rate(game: Game, families: int) -> int:
    growth = game.tables(DominionTables).growth
    if families <= growth.rows[-1].span[1]:
        return growth.at(families).percent
    # With liege in play its fall roll owns births and deaths, and this table only brings settlers.
    return 0 if game.plays("liege") else game.one(DominionSettings).large_growth


def _chance(game: Game, subject: str, families: int) -> int:
    if game.plays("liege") or not game.one(DominionSettings).random_growth or not families:
        return 0
    size = game.roll("d10", "dominion.chance_families", subject).total
    gained = game.roll("d2", "dominion.chance_gain", subject).total == 2
    # A loss stops at a tenth, or nearly a quarter of ten-family domains would die out in a year.
    return size if gained else -min(size, families // 10)
