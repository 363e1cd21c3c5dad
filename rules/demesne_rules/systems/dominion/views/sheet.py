"""This system's figures, as the domain sheet sets them out."""

from collections.abc import Iterator

from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import listed
from demesne_rules.engine.world import World
from demesne_rules.realm.books.dials import field_dial
from demesne_rules.realm.diplomacy.relations import are_enemies, under_arms
from demesne_rules.realm.domains.domains import Domain, name_of, vassals_of
from demesne_rules.realm.views.figures.figure import OFF_THE_SHEET, Figure, Part
from demesne_rules.systems.dominion.confidence.bands import percent
from demesne_rules.systems.dominion.tables import DominionTables
from demesne_rules.systems.dominion.vassals.lordship import Government, Lordship
from demesne_rules.systems.dominion.views.confidence_figures import (
    background_figures,
    confidence_figures,
    month_figures,
)
from demesne_rules.systems.dominion.views.figures import debt_figures, income_figures, trend_figures
from demesne_rules.systems.dominion.views.government import government_figures


def sheet(world: World, domain: Domain) -> Iterator[Part]:
    own = domain.id
    yield Part(OFF_THE_SHEET, income_figures(world, own))
    yield Part("Rule", [*_standing(world, domain), *government_figures(world, own)])
    yield Part("Arrears", debt_figures(world, own))
    yield Part("The people", [*confidence_figures(world, own), *trend_figures(world, own)])
    yield Part("Confidence this month", month_figures(world, own))
    yield Part(OFF_THE_SHEET, background_figures(world, own))


def _standing(world: World, domain: Domain) -> Iterator[Figure]:
    lordship, government = world.get(Lordship, domain.id), world.get(Government, domain.id)
    tables, liege = world.tables(DominionTables), domain.overlord
    yield Figure(
        "Title",
        lordship.title.shown,
        "The ruler's rank. A liege grants it, and dominions gained can earn a higher one.",
        note="independent" if liege is None else f"sworn to {name_of(world, liege)}",
        beside=lambda: [_gains(lordship)],
    )
    yield Figure("Alignment", government.alignment, "That of the dominion and its people.")
    if liege is not None:
        at_war = are_enemies(world, domain.id, liege)
        kept = "; withheld for each month that opens with the two of you at war" if at_war else ""
        yield Figure(
            "Payment of salt tax",
            government.dues,
            "Your standing choice of how to meet it, for each month's end.",
            label="Salt tax",
            note=f"{percent(tables.salt_tax)} of all income{kept}",
        )
    yield Figure(
        "Duty visits",
        government.duty_visits,
        f"A vassal owes their liege {tables.duty_visits} visits a year, counted from fall.",
        reads=f"{government.duty_visits} of {tables.duty_visits}",
        note="this year",
        dial=field_dial(government, "duty_visits", 0, 100),
        on_sheet=liege is not None,
        minor=liege is None,
    )
    if vassals := vassals_of(world, domain.id):
        names = listed(name_of(world, vassal) for vassal in vassals)
        yield Figure("Vassals", names, "Those who are sworn to you, and owe you salt tax.")
    if under_arms(world, domain.id):
        rule = "While you are at war your troops draw wartime wages."
        yield Figure("Footing", "at war", rule, label="At war", reads="", note="until /stand-down")


def _gains(lordship: Lordship) -> Figure:
    return Figure(
        "Gains that have earned a title",
        lordship.gains_spent,
        "A dominion that you gain counts toward one new title, and never toward a second.",
        [Line("Gained in all", str(len(lordship.gains)))],
        dial=field_dial(lordship, "gains_spent", 0, len(lordship.gains)),
        minor=True,
    )
