"""Pricing projects, and starting them once the ruler has seen the price."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from demesne_rules.engine.audience import court
from demesne_rules.engine.game import Game
from demesne_rules.engine.money import gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import counted
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.money.treasury import spend
from demesne_rules.systems.holdings.building.projects import (
    Project,
    Work,
    drivers_of,
    expected_time,
    projects_of,
)
from demesne_rules.systems.holdings.forts.retirees import is_retired
from demesne_rules.systems.holdings.settings import in_copper
from demesne_rules.systems.holdings.settlements.labor import fees_for, labor_free, laborers_for
from demesne_rules.systems.holdings.tables import Plan

PROJECT_LIMIT = 60


class Job(NamedTuple):
    work: Work
    hex: HexId
    plan: Plan
    name: str | None = None
    support: tuple[HexId, ...] = ()


def commission(
    game: Game, domain: Domain, what: str, jobs: Sequence[Job], notes: Sequence[Line] = ()
) -> str:
    """Quote the jobs together, and on confirmation pay in full. `what` follows “Build”."""
    if is_retired(game, domain.id):
        raise Refusal(f"{domain.name} is ruled in retirement, and builds nothing.")
    if len(projects_of(game, domain.id)) + len(jobs) > PROJECT_LIMIT:
        raise Refusal(f"At most {PROJECT_LIMIT} projects can be under way. Let some finish first.")
    projects = [_open(game, domain, job) for job in jobs]
    price, total = sum(p.price for p in projects), sum(p.paid for p in projects)
    own, fees = sum(p.labor for p in projects), total - in_copper(game, price)
    hands = counted(sum(laborers_for(game, p.price - p.labor) for p in projects), "laborer")
    clock = max(project.clock for project in projects)
    forts = min(len(drivers_of(game, domain.id, project.hex)) for project in projects)
    share = f"your own people do {gp(in_copper(game, own))} of the work"
    lines = [
        Line("Price", gp(in_copper(game, price))),
        Line("Outside labor", gp(fees), f"{hands}; {share}" if own else hands)
        if own < price
        else Line("Outside labor", "none needed"),
        Line("Time", f"a {clock}-Clock", expected_time(game, clock, forts)),
        Line("XP", f"{sum(p.xp for p in projects):,}", "when it is finished"),
        *notes,
    ]
    if any(project.on_free_land for project in projects):
        lines.append(Line("On unclaimed land", "all is returned if another domain takes it first"))
    bill = f"Building {what}" + f" with {hands} from outside" * bool(fees)
    working = f"price {gp(total - fees)}" + f" + {gp(fees)} for outside labor" * bool(fees)
    try:
        paid = spend(game, domain.id, total, bill, working)
    except Refusal as short:
        raise Refusal(f"{short} /domain deposit brings in the party's own coin.") from None
    lines += [change.line(f"{gp(total)} in all") for change in paid]
    game.confirm(
        Report(f"Build {what}?", "It is paid in full now. Cancelling returns half.", lines)
    )
    game.tell(court(domain.id), Report(f"Work begins on {what}", lines=lines, tone="good"))
    return f"{domain.name} began {what}, for {gp(total)}."


def _open(game: Game, domain: Domain, job: Job) -> Project:
    price = job.plan.price
    labor = min(price, labor_free(game, domain.id))
    fees = fees_for(game, price - labor)
    taken = {p.number for p in projects_of(game, domain.id) if (p.work, p.hex) == job[:2]}
    project = Project(
        id=game.new_id(),
        domain=domain.id,
        work=job.work,
        hex=job.hex,
        number=next(number for number in count(1) if number not in taken),
        given_name=job.name or "",
        price=price,
        labor=labor,
        fees=fees,
        paid=in_copper(game, price + fees),
        on_free_land=game.get(Hex, job.hex).holder is None,
        clock=job.plan.clock,
        support=job.support,
    )
    return game.put(project)
