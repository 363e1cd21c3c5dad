"""The confidence score, and what moves it."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from pydantic import Field

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.model import CourtEntity
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import signed
from demesne_rules.engine.world import World
from demesne_rules.realm.signals import DeedDone, UnrestRose
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.dominion.tables import HIGHEST_SCORE, LOWEST_SCORE, Band, DominionTables

_BASE_STEP, _SCORES_STEP = "dominion.confidence", "dominion.ability_scores"


class Item(NamedTuple):
    why: str
    points: int
    capped: bool = True


class Reading(NamedTuple):
    """The score that set a band."""

    score: int
    taken: Literal["starting", "checked", "closing"]

    def __str__(self) -> str:
        return {
            "starting": f"the ruler's starting score of {self.score}",
            "checked": f"a score of {self.score} at the last check",
            "closing": f"last year's closing score of {self.score}",
        }[self.taken]


class Confidence(CourtEntity, tag="dominion.confidence"):
    base: int = Field(ge=LOWEST_SCORE, le=HIGHEST_SCORE)
    score: int = Field(ge=LOWEST_SCORE, le=HIGHEST_SCORE)
    band: str
    """Set by the last check, and in force until the next whatever the score does."""
    set_by: Reading | None = None
    closing: int | None = None
    """What the ruler's last year closed on, for a fall revolt that is approved after the reset."""
    ceiling: int = HIGHEST_SCORE
    reaction: int = 0
    """Added to the score as the next check reads it, and then forgotten."""
    afield: bool = False
    """The militia has taken the field."""
    items: tuple[Item, ...] = ()
    """This month's, before the monthly cap."""
    holiday_season: int | None = None
    """The last season, counted from the campaign's first, in which a holiday raised the score."""

    @property
    def month_total(self) -> int:
        return sum(item.points for item in self.items if item.capped)


def band_of(world: World, domain: DomainId) -> Band:
    return world.tables(DominionTables).bands[world.get(Confidence, domain).band]


def set_band(game: Game, domain: DomainId, reading: Reading) -> Band:
    confidence = game.get(Confidence, domain)
    reading = reading._replace(score=max(LOWEST_SCORE, min(reading.score, confidence.ceiling)))
    band = game.tables(DominionTables).bands.at(reading.score)
    ceiling = min(confidence.ceiling, band.ceiling)
    game.put(confidence.with_(band=band.id, set_by=reading, ceiling=ceiling))
    return band


def begin_confidence(game: Game, domain: DomainId, base: int, rolls: Iterable[Roll] = ()) -> None:
    band = game.tables(DominionTables).bands.at(base)
    confidence = Confidence(domain=domain, base=base, score=base, band=band.id)
    game.put(confidence.with_(set_by=Reading(base, "starting"), ceiling=band.ceiling))
    game.record(domain, "confidence", 0, base, "Base confidence", "; ".join(map(str, rolls)))


def roll_base(game: Game, domain: DomainId, abilities: int | None) -> tuple[int, list[Roll]]:
    """`abilities` is the sum of the ruler's six scores, which are rolled if it is not known."""
    tables = game.tables(DominionTables)
    rolls = [game.roll(tables.base_confidence, _BASE_STEP, domain)]
    if abilities is None:
        rolls.append(game.roll(tables.ability_scores, _SCORES_STEP, domain))
    return sum(roll.total for roll in rolls) + (abilities or 0), rolls


def base_rolls(game: Game, domain: DomainId) -> list[Roll]:
    """The dice that this order has rolled for the domain's base."""
    steps = (_BASE_STEP, _SCORES_STEP)
    return [roll for roll in game.trail.rolls if roll.step in steps and roll.subject == domain]


def set_score(game: Game, domain: DomainId, score: int, why: str, working: str = "") -> Change:
    confidence = game.get(Confidence, domain)
    score = max(LOWEST_SCORE, min(score, confidence.ceiling))
    game.put(confidence.with_(score=score))
    return game.record(domain, "confidence", confidence.score, score, why, working)


def shift(game: Game, domain: DomainId, points: int, why: str, working: str = "") -> Change:
    """Move the score, but never down through the floor of the band in force."""
    score = game.get(Confidence, domain).score
    return set_score(game, domain, max(score + points, floor_of(game, domain)), why, working)


def floor_of(world: World, domain: DomainId) -> int:
    """A floor holds only a score that stands on it: the yearly reset can put one beneath."""
    floor = band_of(world, domain).floor
    return floor if world.get(Confidence, domain).score >= floor else LOWEST_SCORE


def adjust(game: Game, domain: DomainId, points: int, why: str, *, capped: bool = True) -> Change:
    """Count one item. It shows at once, as far as the caps on an item and on the month allow."""
    tables = game.tables(DominionTables)
    old = game.get(Confidence, domain)
    item = Item(why, _capped(points, tables.item_cap) if capped else points, capped)
    new = game.put(old.with_(items=(*old.items, item))) if points else old
    if not capped:
        return shift(game, domain, points, why)
    cap = tables.monthly_cap
    allowed = _capped(new.month_total, cap) - _capped(old.month_total, cap)
    held = f"{signed(points)}, held to {tables.item_cap} an item and {cap} a month"
    return shift(game, domain, allowed, why, held * (allowed != points))


def itemised(world: World, domain: DomainId) -> list[Line]:
    """This month's items, and what the monthly cap has held back."""
    confidence = world.get(Confidence, domain)
    totals: Counter[str] = Counter()
    for item in confidence.items:
        totals[item.why] += item.points
    lines = [Line(why, signed(points)) for why, points in totals.items()]
    cap = world.tables(DominionTables).monthly_cap
    if excess := confidence.month_total - _capped(confidence.month_total, cap):
        lines.append(Line(f"Beyond the month's cap of {cap}", signed(-excess)))
    return lines


def clear_items(game: Game, domain: DomainId) -> None:
    game.put(game.get(Confidence, domain).with_(items=()))


def hear_of_unrest(game: Game, signal: UnrestRose) -> None:
    """Each point is an item of its own, so only the monthly cap limits a great rise."""
    for _ in range(signal.points):
        adjust(game, signal.domain, game.one(DominionSettings).unrest, f"Unrest in {signal.region}")


def hear_of_deed(game: Game, signal: DeedDone) -> None:
    points = getattr(game.one(DominionSettings), signal.deed)
    adjust(game, signal.domain, points, signal.deed.replace("_", " ").capitalize())


def _capped(points: int, cap: int) -> int:
    return max(-cap, min(points, cap))
