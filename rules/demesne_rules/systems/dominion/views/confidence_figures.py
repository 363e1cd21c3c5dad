"""The figures of confidence, and of the band in force."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.world import World
from demesne_rules.realm.books.figures import RULING, Dial, Figure, Fix, explained, field_dial
from demesne_rules.realm.land.hexes import FAMILY, families_of
from demesne_rules.realm.subjects import Subject
from demesne_rules.systems.dominion.confidence.bands import (
    agents_in,
    band_effects,
    percent,
    set_agents,
)
from demesne_rules.systems.dominion.confidence.score import (
    Confidence,
    band_of,
    set_score,
    since_the_statement,
)
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.dominion.tables import HIGHEST_SCORE, LOWEST_SCORE, DominionTables
from demesne_rules.systems.dominion.views.confidence import effect_lines, what_set_the_band
from demesne_rules.systems.dominion.views.statement import entry_lines


def confidence_figures(world: World, domain: DomainId) -> Iterator[Figure]:
    yield from _score(world, domain)
    yield from _band(world, domain)
    yield Figure(
        "Foreign spies",
        agents_in(world, domain),
        "Agents whom a contented people may unmask at a check.",
        dial=Dial(lambda game, fix: set_agents(game, domain, fix.to), 0, 100),
        minor=True,
        secret=True,
    )


def _score(world: World, domain: DomainId) -> Iterator[Figure]:
    tables, confidence = world.tables(DominionTables), world.get(Confidence, domain)
    caps = f"at most {tables.item_cap} for one item and {tables.monthly_cap} in a month"
    resets = world.one(DominionSettings).yearly_reset
    reset = " Each new year it returns to its base." if resets else ""
    yield Figure(
        "Confidence",
        confidence.score,
        f"It starts at its base, and moves with how you rule: {caps}.{reset}",
        [Line("Base", str(confidence.base))],
        ledger="confidence",
        dial=Dial(
            lambda game, fix: set_score(game, domain, fix.to, RULING, fix.reason),
            LOWEST_SCORE,
            confidence.ceiling,
        ),
    )
    for line in entry_lines(since_the_statement(world, domain).items):
        rule = f"Its effect on the score since the last statement. How you rule counts for {caps}."
        yield explained(line, rule, name=f"Confidence this month: {line.label}")
    yield Figure(
        "Base confidence",
        confidence.base,
        f"{tables.base_confidence} plus the ruler's six ability scores, rolled for each new ruler "
        "unless the DM gives it.",
        dial=field_dial(confidence, "base", LOWEST_SCORE, HIGHEST_SCORE),
    )

    def set_ceiling(game: Game, fix: Fix) -> None:
        game.put(confidence.with_(ceiling=fix.to))
        set_score(game, domain, confidence.score, RULING, fix.reason)

    yield Figure(
        "Highest possible confidence",
        confidence.ceiling,
        "A check in the lowest band holds the score down until the ruler is removed.",
        dial=Dial(set_ceiling, LOWEST_SCORE, HIGHEST_SCORE),
        minor=confidence.ceiling == HIGHEST_SCORE,
    )
    yield Figure(
        "Reaction to the new ruler",
        confidence.reaction,
        f"The people's reaction to a change of ruler is worth {tables.reaction} either way. "
        "It is added to the score for one check.",
        label="At the next check",
        dial=field_dial(confidence, "reaction", -HIGHEST_SCORE, HIGHEST_SCORE),
        minor=not confidence.reaction,
    )


def _band(world: World, domain: DomainId) -> Iterator[Figure]:
    tables, band = world.tables(DominionTables), band_of(world, domain)
    confidence = world.get(Confidence, domain)
    score, set_by = confidence.score, confidence.set_by
    revolt = ", or a revolt" if world.has_rules_for(Subject.UNREST) else ""
    checks_monthly = world.one(DominionSettings).monthly_checks
    monthly = f"; and each month below {tables.trouble}" if checks_monthly else ""
    yield Figure(
        "Band",
        str(band),
        "A check reads your confidence, and the band holds until the next. One is made at the "
        f"year's end, and after a disaster, a skipped holiday or an invasion{revolt}{monthly}.",
        [
            Line("Set by", what_set_the_band(set_by) if set_by else "the last check"),
            Line("Its scores", f"{band.span[0]} to {band.span[1]}"),
            Line(f"Today's {score} falls in", str(tables.bands.at(score))),
        ],
    )
    people = f"{percent(band.militia)} of {families_of(world, domain) * FAMILY:,} people"
    for line in effect_lines(world, band_effects(world, domain)):
        inputs = [Line("Band", str(band))]
        if "militia" in line.label:
            inputs.append(Line("Militia", people))
        rule = "It comes with the band in force, and lasts until a check changes that."
        yield explained(line, rule, inputs, f"Band effect: {line.label}")
