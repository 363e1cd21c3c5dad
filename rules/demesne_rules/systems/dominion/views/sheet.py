"""This system's part of the domain sheet."""

from collections.abc import Iterator

from demesne_rules.engine.words.reports import Line, Section
from demesne_rules.engine.words.text import counted, listed, signed
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import under_arms
from demesne_rules.realm.domains.domains import Domain, name_of, vassals_of
from demesne_rules.systems.dominion.confidence.bands import band_effects, percent
from demesne_rules.systems.dominion.confidence.score import (
    Confidence,
    band_of,
    since_the_statement,
)
from demesne_rules.systems.dominion.economy.arrears import debts_of
from demesne_rules.systems.dominion.economy.income import trends_of
from demesne_rules.systems.dominion.tables import DominionTables
from demesne_rules.systems.dominion.vassals.lordship import Government, Lordship
from demesne_rules.systems.dominion.views.confidence import effect_lines, what_set_the_band
from demesne_rules.systems.dominion.views.government import government_lines
from demesne_rules.systems.dominion.views.statement import arrears_lines, entry_lines


def sheet(view: World, domain: Domain) -> Iterator[Section]:
    yield Section("Rule", [*_standing(view, domain), *government_lines(view, domain.id)])
    yield Section("Arrears", list(arrears_lines(view, domain.id, debts_of(view, domain.id))))
    confidence = view.get(Confidence, domain.id)
    lines = [
        Line("Confidence", str(confidence.score), f"base {confidence.base}"),
        _band(view, confidence),
        *effect_lines(view, band_effects(view, domain.id)),
    ]
    if confidence.reaction:
        lines.append(
            Line("At the next check", signed(confidence.reaction), "for the change of ruler")
        )
    trends = trends_of(view, domain.id)
    if trends.boom_months:
        lines.append(Line("Growth", "doubled", f"for {counted(trends.boom_months, 'more month')}"))
    lines += [
        Line(f"Income from {s.resource}", f"{signed(s.percent)}%", "next month")
        for s in trends.swings
    ]
    yield Section("The people", lines)
    yield Section("Confidence this month", entry_lines(since_the_statement(view, domain.id).items))


def _band(view: World, confidence: Confidence) -> Line:
    band, reading = band_of(view, confidence.domain), confidence.set_by
    cause = f"set by {what_set_the_band(reading)}" if reading else "set at the last check"
    why = f"{cause}; it holds until the next check"
    if (todays := view.tables(DominionTables).bands.at(confidence.score)) != band:
        why += f", though {confidence.score} falls in {todays}"
    return Line("Band", str(band), why)


def _standing(view: World, domain: Domain) -> Iterator[Line]:
    lordship, government = view.get(Lordship, domain.id), view.get(Government, domain.id)
    liege = domain.overlord
    fealty = "independent" if liege is None else f"sworn to {name_of(view, liege)}"
    yield Line("Title", lordship.title.shown, fealty)
    yield Line("Alignment", government.alignment)
    if liege is not None:
        tables = view.tables(DominionTables)
        yield Line("Salt tax", government.dues, f"{percent(tables.salt_tax)} of all income")
        yield Line("Duty visits", f"{government.duty_visits} of {tables.duty_visits}", "this year")
    if vassals := vassals_of(view, domain.id):
        yield Line("Vassals", listed(name_of(view, vassal) for vassal in vassals))
    if under_arms(view, domain.id):
        yield Line("At war", working="until /stand-down")
