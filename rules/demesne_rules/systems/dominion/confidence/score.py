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
from demesne_rules.engine.words.text import signed
from demesne_rules.engine.world import World
from demesne_rules.realm.signals import DeedDone, UnrestRose
from demesne_rules.systems.dominion.economy.balances import Balance, Entry
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.dominion.tables import HIGHEST_SCORE, LOWEST_SCORE, Band, DominionTables

_BASE_STEP, _SCORES_STEP = "dominion.confidence", "dominion.ability_scores"


class Item(NamedTuple):
    why: str
    points: int
    capped: bool
    """Its points count toward this month's cap."""
    moved: int
    """What the caps, the floor and the ceiling let through."""


class Reading(NamedTuple):
    """The score that set a band."""

    score: int
    taken: Literal["starting", "checked", "closing"]


class Confidence(CourtEntity, tag="dominion.confidence"):
    base: int = Field(ge=LOWEST_SCORE, le=HIGHEST_SCORE)
    score: int = Field(ge=LOWEST_SCORE, le=HIGHEST_SCORE)
    band: str
    """Set by the last check, and in force until the next whatever the score does."""
    set_by: Reading | None = None
    closing: int | None = None
    """What the ruler's last year closed on, for the checks on it that wait for the DM."""
    ceiling: int = HIGHEST_SCORE
    reaction: int = 0
    """Added to the score as the next check reads it, and then forgotten."""
    afield: bool = False
    """The militia has taken the field."""
    items: tuple[Item, ...] = ()
    """All that has moved the score since the last statement, or would have but for a limit."""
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
    return _move(game, domain, score, why, working)


def shift(game: Game, domain: DomainId, points: int, why: str, working: str = "") -> Change:
    """Move the score outside the caps."""
    return _move(game, domain, _shifted(game, domain, points), why, working, points)


def _shifted(world: World, domain: DomainId, points: int) -> int:
    return max(world.get(Confidence, domain).score + points, floor_of(world, domain))


def _move(
    game: Game,
    domain: DomainId,
    score: int,
    why: str,
    working: str,
    points: int | None = None,
    *,
    capped: bool = False,
) -> Change:
    """Every change of the score comes through here, so that a statement's items miss none."""
    old = game.get(Confidence, domain)
    score = max(LOWEST_SCORE, min(score, old.ceiling))
    moved = score - old.score
    item = Item(why, moved if points is None else points, capped, moved)
    if item.points or moved:
        game.put(old.with_(score=score, items=(*old.items, item)))
    return game.record(domain, "confidence", old.score, score, why, working)


def floor_of(world: World, domain: DomainId) -> int:
    """A floor holds only a score that stands on it: the yearly reset can put one beneath."""
    floor = band_of(world, domain).floor
    return floor if world.get(Confidence, domain).score >= floor else LOWEST_SCORE


def adjust(game: Game, domain: DomainId, points: int, why: str, *, capped: bool = True) -> Change:
    """Count one item. It shows at once, as far as the caps on an item and on the month allow."""
    if not capped:
        return shift(game, domain, points, why)
    tables, total = game.tables(DominionTables), game.get(Confidence, domain).month_total
    counted, cap = _capped(points, tables.item_cap), tables.monthly_cap
    allowed = _capped(total + counted, cap) - _capped(total, cap)
    limits = []
    if counted != points:
        limits.append(f"one item counts for at most {tables.item_cap}")
    if allowed != counted:
        sums = f"from {signed(total)} to {signed(total + counted)}"
        limits.append(f"it takes this month's items {sums}, and nothing past {cap} counts")
    working = f"{signed(points)}, but {'; '.join(limits)}" if limits else ""
    return _move(game, domain, _shifted(game, domain, allowed), why, working, counted, capped=True)


def since_the_statement(world: World, domain: DomainId) -> Balance:
    confidence = world.get(Confidence, domain)
    points, moved = Counter[str](), Counter[str]()
    for item in confidence.items:
        points[item.why] += item.points
        moved[item.why] += item.moved
    entries = [
        Entry(why, amount, "" if amount == points[why] else f"{signed(points[why])}, before limits")
        for why, amount in moved.items()
    ]
    return Balance(confidence.score - moved.total(), entries, confidence.score)


def restart_the_cap(game: Game, domain: DomainId) -> None:
    """For a new year or a new ruler. The items stay for the next statement."""
    confidence = game.get(Confidence, domain)
    game.put(confidence.with_(items=tuple(i._replace(capped=False) for i in confidence.items)))


def hear_of_unrest(game: Game, signal: UnrestRose) -> None:
    """Each point is an item of its own, so only the monthly cap limits a great rise."""
    for _ in range(signal.points):
        adjust(game, signal.domain, game.one(DominionSettings).unrest, f"Unrest in {signal.region}")


def hear_of_deed(game: Game, signal: DeedDone) -> None:
    points = getattr(game.one(DominionSettings), signal.deed)
    adjust(game, signal.domain, points, signal.deed.replace("_", " ").capitalize())


def _capped(points: int, cap: int) -> int:
    return max(-cap, min(points, cap))
