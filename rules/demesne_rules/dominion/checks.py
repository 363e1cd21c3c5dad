"""Confidence checks, which read the score and set the band in force."""

from dataclasses import replace

from demesne_rules.core.audience import DM, DomainId, court
from demesne_rules.core.calendar import year_of
from demesne_rules.core.domains import Domain, name_of
from demesne_rules.core.game import Game
from demesne_rules.core.land import hexes_of
from demesne_rules.core.reports import Line, Report, Section, Tone
from demesne_rules.core.signals import DisasterStruck, EnemyEntered
from demesne_rules.core.text import signed
from demesne_rules.dominion.bands import band_effects, stir_the_country, unmask_spies
from demesne_rules.dominion.confidence import (
    Confidence,
    adjust,
    band_of,
    clear_items,
    set_score,
    shift,
)
from demesne_rules.dominion.lordship import address
from demesne_rules.dominion.settings import DominionSettings
from demesne_rules.dominion.tables import DominionTables


def check(game: Game, domain: DomainId, title: str) -> Report:
    bands = game.tables(DominionTables).bands
    old = band_of(game, domain)
    lines, rolls = [], []
    if old.next_check:
        why = f"Goodwill from the {old.name} band"
        lines.append(shift(game, domain, old.next_check, why).line(why.lower()))
    confidence = game.get(Confidence, domain)
    score, reaction = confidence.score, confidence.reaction
    working = f"{score}, {signed(reaction)} for the change of ruler" if reaction else ""
    lines.append(Line("Score checked", str(score + reaction), working))
    if chance := bands.at(score + reaction).slump_in_6:
        rolls.append(game.roll("d6", "dominion.slump", domain))
        if rolls[0].total <= chance:
            slump = shift(game, domain, -(score // 10), "A sudden slump")
            lines.append(slump.line("a sudden slump of a tenth"))
    confidence = game.get(Confidence, domain)
    new = bands.at(min(confidence.score + reaction, confidence.ceiling))
    game.put(
        confidence.with_(band=new.id, ceiling=min(confidence.ceiling, new.ceiling), reaction=0)
    )
    lines.append(Line("Band", str(new) if new == old else f"{old} → {new}"))
    lines += unmask_spies(game, domain)
    rolls += stir_the_country(game, domain)
    effects = list(band_effects(game, domain))
    if new.militia and new != old and game.get(Domain, domain).players:
        news = f"{name_of(game, domain)} is {new.name}"
        game.tell(
            DM, Report(news, "/dm militia says whether its militia takes the field.", effects)
        )
    tone: Tone = "plain" if new == old else "good" if new.span > old.span else "bad"
    text = f"{address(game, domain)}, {new.mood[0].lower()}{new.mood[1:]}"
    return Report(title, text, lines, [Section("Until the next check", effects)], rolls, tone)


def check_now(game: Game, domain: DomainId, cause: str) -> None:
    title = f"Confidence check in {name_of(game, domain)}: {cause}"
    game.tell(court(domain), check(game, domain, title))


def check_on_disaster(game: Game, signal: DisasterStruck) -> None:
    adjust(game, signal.domain, game.one(DominionSettings).disaster, signal.name)
    check_now(game, signal.domain, signal.name.lower())


def check_on_invasion(game: Game, signal: EnemyEntered) -> None:
    check_now(game, signal.domain, "an enemy is in the land")


def check_if_troubled(game: Game, domain: DomainId) -> None:
    lowest = min(game.get(Confidence, domain).score, band_of(game, domain).span[0])
    if game.one(DominionSettings).monthly_checks and lowest < game.tables(DominionTables).trouble:
        check_now(game, domain, "a troubled month")


def check_the_year(game: Game) -> None:
    """The check comes before the reset: the other way round, a year's conduct would not matter."""
    title = f"Year-end confidence check for year {year_of(game.week) - 1}"
    for domain in game.all(Domain):
        if not hexes_of(game, domain.id):
            continue
        report = check(game, domain.id, title)
        clear_items(game, domain.id)
        if game.one(DominionSettings).yearly_reset:
            base = game.get(Confidence, domain.id).base
            reset = set_score(game, domain.id, base, "A new year").line("each year starts afresh")
            report = replace(report, lines=[*report.lines, reset])
        game.tell(court(domain.id), report)
