"""Confidence checks, which read the score and set the band in force."""

from collections.abc import Iterator
from dataclasses import replace

from demesne_rules.core.audience import DomainId, court
from demesne_rules.core.calendar import year_of
from demesne_rules.core.domains import Domain
from demesne_rules.core.game import Game
from demesne_rules.core.reports import Line, Report, Section, Tone
from demesne_rules.dominion.confidence import Confidence, band_of, clear_items, set_score, shift
from demesne_rules.dominion.income import percent
from demesne_rules.dominion.settings import DominionSettings
from demesne_rules.dominion.tables import HIGHEST_SCORE, LOWEST_SCORE, Band, DominionTables

_TROUBLE = 200
"""Below this score the people are checked every month."""


def check(game: Game, domain: DomainId, title: str) -> Report:
    bands = game.tables(DominionTables).bands
    old = band_of(game, domain)
    lines, rolls = [], []
    if old.next_check:
        why = f"goodwill from the {old.name} band"
        lines.append(shift(game, domain, old.next_check, why.capitalize()).line(why))
    score = game.get(Confidence, domain).score
    lines.append(Line("Score checked", str(score)))
    if chance := bands.at(score).slump_in_6:
        rolls.append(game.roll("d6", "dominion.slump", domain))
        if rolls[0].total <= chance:
            slump = shift(game, domain, -(score // 10), "A sudden slump")
            lines.append(slump.line("a sudden slump of a tenth"))
    confidence = game.get(Confidence, domain)
    new = bands.at(confidence.score)
    game.put(confidence.with_(band=new.id, ceiling=min(confidence.ceiling, new.ceiling)))
    lines.append(Line("Band", str(new) if new == old else f"{old} → {new}"))
    tone: Tone = "plain" if new == old else "good" if new.span > old.span else "bad"
    effects = Section("Until the next check", list(band_effects(new)))
    return Report(title, new.mood, lines, [effects], rolls, tone)


def band_effects(band: Band) -> Iterator[Line]:
    if band.income != 1:
        afield = "" if band.afield is None else f"{percent(band.afield)} during a revolt"
        yield Line("Standard and resource income", percent(band.income), afield)
    if band.tax != 1:
        yield Line("Tax", percent(band.tax))
    if band.monthly_loss:
        yield Line("Confidence", f"−{band.monthly_loss} a month", f"while below {_TROUBLE}")
    if band.floor > LOWEST_SCORE:
        yield Line(
            "Confidence", f"never below {band.floor}", f"+{band.next_check} at the next check"
        )
    if band.ceiling < HIGHEST_SCORE:
        yield Line("Confidence", f"at most {band.ceiling}", "until the ruler is removed")


def close_month(game: Game, domain: DomainId) -> list[Line]:
    """The band's monthly loss, after which the month's items are done with."""
    clear_items(game, domain)
    band = band_of(game, domain)
    if not band.monthly_loss or game.get(Confidence, domain).score >= _TROUBLE:
        return []
    why = f"another {band.name} month"
    return [shift(game, domain, -band.monthly_loss, why.capitalize()).line(why)]


def check_if_troubled(game: Game, domain: Domain) -> None:
    if min(game.get(Confidence, domain.id).score, band_of(game, domain.id).span[0]) < _TROUBLE:
        game.tell(court(domain.id), check(game, domain.id, f"Confidence check in {domain.name}"))


def check_the_year(game: Game) -> None:
    """The check comes before the reset: the other way round, a year's conduct would not matter."""
    title = f"Year-end confidence check for year {year_of(game.week) - 1}"
    for domain in game.all(Domain):
        report = check(game, domain.id, title)
        clear_items(game, domain.id)
        if game.one(DominionSettings).yearly_reset:
            base = game.get(Confidence, domain.id).base
            reset = set_score(game, domain.id, base, "A new year").line("each year starts afresh")
            report = replace(report, lines=[*report.lines, reset])
        game.tell(court(domain.id), report)
