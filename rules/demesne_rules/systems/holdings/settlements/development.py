"""Development levels, and the people whom a new one draws."""

from collections import Counter
from collections.abc import Iterable

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.words.text import counted, with_article
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.land.hexes import Hex, Settlement, hexes_of, people_in, share_out
from demesne_rules.systems.holdings.forts.forts import Holding
from demesne_rules.systems.holdings.settings import HoldingsSettings
from demesne_rules.systems.holdings.tables import HoldingsTables, Level

CLASSES = tuple(Settlement)


class LevelChanged(DomainFact):
    old: Level
    new: Level

    @property
    def verb(self) -> str:
        return "rises" if self.new.number > self.old.number else "falls"


def market_class(settlement: Settlement | None) -> int:
    return CLASSES.index(settlement) + 1 if settlement else 0


def class_below(settlement: Settlement) -> Settlement:
    return CLASSES[CLASSES.index(settlement) - 1]


def so_many(count: int, settlement: Settlement) -> str:
    return counted(count, settlement.title())


def census(hexes: Iterable[Hex]) -> Counter[Settlement]:
    found: Counter[Settlement] = Counter()
    for hex_ in hexes:
        found[Settlement.HAMLET] += hex_.hamlets
        if hex_.settlement and hex_.settlement is not Settlement.HAMLET:
            found[hex_.settlement] += 1
    return +found


def at_least(found: Counter[Settlement], settlement: Settlement) -> int:
    return sum(found[each] for each in CLASSES[CLASSES.index(settlement) :])


def level_met(world: World, domain: DomainId) -> Level:
    found, levels = census(hexes_of(world, domain)), world.tables(HoldingsTables).levels
    return [level for level in levels if at_least(found, level.needs[1]) >= level.needs[0]][-1]


def level_of(world: World, domain: DomainId) -> Level:
    return world.tables(HoldingsTables).levels[world.get(Holding, domain).level]


def governed_land(world: World, domain: DomainId) -> list[Hex]:
    holding = world.get(Holding, domain)
    governed = set(holding.territory)
    if world.one(HoldingsSettings).old_rights:
        governed.update(holding.old_rights)
    return [hex_ for hex_ in hexes_of(world, domain) if hex_.id in governed]


def inherit_level(game: Game, domain: DomainId) -> None:
    """Settlements that a domain starts with, or is handed, draw no migrants."""
    holding, level = game.get(Holding, domain), level_met(game, domain).number
    game.put(holding.with_(level=level, highest_level=max(holding.highest_level, level)))


def develop(game: Game, domain: DomainId) -> None:
    holding, old, new = game.get(Holding, domain), level_of(game, domain), level_met(game, domain)
    if new == old:
        return
    game.put(holding.with_(level=new.number, highest_level=max(holding.highest_level, new.number)))
    migrants = _draw_migrants(game, domain, new) if new.number > holding.highest_level else []
    fact = LevelChanged(domain, old, new, changes=migrants)
    game.tell(court(domain), fact)
    game.log(domain, f"{name_of(game, domain)} {fact.verb} to {new}.")


def _draw_migrants(game: Game, domain: DomainId, level: Level) -> list[Change]:
    """Up to the level's population, shared among the settlements by what they produce."""
    land, plans = hexes_of(game, domain), game.tables(HoldingsTables).settlements
    before = people_in(land)
    if before >= level.people:
        return []
    weights = [plans[hex_.settlement].production if hex_.settlement else 0 for hex_ in land]
    for hex_, share in zip(land, share_out(level.people - before, weights), strict=True):
        game.put(hex_.with_(people=hex_.people + share))
    why = f"Migrants to {with_article(str(level))} domain"
    working = f"up to the level's {level.people:,} people"
    return [game.record(domain, "people", before, level.people, why, working)]
