"""A new domain's title and land, and the DM's surveys."""

from collections.abc import Iterable

from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import listed
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.land.country import Country
from demesne_rules.realm.land.hexes import Resource
from demesne_rules.systems.dominion.dm.refereeing import RegionSurveyed, SurveyAsked
from demesne_rules.systems.dominion.founding import LandSurveyed, TitleBrought
from demesne_rules.systems.dominion.vassals.lordship import address

words = Wording()


def _yields(view: World, resources: Iterable[Resource]) -> list[Line]:
    rates = view.tables(Country).resource_yield
    return [Line(r.name.capitalize(), f"{gp(rates[r.kind])} a family", r.kind) for r in resources]


@words
def _land_surveyed(fact: LandSurveyed, reader: Reader) -> Report:
    view, goods = reader.view, dict.fromkeys(resource.name for resource in fact.resources)
    text = f"{address(view, fact.domain)}, the land yields {listed(goods or ['nothing to sell'])}."
    base = Line("Base confidence", str(fact.base), f"band {fact.band}")
    lines = [base, *_yields(view, fact.resources)]
    return Report(f"A survey of {name_of(view, fact.domain)}", text, lines, rolls=fact.rolls)


@words
def _title_brought(fact: TitleBrought, reader: Reader) -> Report:
    text = "The title comes with them from an earlier domain. /title claim can change it."
    return Report(f"The founder of {name_of(reader.view, fact.domain)} is {fact.title.one}", text)


def _type(fact: SurveyAsked) -> Line:
    change = " → ".join(dict.fromkeys((fact.region.location, fact.location)))
    return Line("Type", change, f"the rules suggest {fact.suggestion}: {fact.grounds}")


@words
def _survey_asked(fact: SurveyAsked, reader: Reader) -> Report:
    text = "If it has no people or no resources yet, they will be rolled."
    return Report(f"Survey {fact.region.name}?", text, [_type(fact)])


@words
def _region_surveyed(fact: RegionSurveyed, reader: Reader) -> Report:
    families = Line("Families", f"{fact.families:,}")
    lines = [_type(fact.asked), families, *_yields(reader.view, fact.resources)]
    return Report(f"A survey of {fact.asked.region.name}", lines=lines, rolls=fact.rolls)
