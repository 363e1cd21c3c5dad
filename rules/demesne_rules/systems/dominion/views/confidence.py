"""Confidence checks, and what the band in force does."""

from collections.abc import Iterator

from demesne_rules.engine.ledger import net_lines
from demesne_rules.engine.words.reports import Line, Report, Section, Tone
from demesne_rules.engine.words.text import counted, signed
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.candidates import Group
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.views.figures.figure import Figure, lines_of
from demesne_rules.systems.dominion.confidence.bands import BandEffects, percent
from demesne_rules.systems.dominion.confidence.checks import (
    ConfidenceCheck,
    ConfidenceChecked,
    MarriageMourned,
    MilitiaFormed,
    ScoreReset,
    mood,
)
from demesne_rules.systems.dominion.confidence.militia import MilitiaSet
from demesne_rules.systems.dominion.confidence.score import Reading, band_of
from demesne_rules.systems.dominion.confidence.shrines import ShrinesBlessed
from demesne_rules.systems.dominion.dm.refereeing import ConfidenceJudged
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.dominion.tables import HIGHEST_SCORE, LOWEST_SCORE, DominionTables

words = Wording()


def what_set_the_band(reading: Reading) -> str:
    return {
        "starting": f"the ruler's starting score of {reading.score}",
        "checked": f"a score of {reading.score} at the last check",
        "closing": f"last year's closing score of {reading.score}",
    }[reading.taken]


def briefing(view: World, domain: Domain, group: Group | None) -> Iterator[Line]:
    """The score can look well while the band in force is cutting the income."""
    if group in (None, Group.REALM) and (band := band_of(view, domain.id)).income < 1:
        yield Line("Band", str(band), "it cuts your income until a check changes it")


def effect_lines(view: World, effects: BandEffects) -> list[Line]:
    return lines_of(effect_figures(view, effects))


def effect_figures(view: World, effects: BandEffects) -> Iterator[Figure]:
    band, afield = effects.band, effects.afield
    rule = f"It comes with band {band}, and lasts until a check changes the band."

    def effect(label: str, value: str, note: str = "", *inputs: Line) -> Figure:
        return Figure(f"Band effect: {label}", value, rule, inputs, label=label, note=note)

    if not band.income:
        yield effect("Income", "none", "unless you /collect it by force")
    elif band.income != 1:
        factor = band.afield if afield and band.afield is not None else band.income
        yield effect("Standard and resource income", f"{percent(factor)} of normal")
        yield effect("Tax income", f"{percent(band.tax)} of normal" if band.tax else "none")
    if band.spy_found:
        yield effect("Chance to unmask each spy at a check", f"{band.spy_found}%")
    if band.disaster_averted:
        yield effect("Chance that a disaster is averted", f"{band.disaster_averted}%")
    if band.militia:
        state = "in the field" if afield else "not yet in the field"
        if afield and view.has_rules_for(Subject.UNREST):
            state += ", counting any rebels"
        share = Line("Of the people", percent(band.militia))
        yield effect("Peasant militia", f"{effects.militia:,}", state, share)
    if band.lawless:
        yield effect("Roads", "held by bandits", "no foreign guest will come to a tournament")
    for clan in effects.clans:
        calm = "staying out of it unless provoked" if band.militia else "at peace"
        side = "aiding the rebels" if clan.aids_rebels else "hostile" if band.clans_aid else calm
        yield effect(clan.name, side)
    if band.monthly_loss:
        trouble = view.tables(DominionTables).trouble
        yield effect("Confidence lost", f"{band.monthly_loss} a month", f"while below {trouble}")
    if effects.floor > LOWEST_SCORE:
        yield effect("Lowest confidence", str(effects.floor))
    if band.next_check:
        yield effect("At the next check", f"+{band.next_check}")
    if effects.ceiling < HIGHEST_SCORE:
        yield effect("Highest confidence", str(effects.ceiling), "until the ruler is removed")


def _reading(fact: ConfidenceChecked) -> Iterator[Line]:
    if fact.blow:
        yield fact.blow.line("; ".join(filter(None, (fact.blow.why.lower(), fact.blow.working))))
    if fact.goodwill:
        yield fact.goodwill.line(fact.goodwill.why.lower())
    if fact.score is not None:
        notes = ["as last year closed"] if fact.closing else []
        parts = {"for the change of ruler": fact.reaction, "from the DM": fact.modifier}
        if added := [f"{signed(points)} {why}" for why, points in parts.items() if points]:
            notes = [" ".join([str(fact.score), *notes]), *added]
        yield Line("Score checked", str(fact.score + sum(parts.values())), ", ".join(notes))
    if fact.slump:
        yield fact.slump.line("a sudden slump of a tenth")
    yield _band(fact)


def _band(fact: ConfidenceChecked) -> Line:
    return Line("Band", str(fact.new) if fact.new == fact.old else f"{fact.old} → {fact.new}")


@words
def _confidence_check(question: ConfidenceCheck, reader: Reader) -> Report:
    view = reader.view
    if not question.year_end:
        advice = [Line("The score is read again when you approve.")]
    else:
        advice = [Line("It reads the score that the year closed on, whenever you approve.")]
        if view.one(DominionSettings).yearly_reset:
            advice.append(Line("If you drop it, the band stays and the year still starts afresh."))
    lines, aside = list(_reading(question.foreseen(view))), Section("For you alone", advice)
    return Report(question.title(view), question.told(view), lines, [aside], question.rolls)


@words
def _confidence_checked(fact: ConfidenceChecked, reader: Reader) -> Report:
    lines, sections = list(_reading(fact)), []
    if fact.spies_found:
        spies = counted(fact.spies_found, "spy")
        lines.append(Line("Unmasked", spies, "named to you in secret by loyal folk"))
    if fact.reset:
        lines.append(fact.reset.line(f"each year starts afresh: {fact.reset.working}"))
    if fact.effects:
        sections.append(Section("Until the next check", effect_lines(reader.view, fact.effects)))
    old, new = fact.old, fact.new
    tone: Tone = "plain" if new == old else "good" if new.span > old.span else "bad"
    text = fact.words or reader.aside([mood(reader.view, fact.domain, new)])
    result = " · ".join(line.plain for line in (_band(fact), *net_lines(fact.changes)))
    return Report(fact.heading, text, lines, sections, fact.rolls, tone, result=result)


@words
def _score_reset(fact: ScoreReset, reader: Reader) -> Report:
    lines = [change.line(f"each year starts afresh: {change.working}") for change in fact.changes]
    return Report(f"A new year in {name_of(reader.view, fact.domain)}", lines=lines)


@words
def _militia_formed(fact: MilitiaFormed, reader: Reader) -> Report:
    band = fact.effects.band
    if band.income:
        advice = "/dm militia says whether its militia takes the field."
    else:
        advice = "Its peasants are in open revolution. /dm succession removes the ruler."
    title = f"{name_of(reader.view, fact.domain)} is {band.name}"
    return Report(title, advice, effect_lines(reader.view, fact.effects))


@words
def _militia_set(fact: MilitiaSet, reader: Reader) -> Report:
    name = name_of(reader.view, fact.domain)
    title = f"The militia of {name} {'takes' if fact.afield else 'leaves'} the field"
    return Report(title, "Income follows from next month.", effect_lines(reader.view, fact.effects))


@words
def _confidence_judged(fact: ConfidenceJudged, reader: Reader) -> Report:
    (change,) = fact.changes
    limited = "" if change.amount == fact.points else f"{signed(fact.points)}, before limits"
    return Report(fact.reason, lines=[change.line(limited)])


@words
def _marriage_mourned(fact: MarriageMourned, reader: Reader) -> Report:
    text = "Your people danced at that wedding, and wonder what else your word is worth."
    return Report("A broken marriage", text, net_lines(fact.changes), tone="bad")


@words
def _shrines_blessed(fact: ShrinesBlessed, reader: Reader) -> Report:
    title = "New year's prayers" if fact.new_year else "A shrine is dedicated"
    lines = list(net_lines(fact.changes)) or [Line("Confidence", "can rise no further for now")]
    return Report(
        title, reader.aside(["Your name is remembered at the altar."]), lines, tone="good"
    )
