"""What a court can foresee of its forts: the odds of their Hazard Dice, and what these cost."""

from collections.abc import Iterator
from fractions import Fraction

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.calendar import MONTH
from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Section
from demesne_rules.engine.world import World
from demesne_rules.realm.books.odds import odds, percent
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.systems.holdings.forts.forts import Fort, Holding, forts_of
from demesne_rules.systems.holdings.forts.garrisons import penalty_of
from demesne_rules.systems.holdings.forts.maintenance import maintenance_of
from demesne_rules.systems.holdings.forts.retirees import is_retired
from demesne_rules.systems.holdings.settings import HoldingsSettings
from demesne_rules.systems.holdings.tables import HoldingsTables
from demesne_rules.systems.holdings.views.sheet import under_way


def prospects(view: World, domain: Domain) -> Iterator[Section]:
    lines = []
    for fort in _rolling(view, domain.id):
        chances = _chances(view, fort)
        threat, crisis = percent(chances["threat"]), percent(chances["expiration"])
        cost = f"maintenance averages {gp(_monthly(view, fort))} a month"
        lines.append(Line(fort.name, f"threat {threat}, crisis {crisis}", cost))
    yield Section("Forts, each Span", lines)
    yield Section("Building", under_way(view, domain))


def average_upkeep(view: World, domain: DomainId) -> int:
    """What a month's Exhaustion takes from the treasury without the ruler's being asked."""
    paying = view.get(Holding, domain).pays_maintenance
    return sum(_monthly(view, fort) for fort in _rolling(view, domain)) * paying


def _rolling(view: World, domain: DomainId) -> list[Fort]:
    ruled = view.get(Domain, domain).players or view.one(HoldingsSettings).unruled_domains
    return forts_of(view, domain) if ruled and not is_retired(view, domain) else []


def _chances(view: World, fort: Fort) -> dict[str, Fraction]:
    hazard = view.tables(HoldingsTables).hazard
    return {row.id: chance for row, chance in odds(hazard, hazard.dice, -penalty_of(view, fort))}


def _monthly(view: World, fort: Fort) -> int:
    spans = Fraction(MONTH, view.one(HoldingsSettings).span_weeks)
    return int(_chances(view, fort)["exhaustion"] * spans * maintenance_of(view, fort))
