"""Confidence checks, which read the score and set the band in force."""

from dataclasses import replace
from typing import Self

from pydantic import Field

from demesne_rules.engine.audience import DM, DomainId, court
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.matters import Event
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.sandbox import Sandbox
from demesne_rules.engine.words.text import signed
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.approvals import propose
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.land.hexes import hexes_of
from demesne_rules.realm.signals import DisasterStruck, EnemyEntered, MarriageBroken, RevoltBroke
from demesne_rules.systems.dominion.confidence.bands import (
    BandEffects,
    band_effects,
    take_sides,
    unmask_spies,
)
from demesne_rules.systems.dominion.confidence.score import (
    Confidence,
    Reading,
    adjust,
    band_of,
    restart_the_cap,
    set_band,
    set_score,
    shift,
)
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.dominion.tables import HIGHEST_SCORE, Band, DominionTables
from demesne_rules.systems.dominion.vassals.lordship import address

SLUMP_STEP = "dominion.slump"


class ConfidenceChecked(DomainFact):
    heading: str
    old: Band
    new: Band
    score: int | None = None
    """As read, before any slump and the two modifiers. None if the ruler has none to be read."""
    closing: bool = False
    """The score is the one that last year closed on, and not the day's."""
    reaction: int = 0
    modifier: int = 0
    blow: Change | None = None
    """What the disaster that called for the check has cost."""
    goodwill: Change | None = None
    slump: Change | None = None
    reset: Change | None = None
    spies_found: int = 0
    effects: BandEffects | None = None
    words: str = ""
    """The DM's own."""


class ScoreReset(DomainFact):
    """At a year's turn whose check the DM has dropped."""


class MilitiaFormed(DomainFact):
    """For the DM."""

    effects: BandEffects


class MarriageMourned(DomainFact):
    pass


class ConfidenceCheck(Event, tag="dominion.confidence-check"):
    """Only its die is rolled beforehand. It reads the day's score, or the year's closing one."""

    policy = "confidence_check"

    domain: DomainId
    heading: str
    year_end: bool = False
    slump: bool = Field(title="A sudden slump of a tenth (on or off)")
    modifier: int = Field(0, ge=-HIGHEST_SCORE, le=HIGHEST_SCORE, title="Added for this check only")
    rolls: tuple[Roll, ...] = ()

    def befalls(self) -> DomainId:
        return self.domain

    def title(self, world: World) -> str:
        return f"{name_of(world, self.domain)}: {self.heading}" if self.year_end else self.heading

    def story(self, world: World) -> str:
        return mood(world, self.domain, self.foreseen(world).new)

    def foreseen(self, world: World) -> ConfidenceChecked:
        """What it would read if it were approved now."""
        return self._set_band(Sandbox(world))

    def amended(self, game: Game) -> Self:
        """The die is shown only while it explains the result."""
        chance = _slump_in_6(game, self.domain, self.year_end)
        rolls = (roll for roll in self.rolls if (roll.total <= chance) == self.slump)
        return self.with_(rolls=tuple(rolls))

    def reroll(self, game: Game) -> "ConfidenceCheck":
        again = roll_check(game, self.domain, self.heading, year_end=self.year_end)
        if not again.rolls:
            raise Refusal("A check at this score rolls no die. Edit it to change the result.")
        return again

    def approve(self, game: Game) -> None:
        """The check comes before the reset, or a year's conduct would not matter."""
        fresh = self._fresh_score(game)
        checked = self.make(game)
        if fresh is not None:
            reset = _reset(game, self.domain, fresh)
            checked = replace(checked, reset=reset, changes=[*checked.changes, reset])
        game.tell(court(self.domain), checked)

    def veto(self, game: Game) -> None:
        if (fresh := self._fresh_score(game)) is not None:
            reset = _reset(game, self.domain, fresh)
            game.tell(court(self.domain), ScoreReset(self.domain, changes=[reset]))

    def make(self, game: Game) -> ConfidenceChecked:
        return _conclude(game, self._set_band(game))

    def _set_band(self, game: Game) -> ConfidenceChecked:
        domain, old = self.domain, band_of(game, self.domain)
        unread = ConfidenceChecked(domain, self.title(game), old, old, words=self.words)
        if (score := _score_read(game, domain, self.year_end)) is None:
            return unread
        late = score != _score_read(game, domain, year_end=False)
        goodwill = slump = None
        if old.next_check:
            goodwill = shift(game, domain, old.next_check, f"Goodwill from the {old.name} band")
        if self.slump:
            working = "; ".join(["a tenth", *map(str, self.rolls)])
            slump = shift(game, domain, -(score // 10), "A sudden slump", working)
        confidence = game.get(Confidence, domain)
        read = score + confidence.reaction + self.modifier + (slump.amount if slump else 0)
        closing = read if self.year_end else confidence.closing
        game.put(confidence.with_(reaction=0, closing=closing))
        return replace(
            unread,
            new=set_band(game, domain, Reading(read, "closing" if self.year_end else "checked")),
            score=score,
            closing=late,
            reaction=confidence.reaction,
            modifier=self.modifier,
            goodwill=goodwill,
            slump=slump,
            changes=[change for change in (goodwill, slump) if change],
            rolls=self.rolls,
        )

    def _fresh_score(self, world: World) -> int | None:
        """The base, with what the new year has done to the score while this waited."""
        confidence = world.get(Confidence, self.domain)
        resets = self.year_end and world.one(DominionSettings).yearly_reset
        if not resets or confidence.closing is None:
            return None
        return confidence.base + confidence.score - confidence.closing


def _reset(game: Game, domain: DomainId, score: int) -> Change:
    since = score - game.get(Confidence, domain).base
    kept = f", and {signed(since)} since the year began" if since else ""
    return set_score(game, domain, score, "A new year", f"back to its base{kept}")


def _conclude(game: Game, checked: ConfidenceChecked) -> ConfidenceChecked:
    """What follows any check once its band is set."""
    domain, new = checked.domain, checked.new
    spies, rolls = unmask_spies(game, domain), [*checked.rolls, *take_sides(game, domain)]
    effects = band_effects(game, domain)
    if new.militia and new != checked.old and game.get(Domain, domain).players:
        game.tell(DM, MilitiaFormed(domain, effects))
    return replace(checked, spies_found=spies, effects=effects, rolls=rolls)


def mood(world: World, domain: DomainId, band: Band) -> str:
    return f"{address(world, domain)}, {band.mood[0].lower()}{band.mood[1:]}"


def _score_read(world: World, domain: DomainId, year_end: bool) -> int | None:
    """With the band's goodwill. A ruler who has come since the year closed has no closing score."""
    confidence = world.get(Confidence, domain)
    score = confidence.closing if year_end else confidence.score
    if score is None:
        return None
    return min(score + band_of(world, domain).next_check, confidence.ceiling)


def _slump_in_6(world: World, domain: DomainId, year_end: bool) -> int:
    if (score := _score_read(world, domain, year_end)) is None:
        return 0
    reaction = world.get(Confidence, domain).reaction
    return world.tables(DominionTables).bands.at(score + reaction).slump_in_6


def roll_check(
    game: Game, domain: DomainId, heading: str, *, year_end: bool = False
) -> ConfidenceCheck:
    chance = _slump_in_6(game, domain, year_end)
    rolls = (game.roll("d6", SLUMP_STEP, domain),) if chance else ()
    slump = any(roll.total <= chance for roll in rolls)
    return ConfidenceCheck(
        domain=domain, heading=heading, year_end=year_end, slump=slump, rolls=rolls
    )


def _heading(world: World, domain: DomainId, cause: str) -> str:
    return f"Confidence check in {name_of(world, domain)}: {cause}"


def check_now(game: Game, domain: DomainId, cause: str, *, routine: bool = False) -> None:
    """A routine check that leaves all as it was does not list the band's effects again."""
    checked = roll_check(game, domain, _heading(game, domain, cause)).make(game)
    if routine and checked.new == checked.old and not checked.rolls:
        checked = replace(checked, effects=None)
    game.tell(court(domain), checked)


def check_on_broken_marriage(game: Game, signal: MarriageBroken) -> None:
    domain, points = signal.breaker, game.tables(DominionTables).marriage_broken
    change = adjust(game, domain, -points, "A marriage broken")
    game.tell(court(domain), MarriageMourned(domain, changes=[change]))
    check_now(game, domain, "a marriage was broken")


def check_on_disaster(game: Game, signal: DisasterStruck) -> None:
    domain = signal.domain
    blow = adjust(game, domain, game.one(DominionSettings).disaster, signal.name)
    checked = roll_check(game, domain, _heading(game, domain, signal.name.lower())).make(game)
    game.tell(court(domain), replace(checked, blow=blow, changes=[blow, *checked.changes]))


def check_on_invasion(game: Game, signal: EnemyEntered) -> None:
    cause = "an enemy is in the land" if signal.at_war else "foreign troops are in the land"
    check_now(game, signal.domain, cause)


def check_on_revolt(game: Game, signal: RevoltBroke) -> None:
    if signal.of_the_fall:
        _check_the_closing_score(game, signal.domain)
    else:
        check_now(game, signal.domain, "a revolt")


def _check_the_closing_score(game: Game, domain: DomainId) -> None:
    """It repeats the year's reading, with no second slump or goodwill, so a wait changes no score.

    A ruler who has come since has no closing score, and keeps the band that they have.
    """
    old, closing = band_of(game, domain), game.get(Confidence, domain).closing
    new = old if closing is None else set_band(game, domain, Reading(closing, "closing"))
    heading = _heading(game, domain, "a revolt")
    checked = ConfidenceChecked(domain, heading, old, new, closing, closing=True)
    game.tell(court(domain), _conclude(game, checked))


def check_if_troubled(game: Game, domain: DomainId) -> None:
    lowest = min(game.get(Confidence, domain).score, band_of(game, domain).span[0])
    if game.one(DominionSettings).monthly_checks and lowest < game.tables(DominionTables).trouble:
        check_now(game, domain, "a troubled month", routine=True)


def check_the_year(game: Game) -> None:
    title = f"Year-end confidence check for {game.calendar.year_name(game.week - 1)}"
    for domain in game.all(Domain):
        if hexes_of(game, domain.id):
            confidence = game.get(Confidence, domain.id)
            game.put(confidence.with_(closing=confidence.score))
            restart_the_cap(game, domain.id)
            propose(game, roll_check(game, domain.id, title, year_end=True))
