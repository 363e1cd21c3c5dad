"""What a court can foresee of its forts: the odds of their Hazard Dice, and what these cost."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Section
from demesne_rules.engine.world import World
from demesne_rules.realm.books.odds import percent
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.views.figures.figure import lines_of
from demesne_rules.systems.holdings.forts.forts import Holding
from demesne_rules.systems.holdings.forts.garrisons import penalty_of
from demesne_rules.systems.holdings.forts.maintenance import hazard_chances
from demesne_rules.systems.holdings.views.building import under_way
from demesne_rules.systems.holdings.views.figures.fort_figures import monthly_cost, rolling_forts


def prospects(view: World, domain: Domain) -> Iterator[Section]:
    lines = []
    for fort in rolling_forts(view, domain.id):
        chances = hazard_chances(view, penalty_of(view, fort))
        threat, crisis = percent(chances["threat"]), percent(chances["expiration"])
        cost = f"maintenance averages {gp(monthly_cost(view, fort))} a month"
        lines.append(Line(fort.name, f"threat {threat}, crisis {crisis}", cost))
    yield Section("Forts, each Span", lines)
    yield Section("Building", lines_of(under_way(view, domain)))


def average_upkeep(view: World, domain: DomainId) -> dict[str, int]:
    """What a month's Exhaustion takes from the treasury without the ruler's being asked."""
    paying = view.get(Holding, domain).pays_maintenance
    forts = rolling_forts(view, domain) if paying else []
    return {"Forts' maintenance, on average": monthly_cost(view, *forts)}
