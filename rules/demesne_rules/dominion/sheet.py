"""This system's part of the domain sheet."""

from collections.abc import Iterator

from demesne_rules.core.domains import Domain
from demesne_rules.core.reports import Line, Section
from demesne_rules.core.world import World
from demesne_rules.dominion.checks import band_effects
from demesne_rules.dominion.confidence import Confidence, band_of
from demesne_rules.dominion.titles import Lordship


def sheet(view: World, domain: Domain) -> Iterator[Section]:
    lordship = view.get(Lordship, domain.id)
    liege = lordship.overlord
    fealty = "independent" if liege is None else f"sworn to {view.get(Domain, liege).name}"
    confidence = view.get(Confidence, domain.id)
    band = band_of(view, domain.id)
    lines = [
        Line("Title", lordship.title.title(), fealty),
        Line("Confidence", str(confidence.score), f"base {confidence.base}"),
        Line("Band", str(band), "until the next check"),
        *band_effects(band),
    ]
    yield Section("Rule", lines)
