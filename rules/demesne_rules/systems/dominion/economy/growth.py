"""The monthly change in a region's families."""

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.text import signed
from demesne_rules.engine.world import World
from demesne_rules.realm.land.hexes import (
    FAMILY,
    Region,
    hexes_in,
    move_people,
)
from demesne_rules.realm.subjects import Subject
from demesne_rules.systems.dominion.economy.balances import Entry
from demesne_rules.systems.dominion.economy.income import Assessment, trends_of
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.dominion.tables import DominionTables


def grow(game: Game, domain: DomainId) -> list[Entry]:
    trends, most = trends_of(game, domain), game.one(DominionSettings).most_families
    if trends.boom_months:
        game.put(trends.with_(boom_months=trends.boom_months - 1))
    entries = []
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
            why = f"Growth in {region.name}"
            people = move_people(game, hexes, change * FAMILY, why, f"{working}{dice}")[domain]
            entries.append(Entry(region.name, people.amount, working))
    return entries


def settlers_only(world: World) -> bool:
    """Where a yearly roll owns births and deaths, this table brings only settlers."""
    return world.has_rules_for(Subject.BIRTHS) and world.one(DominionSettings).settlers_only


def _rate(game: Game, subject: str, families: int) -> int:
    growth = game.tables(DominionTables).growth
    if families <= growth.rows[-1].span[1]:
        return growth.at(families).percent
    if settlers_only(game):
        return 0
    return game.roll(game.one(DominionSettings).large_growth, "dominion.growth", subject).total


def _chance(game: Game, subject: str, families: int) -> int:
    if settlers_only(game) or not game.one(DominionSettings).random_growth:
        return 0
    size = game.roll("d10", "dominion.chance_families", subject).total
    gained = game.roll("d2", "dominion.chance_gain", subject).total == 2
    # A loss stops at a tenth, or nearly a quarter of ten-family domains would die out in a year.
    return size if gained else -min(size, families // 10)
