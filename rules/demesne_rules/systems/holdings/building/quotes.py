"""Pricing projects, and starting them once the ruler has seen the price."""

from collections.abc import Sequence
from typing import NamedTuple

from demesne_rules.engine.game import Game
from demesne_rules.engine.money import gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import counted
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import FortKind, Hex
from demesne_rules.realm.money.treasury import TooDear, spend
from demesne_rules.realm.projects.projects import Project
from demesne_rules.realm.projects.starting import Quote, open_project, start
from demesne_rules.systems.holdings import ways_out
from demesne_rules.systems.holdings.building.projects import Clock, Work, drivers_of, expected_weeks
from demesne_rules.systems.holdings.forts.garrisons import Needs
from demesne_rules.systems.holdings.forts.retirees import is_retired
from demesne_rules.systems.holdings.settings import in_copper
from demesne_rules.systems.holdings.settlements.labor import fees_for, labor_free, laborers_for
from demesne_rules.systems.holdings.tables import Plan, RoadKind


class Job(NamedTuple):
    work: Work
    hex: HexId
    plan: Plan
    name: str | None = None
    support: tuple[HexId, ...] = ()


class NewFort(NamedTuple):
    needs: Needs
    maintenance: int
    """For each Exhaustion."""
    monthly: int
    replaces: FortKind | None
    beyond_influence: bool


class ClockQuote(Quote):
    price: int
    own_labor: int
    """In copper, as is `price`."""
    laborers: int
    weeks: int
    fort: NewFort | None
    shares_support: bool
    """A trading partner could count the same settlements."""


def commission(
    game: Game,
    domain: Domain,
    what: str,
    jobs: Sequence[Job],
    *,
    fort: NewFort | None = None,
    shares_support: bool = False,
) -> str:
    """Quote the jobs together, and on confirmation pay in full. `what` follows “Build”."""
    if is_retired(game, domain.id):
        raise Refusal(f"{domain.name} is ruled in retirement, and builds nothing.")
    projects = [_open(game, domain, job) for job in jobs]
    clocks = [project.terms for project in projects]
    price, total = in_copper(game, sum(c.price for c in clocks)), sum(c.paid for c in clocks)
    laborers = sum(laborers_for(game, c.price - c.labor) for c in clocks)
    bill, working = f"Building {what}", f"price {gp(price)}"
    if total > price:
        bill += f" with {counted(laborers, 'laborer')} from outside"
        working += f" + {gp(total - price)} for outside labor"
    try:
        paid = spend(game, domain.id, total, bill, working)
    except TooDear as short:
        raise TooDear(short.cause, short.cost, ways_out.DEPOSIT) from None
    own = in_copper(game, sum(c.labor for c in clocks))
    forts = min(len(drivers_of(game, domain.id, project.hex)) for project in projects)
    weeks = expected_weeks(game, max(c.clock for c in clocks), forts)
    quote = ClockQuote(
        domain.id, what, projects, price, own, laborers, weeks, fort, shares_support, changes=paid
    )
    return start(game, quote, ask_first=True)


def _open(game: Game, domain: Domain, job: Job) -> Project[Clock]:
    price = job.plan.price
    labor = min(price, labor_free(game, domain.id))
    fees = fees_for(game, price - labor)
    terms = Clock(
        work=job.work,
        given_name=job.name or "",
        price=price,
        labor=labor,
        fees=fees,
        paid=in_copper(game, price + fees),
        on_free_land=game.get(Hex, job.hex).holder is None,
        clock=job.plan.clock,
        support=job.support,
    )
    kind = RoadKind.PLAIN if job.work is RoadKind.DIFFICULT else job.work
    return open_project(game, domain.id, job.work.title(), kind.value, job.hex, terms)
