"""Holding each before → after of a post against the ledger, or else against stored state.

Only the words are read, never the fact. An arrow that nothing here explains is a fault: write its
figure in the ledger, or add a `@stored` function that says where it is kept.
"""

import re
from collections import defaultdict
from itertools import combinations, groupby

from demesne_rules.campaign.configuration import settings_of
from demesne_rules.engine.ledger import is_money
from demesne_rules.engine.money import gold, gp
from demesne_rules.engine.world import Charter
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.land.hexes import Hex, Region, hexes_in, hexes_of, people_in
from demesne_rules.realm.military.forces import Force
from demesne_rules.realm.money.arrears import arrears_figure
from demesne_rules.realm.projects.labour import Labour, labour_left
from demesne_rules.realm.projects.projects import Project
from demesne_rules.realm.views.figures.catalogue import every_figure
from demesne_rules.systems.dominion.confidence.score import Confidence, band_of
from demesne_rules.systems.dominion.vassals.lordship import Government, tax_rate
from demesne_rules.systems.holdings.building.projects import Clock
from demesne_rules.systems.holdings.forts.forts import Fort, Holding, forts_of
from demesne_rules.systems.holdings.settings import in_copper
from demesne_rules.systems.holdings.settlements.development import level_of
from demesne_rules.systems.holdings.territory.influence import influence_left
from demesne_rules.systems.liege.seasons.plague import Plague, markers_on
from demesne_rules.systems.liege.unrest.unrest import Countryside, countryside, unrest_figure
from demesne_rules.systems.mandate.leaders.leaders import Leader
from demesne_rules.systems.mandate.nations.relations import Spies
from demesne_rules.systems.mandate.tables import MandateTables

_NO_FIGURES = ("Route",)
"""Labels of lines whose arrows join places."""
_STORED = []


def stored(*kinds):
    """The function yields a label, what tells it from others of that label, and its value."""
    return lambda read: _STORED.append((kinds, read))


def texts_of(report):
    lines = [*report.lines, *(line for section in report.sections for line in section.lines)]
    headings = (section.heading for section in report.sections)
    figures = (line.plain for line in lines if line.label not in _NO_FIGURES)
    return [report.title, report.text, report.result, *headings, *figures]


def arrows_in(text):
    """What stands before each arrow, and what after it."""
    text = _plain(text)
    return [(text[: m.start()], text[m.end() :]) for m in re.finditer(" ?→ ?", text)]


def is_true(arrow, game, domains):
    """Whether its figure went from the one value to the other, in these domains or one named."""
    lead, rest = arrow
    if lead.endswith(tuple(_plain(each.name) for each in game.tables(MandateTables).actions)):
        # Not a figure: it points from one of Mandate's actions to its target.
        return True
    return any(
        re.search(rf"(?<!\w){re.escape(label)}:? {re.escape(_plain(before))}$", lead)
        and re.match(rf"{re.escape(_plain(after))}(?!\w|\.\d)", rest)
        for label, moves in _moves(game, domains, lead)
        for before, after in moves
        if lead.endswith(_plain(before))
    )


def _moves(game, domains, lead):
    """For each figure that is named in `lead`, every pair of an earlier and a later value."""
    lines = defaultdict(list)
    owed = {arrears_figure(game, creditor) for creditor in domains}
    for change in game.trail.ledger:
        if _plain(change.figure) in lead:
            lines[change.domain, change.figure].append(change)
    for (domain, figure), changes in lines.items():
        start, end = (gold, gp) if is_money(figure) else (str, str)
        pairs = [(first, last) for at, first in enumerate(changes) for last in changes[at:]]
        moves = [(start(first.before), end(last.after)) for first, last in pairs]
        yield _plain(f"{figure} of {name_of(game, domain)}"), moves
        if domain in domains or figure in owed:
            yield _plain(figure), moves
    for kinds, read in _STORED:
        courses = defaultdict(dict)
        for moment, world in enumerate(game.moments(kinds)):
            for domain in filter(None, (world.find(Domain, each) for each in domains)):
                for label, which, value in read(world, domain):
                    courses[_plain(label), domain.id, which][moment] = str(value)
        for (label, *_), course in courses.items():
            if label in lead:
                # What is not there, such as a company that has been disbanded, counts as none.
                values = (course.get(each, "0") for each in range(moment + 1))
                pairs = list(combinations((value for value, _ in groupby(values)), 2))
                yield label, [*pairs, *((old.removesuffix(" gp"), new) for old, new in pairs)]


def _plain(text):
    return re.sub(r"(?<=\d),(?=\d)", "", text).replace("−", "-").casefold()


@stored(Force)
def _supplies_carried(world, domain):
    for force in world.where(Force, "domain", domain.id):
        yield "carried", force.id, force.supplies
        yield f"carried by {force.name}", force.id, force.supplies


@stored(Confidence, Government)
def _government(world, domain):
    if world.find(Confidence, domain.id):
        yield "band", "", band_of(world, domain.id)
    if government := world.find(Government, domain.id):
        yield "tax", "", gp(tax_rate(world, domain.id))
        yield "steward", "", government.steward or "none"


@stored(Holding)
def _holding(world, domain):
    if holding := world.find(Holding, domain.id):
        level = level_of(world, domain.id)
        yield "hexes of territory", "", len(holding.territory)
        yield "development", "", level
        yield "labor", "", gp(in_copper(world, level.labor))


@stored(Labour, Project)
def _labour(world, domain):
    """It moves with the month and the people too, so it is also read as a project opens, unpaid."""
    yield "labour", "", gp(labour_left(world, domain.id))


@stored(Project)
def _clocks(world, domain):
    for project in world.where(Project, "domain", domain.id):
        if isinstance(project.terms, Clock):
            yield f"{project.name}: clock", project.id, project.terms.ticks


@stored(Fort)
def _influence(world, domain):
    for fort in forts_of(world, domain.id):
        yield f"influence of {fort.name}", fort.hex, influence_left(world, fort)


@stored(Leader, Spies)
def _leaders_and_spies(world, domain):
    for leader in world.where(Leader, "domain", domain.id):
        yield f"{leader.name}'s limit", "", leader.limit
    for host in world.all(Domain):
        spies = world.find(Spies, f"{domain.id}\n{host.id}")
        yield "spies", host.id, spies.count if spies else 0


@stored(Hex, Region, Plague)
def _land(world, domain):
    yield "hexes", "", len(hexes_of(world, domain.id))
    for region in world.all(Region):
        people, markers = people_in(hexes_in(world, region, domain.id)), markers_on(world, region)
        yield "people here", region.id, people
        yield "after the plague", region.id, people
        yield "type", region.id, region.location
        yield "rebels", region.id, region.rebels
        yield "plague markers", region.id, markers
        yield region.name, region.id, markers


@stored(Countryside)
def _unrest_that_no_ledger_holds(world, _domain):
    for region in world.all(Region):
        if (land := countryside(world, region)).holder is None:
            yield unrest_figure(region), region.id, land.unrest


@stored()
def _settings(world, _domain):
    if world.find(Charter):
        for setting in settings_of(world):
            yield setting.name, "", setting.value


@stored()
def _adjustable(world, domain):
    for figure in every_figure(world, domain):
        if figure.dial:
            yield figure.name, "", figure.shown
