"""Confidence checks, which read the score and set the band in force."""

from dataclasses import replace
from typing import Self

from pydantic import Field

from demesne_rules.engine.audience import DM, REFEREE, DomainId, court
from demesne_rules.engine.calendar import year_of
from demesne_rules.engine.dice import Roll, SecretDice
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Event
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report, Section, Tone
from demesne_rules.engine.words.text import signed
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.approvals import propose
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.land.hexes import hexes_of
from demesne_rules.realm.signals import DisasterStruck, EnemyEntered, RevoltBroke
from demesne_rules.systems.dominion.confidence.bands import (
    band_effects,
    stir_the_country,
    unmask_spies,
)
from demesne_rules.systems.dominion.confidence.score import (
    Confidence,
    Reading,
    adjust,
    band_of,
    clear_items,
    set_band,
    set_score,
    shift,
)
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.dominion.tables import HIGHEST_SCORE, Band, DominionTables
from demesne_rules.systems.dominion.vassals.lordship import address

SLUMP_STEP = "dominion.slump"


class ConfidenceCheck(Event, tag="dominion.confidence-check"):
    """Only its die is rolled beforehand: the score is read on the day that it is approved."""

    policy = "confidence_check"

    domain: DomainId
    heading: str
    year_end: bool = False
    slump: bool = Field(title="A sudden slump of a tenth (on or off)")
    modifier: int = Field(0, ge=-HIGHEST_SCORE, le=HIGHEST_SCORE, title="Added for this check only")
    rolls: tuple[Roll, ...] = ()

    def title(self, world: World) -> str:
        return f"{name_of(world, self.domain)}: {self.heading}" if self.year_end else self.heading

    def story(self, world: World) -> str:
        self._set_band(trial := _rehearsal(world))
        return _mood(trial, self.domain)

    def present(self, world: World) -> Report:
        lines = self._set_band(_rehearsal(world))
        advice = [Line("The score is read again when you approve.")]
        advice += [Line("If you drop it, the band stays and the year still starts afresh.")] * (
            self.year_end and world.one(DominionSettings).yearly_reset
        )
        aside = [Section("For you alone", advice)]
        return Report(self.title(world), self.told(world), lines, aside, self.rolls)

    def amended(self, game: Game) -> Self:
        """The die is shown only while it explains the result."""
        chance = _slump_in_6(game, self.domain)
        rolls = (roll for roll in self.rolls if (roll.total <= chance) == self.slump)
        return self.with_(rolls=tuple(rolls))

    def reroll(self, game: Game) -> "ConfidenceCheck":
        again = roll_check(game, self.domain, self.heading)
        if not again.rolls:
            raise Refusal("A check at this score rolls no die. Edit it to change the result.")
        return again.with_(year_end=self.year_end)

    def approve(self, game: Game) -> None:
        """The check comes before the reset, or a year's conduct would not matter."""
        report = self.make(game)
        game.tell(court(self.domain), replace(report, lines=[*report.lines, *self._reset(game)]))

    def veto(self, game: Game) -> None:
        if lines := self._reset(game):
            title = f"A new year in {name_of(game, self.domain)}"
            game.tell(court(self.domain), Report(title, lines=lines))

    def make(self, game: Game) -> Report:
        old = band_of(game, self.domain)
        report = Report(self.heading, self.words, self._set_band(game), rolls=self.rolls)
        return _conclude(game, self.domain, old, report)

    def _set_band(self, game: Game) -> list[Line]:
        domain, old = self.domain, band_of(game, self.domain)
        lines = _goodwill(game, domain)
        confidence = game.get(Confidence, domain)
        score, extra = confidence.score, confidence.reaction + self.modifier
        parts = {"for the change of ruler": confidence.reaction, "from the DM": self.modifier}
        added = "".join(f", {signed(points)} {why}" for why, points in parts.items() if points)
        lines.append(Line("Score checked", str(score + extra), added and f"{score}{added}"))
        if self.slump:
            slump = shift(
                game,
                domain,
                -(score // 10),
                "A sudden slump",
                "; ".join(["a tenth", *map(str, self.rolls)]),
            )
            lines.append(slump.line("a sudden slump of a tenth"))
        confidence = game.get(Confidence, domain)
        read = confidence.score + extra
        game.put(
            confidence.with_(reaction=0, closing=read if self.year_end else confidence.closing)
        )
        new = set_band(game, domain, Reading(read, "closing" if self.year_end else "checked"))
        return [*lines, _band_line(old, new)]

    def _reset(self, game: Game) -> list[Line]:
        if not self.year_end:
            return []
        clear_items(game, self.domain)
        if not game.one(DominionSettings).yearly_reset:
            return []
        base = game.get(Confidence, self.domain).base
        return [
            set_score(game, self.domain, base, "A new year", "back to its base").line(
                "each year starts afresh"
            )
        ]


def _band_line(old: Band, new: Band) -> Line:
    return Line("Band", str(new) if new == old else f"{old} → {new}")


def _conclude(game: Game, domain: DomainId, old: Band, report: Report) -> Report:
    """What follows any check once its band is set, added to its report."""
    lines = [*report.lines, *unmask_spies(game, domain)]
    rolls = [*report.rolls, *stir_the_country(game, domain)]
    new, effects = band_of(game, domain), list(band_effects(game, domain))
    if new.militia and new != old and game.get(Domain, domain).players:
        news = f"{name_of(game, domain)} is {new.name}"
        game.tell(DM, Report(news, _advice(new), effects))
    tone: Tone = "plain" if new == old else "good" if new.span > old.span else "bad"
    text, lasting = report.text or _mood(game, domain), Section("Until the next check", effects)
    return Report(report.title, text, lines, [lasting], rolls, tone)


def _rehearsal(world: World) -> Game:
    """A copy to throw away, for steps that roll nothing."""
    return Game(world, REFEREE, SecretDice(""), listening=False)


def _mood(world: World, domain: DomainId) -> str:
    mood = band_of(world, domain).mood
    return f"{address(world, domain)}, {mood[0].lower()}{mood[1:]}"


def _advice(band: Band) -> str:
    """What is left to the DM when a domain enters a band that has a militia."""
    if band.income:
        return "/dm militia says whether its militia takes the field."
    return "Its peasants are in open revolution. /dm succession removes the ruler."


def _goodwill(game: Game, domain: DomainId) -> list[Line]:
    band = band_of(game, domain)
    why = f"Goodwill from the {band.name} band"
    return [shift(game, domain, band.next_check, why).line(why.lower())] if band.next_check else []


def _slump_in_6(world: World, domain: DomainId) -> int:
    _goodwill(trial := _rehearsal(world), domain)
    confidence = trial.get(Confidence, domain)
    return world.tables(DominionTables).bands.at(confidence.score + confidence.reaction).slump_in_6


def roll_check(game: Game, domain: DomainId, heading: str) -> ConfidenceCheck:
    chance = _slump_in_6(game, domain)
    rolls = (game.roll("d6", SLUMP_STEP, domain),) if chance else ()
    slump = any(roll.total <= chance for roll in rolls)
    return ConfidenceCheck(domain=domain, heading=heading, slump=slump, rolls=rolls)


def check_now(game: Game, domain: DomainId, cause: str, *, routine: bool = False) -> None:
    """A routine check that leaves all as it was does not list the band's effects again."""
    band = band_of(game, domain)
    title = f"Confidence check in {name_of(game, domain)}: {cause}"
    report = roll_check(game, domain, title).make(game)
    if routine and band_of(game, domain) == band and not report.rolls:
        report = replace(report, sections=())
    game.tell(court(domain), report)


def check_on_disaster(game: Game, signal: DisasterStruck) -> None:
    adjust(game, signal.domain, game.one(DominionSettings).disaster, signal.name)
    check_now(game, signal.domain, signal.name.lower())


def check_on_invasion(game: Game, signal: EnemyEntered) -> None:
    check_now(game, signal.domain, "an enemy is in the land")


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
    lines = [_band_line(old, old)]
    if closing is not None:
        new = set_band(game, domain, Reading(closing, "closing"))
        lines = [Line("Score checked", str(closing), "as last year closed"), _band_line(old, new)]
    title = f"Confidence check in {name_of(game, domain)}: a revolt"
    game.tell(court(domain), _conclude(game, domain, old, Report(title, lines=lines)))


def check_if_troubled(game: Game, domain: DomainId) -> None:
    lowest = min(game.get(Confidence, domain).score, band_of(game, domain).span[0])
    if game.one(DominionSettings).monthly_checks and lowest < game.tables(DominionTables).trouble:
        check_now(game, domain, "a troubled month", routine=True)


def check_the_year(game: Game) -> None:
    title = f"Year-end confidence check for year {year_of(game.week) - 1}"
    for domain in game.all(Domain):
        if hexes_of(game, domain.id):
            confidence = game.get(Confidence, domain.id)
            game.put(confidence.with_(closing=confidence.score))
            propose(game, roll_check(game, domain.id, title).with_(year_end=True))
