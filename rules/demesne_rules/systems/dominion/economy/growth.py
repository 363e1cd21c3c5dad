"""The monthly change in a region's families."""

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import moved
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import signed
from demesne_rules.realm.land.hexes import (
    FAMILY,
    Region,
    hexes_in,
    hexes_of,
    move_people,
    people_in,
)
from demesne_rules.systems.dominion.economy.income import Assessment, trends_of
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.dominion.tables import DominionTables


def grow(game: Game, domain: DomainId) -> list[Line]:
    trends, most = trends_of(game, domain), game.one(DominionSettings).most_families
    if trends.boom_months:
        game.put(trends.with_(boom_months=trends.boom_months - 1))
    lines, before = [], people_in(hexes_of(game, domain))
    for region_id, families in game.get(Assessment, domain).families.items():
        region = game.find(Region, region_id)
        if region is None or not families or not (hexes := hexes_in(game, region, domain)):
            continue
        subject = f"{domain} {region.id}"
        first_roll = len(game.trail.rolls)
        rate = _rate(game, subject, families) * (2 if trends.boom_months else 1)
        chance = _chance(game, subject, families)
        change = families * rate // 100 + chance
        working = f"{families:,} families +{rate}%"
        working += f", {signed(chance)} by chance" if chance else ""
        if most and change > 0 and families + change > most:
            change, working = max(0, most - families), f"{working}, up to {most:,}"
        if change:
            dice = "".join(f"; {roll}" for roll in game.trail.rolls[first_roll:] if roll.faces)
            move_people(
                game, hexes, change * FAMILY, f"Growth in {region.name}", f"{working}{dice}"
            )
            lines.append(Line(region.name, f"{signed(change * FAMILY)} people", working))
    return [*lines, moved("people", before, people_in(hexes_of(game, domain)))] if lines else []


def _settlers_only(game: Game) -> bool:
    """With liege in play its fall roll owns births and deaths, and this table brings settlers."""
    return game.plays("liege") and game.one(DominionSettings).settlers_only


def _rate(game: Game, subject: str, families: int) -> int:
    growth = game.tables(DominionTables).growth
    if families <= growth.rows[-1].span[1]:
        return growth.at(families).percent
    if _settlers_only(game):
        return 0
    return game.roll(game.one(DominionSettings).large_growth, "dominion.growth", subject).total


def _chance(game: Game, subject: str, families: int) -> int:
    if _settlers_only(game) or not game.one(DominionSettings).random_growth:
        return 0
    size = game.roll("d10", "dominion.chance_families", subject).total
    gained = game.roll("d2", "dominion.chance_gain", subject).total == 2
    # A loss stops at a tenth, or nearly a quarter of ten-family domains would die out in a year.
    return size if gained else -min(size, families // 10)
