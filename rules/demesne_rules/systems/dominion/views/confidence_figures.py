"""The figures of confidence, and of the band in force."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import signed
from demesne_rules.engine.world import World
from demesne_rules.realm.books.dials import RULING, Dial, Fix, field_dial
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.views.figures.figure import Figure
from demesne_rules.systems.dominion.confidence.bands import (
    agents_in,
    band_effects,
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
from demesne_rules.systems.dominion.views.confidence import (
    effect_figures,
    what_set_the_band,
)


def confidence_figures(world: World, domain: DomainId) -> Iterator[Figure]:
    tables, confidence = world.tables(DominionTables), world.get(Confidence, domain)
    resets = world.one(DominionSettings).yearly_reset
    reset = " Each new year it returns to its base." if resets else ""
    yield Figure(
        "Confidence",
        confidence.score,
        f"It starts at its base, and moves with how you rule: {_caps(tables)}.{reset}",
        note=f"base {confidence.base}",
        ledger="confidence",
        dial=Dial(
            lambda game, fix: set_score(game, domain, fix.to, RULING, fix.reason),
            LOWEST_SCORE,
            confidence.ceiling,
        ),
    )
    yield _band(world, confidence)
    yield from effect_figures(world, band_effects(world, domain))
    yield Figure(
        "Reaction to the new ruler",
        confidence.reaction,
        f"The people's reaction to a change of ruler is worth {tables.reaction} either way. "
        "It is added to the score for one check.",
        label="At the next check",
        reads=signed(confidence.reaction),
        note="for the change of ruler",
        dial=field_dial(confidence, "reaction", -HIGHEST_SCORE, HIGHEST_SCORE),
        on_sheet=confidence.reaction != 0,
        minor=not confidence.reaction,
    )


def _caps(tables: DominionTables) -> str:
    return f"at most {tables.item_cap} for one item and {tables.monthly_cap} in a month"


def month_figures(world: World, domain: DomainId) -> Iterator[Figure]:
    caps = _caps(world.tables(DominionTables))
    rule = f"Its effect on the score since the last statement. How you rule counts for {caps}."
    for why, amount, working in since_the_statement(world, domain).items:
        yield Figure(f"Confidence this month: {why}", signed(amount), rule, label=why, note=working)


def background_figures(world: World, domain: DomainId) -> Iterator[Figure]:
    tables, confidence = world.tables(DominionTables), world.get(Confidence, domain)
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
        "Foreign spies",
        agents_in(world, domain),
        "Agents whom a contented people may unmask at a check.",
        dial=Dial(lambda game, fix: set_agents(game, domain, fix.to), 0, 100),
        minor=True,
        secret=True,
    )


def _band(world: World, confidence: Confidence) -> Figure:
    tables, band = world.tables(DominionTables), band_of(world, confidence.domain)
    score, reading = confidence.score, confidence.set_by
    cause = f"set by {what_set_the_band(reading)}" if reading else "set at the last check"
    note = f"{cause}; it holds until the next check"
    if (todays := tables.bands.at(score)) != band:
        note += f", though {score} falls in {todays}"
    revolt = ", or a revolt" if world.has_rules_for(Subject.UNREST) else ""
    checks_monthly = world.one(DominionSettings).monthly_checks
    monthly = f"; and each month below {tables.trouble}" if checks_monthly else ""
    return Figure(
        "Band",
        str(band),
        "A check reads your confidence, and the band holds until the next. One is made at the "
        f"year's end, and after a disaster, a skipped holiday or an invasion{revolt}{monthly}.",
        [Line("Its scores", f"{band.span[0]} to {band.span[1]}")],
        note=note,
    )
