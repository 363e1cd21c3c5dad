"""The confidence score, and what moves it."""

from pydantic import Field

from demesne_rules.core.audience import DomainId
from demesne_rules.core.game import Game
from demesne_rules.core.ledger import Change
from demesne_rules.core.model import CourtEntity
from demesne_rules.core.signals import DeedDone, UnrestRose
from demesne_rules.core.world import World
from demesne_rules.dominion.settings import DominionSettings
from demesne_rules.dominion.tables import HIGHEST_SCORE, LOWEST_SCORE, Band, DominionTables


class Confidence(CourtEntity, tag="dominion.confidence"):
    base: int = Field(ge=LOWEST_SCORE, le=HIGHEST_SCORE)
    score: int = Field(ge=LOWEST_SCORE, le=HIGHEST_SCORE)
    band: str
    """Set by the last check, and in force until the next whatever the score does."""
    ceiling: int = HIGHEST_SCORE
    items: int = 0
    """The sum of this month's items, before the monthly cap."""
    holiday_season: int | None = None
    """The last season, counted from the campaign's first, in which a holiday raised the score."""


def band_of(world: World, domain: DomainId) -> Band:
    return world.tables(DominionTables).bands[world.get(Confidence, domain).band]


def begin_confidence(game: Game, domain: DomainId, base: int) -> None:
    band = game.tables(DominionTables).bands.at(base)
    game.put(Confidence(domain=domain, base=base, score=base, band=band.id, ceiling=band.ceiling))
    game.record(domain, "confidence", 0, base, "Base confidence")


def roll_base(game: Game, domain: DomainId) -> int:
    tables = game.tables(DominionTables)
    luck = game.roll(tables.base_confidence, "dominion.confidence", domain)
    abilities = game.roll(tables.ability_scores, "dominion.ability_scores", domain)
    return luck.total + abilities.total


def set_score(game: Game, domain: DomainId, score: int, why: str) -> Change:
    confidence = game.get(Confidence, domain)
    score = max(LOWEST_SCORE, min(score, confidence.ceiling))
    game.put(confidence.with_(score=score))
    return game.record(domain, "confidence", confidence.score, score, why)


def shift(game: Game, domain: DomainId, points: int, why: str) -> Change:
    """Move the score, but never down through the floor of the band in force."""
    score = game.get(Confidence, domain).score
    return set_score(
        game, domain, max(score + points, min(score, band_of(game, domain).floor)), why
    )


def adjust(game: Game, domain: DomainId, points: int, why: str) -> Change:
    """Count one item. It shows at once, as far as the caps on an item and on the month allow."""
    tables = game.tables(DominionTables)
    confidence = game.get(Confidence, domain)
    items = confidence.items + _capped(points, tables.item_cap)
    game.put(confidence.with_(items=items))
    allowed = _capped(items, tables.monthly_cap) - _capped(confidence.items, tables.monthly_cap)
    return shift(game, domain, allowed, why)


def clear_items(game: Game, domain: DomainId) -> None:
    game.put(game.get(Confidence, domain).with_(items=0))


def hear_of_unrest(game: Game, signal: UnrestRose) -> None:
    """Each point is an item of its own, so only the monthly cap limits a great rise."""
    for _ in range(signal.points):
        adjust(game, signal.domain, game.one(DominionSettings).unrest, f"Unrest in {signal.region}")


def hear_of_deed(game: Game, signal: DeedDone) -> None:
    points = getattr(game.one(DominionSettings), signal.deed)
    adjust(game, signal.domain, points, signal.deed.replace("_", " ").capitalize())


def _capped(points: int, cap: int) -> int:
    return max(-cap, min(points, cap))
