"""The /rules pages on settling and tribute."""

from collections.abc import Iterator

from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.world import World
from demesne_rules.realm.land.country import Country
from demesne_rules.realm.land.settling import can_be_settled
from demesne_rules.realm.views.rulebook import Page


def money_pages(world: World) -> Iterator[Page]:
    if can_be_settled(world):
        settlers = world.tables(Country).settlers
        yield Page(
            "Settling",
            "/settle claims a cleared, unclaimed region beside your land, once it is approved.",
            [
                Line("Families", f"{settlers.least:,} to {settlers.most:,}", "of your own"),
                Line("For each", gp(settlers.price)),
            ],
        )
    yield Page(
        "Tribute",
        "A pact, a peace or /tribute propose can carry a sum paid at sealing, and tribute for a "
        "number of months. Tribute is paid after wages, and what cannot be paid stays owed. "
        "It ends with its pact, with war, or by /tribute stop.",
    )
