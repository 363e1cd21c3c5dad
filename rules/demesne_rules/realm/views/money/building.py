"""Prices, quotes and finished work, and the list of things to build."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.calendar import MONTH
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import net_lines
from demesne_rules.engine.money import MONEY_LIMIT, gold, gp
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import capital, counted, with_article
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.books.dials import MOST_WEEKS, Dial, Fix
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.land.places import place_in_prose
from demesne_rules.realm.military.forces import levied
from demesne_rules.realm.money.treasury import Treasury
from demesne_rules.realm.npc.rivals.works import WorkLacking
from demesne_rules.realm.projects.building import (
    Estimate,
    NotListed,
    Proposal,
    Quotation,
    SeveralQuoted,
    WeeksQuote,
)
from demesne_rules.realm.projects.labour import (
    Labour,
    gives_labour,
    labour_given,
    labour_left,
    labour_spent,
)
from demesne_rules.realm.projects.projects import Project, projects_on
from demesne_rules.realm.projects.tables import Benefit, Plan, WorksTables
from demesne_rules.realm.projects.weeks import (
    Weeks,
    WeeksWorked,
    coin_part,
    plan_for,
    plans_on_offer,
)
from demesne_rules.realm.projects.works import benefit_of, improvement_of, months_of_gain
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.views.figures.figure import Figure, Part, lines_of
from demesne_rules.realm.views.money.projects import effect_of, works_figures
from demesne_rules.realm.views.rulebook import Page

words = Wording()


def progress(view: World, project: Project[Weeks]) -> Figure:
    return _time_left(view, project, view.week)


def _time_left(view: World, project: Project[Weeks], week: int) -> Figure:
    terms, left = project.terms, project.terms.last_week + 1 - week

    def history() -> Iterator[Line]:
        yield Line(
            "Begun", view.calendar.date_name(terms.begun), f"to take {counted(terms.weeks, 'week')}"
        )
        if terms.stalled:
            yield Line("Lost to revolt", counted(terms.stalled, "week"))
        yield Line("Paid", gp(terms.paid), f"{gp(terms.in_kind)} in kind")

    def turn(game: Game, fix: Fix) -> None:
        game.put(project.with_terms(weeks=terms.weeks + fix.by))

    return Figure(
        f"Weeks to go for {project.name}",
        left,
        "A project takes the weeks that were agreed when it began, and any lost to a revolt.",
        history,
        label=project.name,
        reads=f"{counted(max(1, left), 'week')} to go",
        note=f"ready at the end of {view.calendar.date_name(terms.last_week)}",
        dial=Dial(turn, 1, MOST_WEEKS),
    )


def under_way(view: World, domain: DomainId) -> list[Figure]:
    return [progress(view, project) for project in projects_on(view, Weeks, domain)]


def labour_figures(world: World, domain: DomainId) -> Iterator[Figure]:
    if not gives_labour(world):
        return

    def account() -> Iterator[Line]:
        levies = levied(world, domain)
        away = f"{levies:,} are under arms" if levies else ""
        yield Line("Given", gp(labour_given(world, domain)), away)
        yield Line("Spent this month", gp(labour_spent(world, domain)))

    def turn(game: Game, fix: Fix) -> None:
        spent = labour_given(game, domain) - fix.to
        game.put(Labour(domain=domain, month=game.week // MONTH, spent=spent))

    rate, revolts = world.tables(WorksTables).labour, world.has_rules_for(Subject.UNREST)
    exempt = ", unless they are in revolt or under arms" if revolts else ""
    yield Figure(
        "Labour",
        labour_left(world, domain),
        f"Each month every person gives {gp(rate)} of work toward projects{exempt}. "
        "A mill adds to it, and a lair takes from it. It cannot be saved.",
        account,
        note="for projects, until the month ends",
        money=True,
        dial=Dial(turn, 0, MONEY_LIMIT),
    )


def project_parts(world: World, domain: Domain) -> Iterator[Part]:
    own = domain.id
    projects = under_way(world, own)
    yield Part("Projects", [*labour_figures(world, own), *projects, *works_figures(world, own)])


def project_prospects(view: World, domain: Domain) -> Iterator[Section]:
    yield Section("Being built", lines_of(under_way(view, domain.id)))


def project_pages(world: World) -> Iterator[Page]:
    if not world.has_rules_for(Subject.LAND):
        return
    plans, means = _plan_lines(world), "in coin"
    if gives_labour(world):
        plans.append(Line("Labour", f"{gp(world.tables(WorksTables).labour)} a head a month"))
        means = "from your people's labour before coin"
    elif world.has_rules_for(Subject.INCOME):
        means = "from the month's services before coin"
    yield Page(
        "Projects",
        f"/build project pays the whole cost at the start, {means}. The DM "
        "prices anything that is not listed.",
        plans,
    )


def _plan_lines(view: World) -> list[Line]:
    return [
        Line(capital(plan.name), gp(plan.cost), "; ".join(_terms(view, plan)))
        for plan in plans_on_offer(view)
    ]


def _terms(view: World, plan: Plan) -> Iterator[str]:
    yield counted(plan.weeks, "week")
    yield _effect(view, plan.name)
    tables = view.tables(WorksTables)
    if benefit_of(view, plan.name) is Benefit.RESOURCES and view.has_rules_for(Subject.INCOME):
        months = counted(months_of_gain(view, plan.name), "month")
        yield f"it costs {months} of that gain, if that is more"
    if improvement := improvement_of(view, plan.name):
        yield f"it needs {with_article(improvement.after)} there"
        if improvement.most > 1:
            dearer = counted(improvement.months_more, "month")
            yield f"up to {improvement.most} count in a region, each {dearer} dearer than the last"
    if coin_part(view, plan.name, plan.cost):
        yield f"{tables.coin_percent}% must be coin"


def _effect(view: World, kind: str) -> str:
    if plan_for(view, kind).road:
        return "a road through its hex, on which forces march faster"
    return effect_of(view, kind) or "whatever the DM rules"


def price_list(view: World, domain: Domain) -> list[Section]:
    treasury, means = view.get(Treasury, domain.id), lines_of(labour_figures(view, domain.id))
    if treasury.services:
        means.append(Line("Services", gp(treasury.services), "until the month ends"))
    means.append(Line("Cash", gp(treasury.spendable), "for what work in kind does not cover"))
    plans = [*_plan_lines(view), Line("Name anything else, and the DM will price it.")]
    return [Section("/build project", plans), Section("To pay for a project", means)]


@words
def _quote(fact: WeeksQuote, reader: Reader) -> Report:
    """It is put to the ruler only when it is needless, or dearer than the list says."""
    (project,), (before, after) = fact.projects, fact.labour
    gain = f"now {gp(fact.monthly_gain)} a month" if fact.monthly_gain else ""
    effect = (
        "adds nothing to what is there" if fact.needless else _effect(reader.view, project.kind)
    )
    lines = [Line("Cost", gp(fact.total)), Line("Effect", effect, gain)]
    if before != after:
        lines.append(Line("Labour", f"{gold(before)} → {gp(after)}"))
    lines += [*net_lines(fact.changes), _time_left(reader.view, project, reader.week).line]
    if not fact.needless:
        return Report(f"Build {fact.what}?", "Its price follows what it would earn.", lines)
    text = f"Hex {project.hex} already has the good of one, finished or under way."
    return Report(f"Build another {project.kind}?", text, lines)


@words
def _several_quoted(fact: SeveralQuoted, reader: Reader) -> Report:
    first, lines = fact.projects[0], []
    for quote in fact.quotes:
        gain = f"{gp(quote.monthly_gain)} more a month" if quote.monthly_gain else ""
        lines.append(Line(f"Hex {quote.place}", gp(quote.total), gain))
    lines += [
        Line("Cost in all", gp(fact.total)),
        Line("Effect of each", _effect(reader.view, first.kind)),
    ]
    before, after = fact.quotes[0].labour[0], fact.quotes[-1].labour[1]
    if before != after:
        lines.append(Line("Labour", f"{gold(before)} → {gp(after)}"))
    ready = reader.view.calendar.date_name(first.terms.last_week)
    lines += [*net_lines(fact.changes), Line("Ready", f"at the end of {ready}")]
    short = f"You asked for {fact.asked}, but no other site would gain by one now."
    return Report(f"Build {fact.what}?", short if len(fact.quotes) < fact.asked else "", lines)


@words
def _weeks_worked(fact: WeeksWorked, reader: Reader) -> Report:
    view, project = reader.view, fact.project
    wording = reader.aside(plan_for(view, project.kind).finished)
    place = place_in_prose(view, fact.domain, fact.site)
    text = wording.format(place=place, Place=capital(place))
    result = f"{capital(with_article(project.kind))} now stands in hex {project.hex}"
    lines = [Line("Effect", _effect(view, project.kind))]
    return Report(f"{project.name}: finished", text, lines, tone="good", result=result)


@words
def _work_lacking(reason: WorkLacking, reader: Reader) -> Report:
    gives = f"{gp(reason.gain)} more a month" if reason.gain else _effect(reader.view, reason.kind)
    work = f"{with_article(reason.kind)} in hex {reason.place}"
    return Report(f"Build {work}: {gives}")


@words
def _not_listed(fact: NotListed, reader: Reader) -> Report:
    text = (
        f"“{fact.typed}” is not on the project list. If you meant {fact.nearest}, "
        "type the command again. Otherwise confirm, and the DM will price it."
    )
    return Report("Ask the DM for a price?", text)


def _estimate_lines(estimate: Estimate) -> list[Line]:
    cost = gp(estimate.cost) if estimate.cost else "not set yet"
    return [Line("Cost", cost), Line("Time", counted(estimate.weeks, "week"))]


@words
def _proposal(question: Proposal, reader: Reader) -> Report:
    asker, estimate = name_of(reader.view, question.domain), question.estimate
    lines = [
        Line("Project", capital(estimate.kind), f"in hex {estimate.hex}"),
        *_estimate_lines(estimate),
        Line(question.gap(reader.view) or "Approve to offer these terms, or edit them first."),
    ]
    text = f"{asker} asks for a price for something that is not on the list."
    return Report(f"Ruling: a project for {asker}", text, lines)


@words
def _quotation(question: Quotation, reader: Reader) -> Report:
    return Report(
        f"A price for {question.estimate}", question.note, _estimate_lines(question.estimate)
    )
