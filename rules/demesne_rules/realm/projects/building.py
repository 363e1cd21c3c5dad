"""Ordering a project from the list, or one that the DM must price."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import get_close_matches
from itertools import chain, islice, tee

from pydantic import Field

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Custom, Decision, Option, Stance, ask_ruler
from demesne_rules.engine.model import Frozen
from demesne_rules.engine.money import Money, gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.system import Slot
from demesne_rules.engine.words.text import Name, capital, folded, with_article
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.standing import shortfall
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.incidents.rulings import Errand
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex, Region, hexes_in, hexes_of, home_of, in_revolt
from demesne_rules.realm.land.places import holds, own_hex
from demesne_rules.realm.military.sieges.walls import is_walled_as_well
from demesne_rules.realm.projects.ending import require_builders
from demesne_rules.realm.projects.labour import labour_left, pay_for_project
from demesne_rules.realm.projects.projects import Project, projects_of
from demesne_rules.realm.projects.starting import Quote, open_project, start
from demesne_rules.realm.projects.tables import Benefit, Plan
from demesne_rules.realm.projects.weeks import (
    Weeks,
    coin_part,
    is_fortification,
    is_pointless,
    is_roadwork,
    listed_plan,
    monthly_gain,
    plan_for,
    plans_on_offer,
    price_of,
)
from demesne_rules.realm.projects.works import (
    benefit_of,
    built_in,
    most_that_count,
    walls_of,
    work_needed_first,
)
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.ways_out import BUILD_A_FORT, BUILD_ROAD, SEE_PROJECTS

BUILD = Option("build", "Build it")
SHELVE = Option("shelve", "Not now")

ASKED_FOR = Slot[Callable[[World, DomainId], Iterable[str]]]()
"""What a domain has undertaken to build. It needs no price from the DM."""


class WeeksQuote(Quote):
    labour: tuple[int, int]
    """Before and after. It has no ledger."""
    monthly_gain: int
    needless: bool
    """Its site has as much already, finished or under way."""


class SeveralQuoted(Quote):
    quotes: Sequence[WeeksQuote]
    asked: int
    """More than are quoted, if the sites ran out."""


class NotListed(Fact):
    typed: str
    nearest: str


def kinds_to_build(view: World, domain: DomainId) -> list[str]:
    """What the domain is asked for, and then the project list."""
    asked = [kind for kinds in view.provided(ASKED_FOR) for kind in kinds(view, domain)]
    asked = [kind for kind in asked if not is_roadwork(view, kind)]
    return [*asked, *(plan.name for plan in plans_on_offer(view))]


class Estimate(Frozen):
    kind: str
    hex: HexId
    cost: Money = Field(title="Cost")
    """Nothing, in a proposal that the DM has yet to price."""
    weeks: int = Field(ge=1, le=480, title="Weeks of work")

    def __str__(self) -> str:
        return f"{with_article(self.kind)} in hex {self.hex}"

    def begin(self, game: Game, domain: DomainId, *, ask_first: bool = False) -> str:
        quote = self.open(game, domain)
        return start(game, quote, ask_first=quote.needless or ask_first)

    def open(self, game: Game, domain: DomainId) -> WeeksQuote:
        site = game.get(Hex, self.hex)
        needless = has_as_much(game, site, self.kind)
        gain = 0 if needless else monthly_gain(game, domain, self.kind, site)
        terms = Weeks(paid=self.cost, begun=game.week, weeks=self.weeks, in_kind=0)
        project = open_project(game, domain, capital(self.kind), self.kind, self.hex, terms)
        before = labour_left(game, domain)
        what, coin = capital(with_article(self.kind)), coin_part(game, self.kind, self.cost)
        in_kind, paid = pay_for_project(game, domain, self.cost, what, coin)
        project = game.put(project.with_terms(in_kind=in_kind))
        labour = before, labour_left(game, domain)
        return WeeksQuote(
            domain, str(self), [project], labour, gain, needless, place=self.hex, changes=paid
        )


class Build(RulerOrder, tag="build-project"):
    project: Name
    hex: str | None = None
    count: int = Field(1, ge=1, le=Weeks.limit)

    def rule(self, game: Game, domain: Domain) -> str:
        require_builders(game)
        if is_pointless(game, self.project):
            what = capital(with_article(folded(self.project)))
            raise Refusal(f"{what} does nothing under this campaign's rules.", SEE_PROJECTS)
        if is_roadwork(game, self.project):
            raise Refusal("Roads and bridges are built under a fort.", BUILD_ROAD)
        if is_fortification(game, self.project):
            raise Refusal("In this campaign, walls are built as forts.", BUILD_A_FORT)
        listed_as, plan = listed_plan(game, self.project), plan_for(game, self.project)
        if self.count > 1:
            if self.hex:
                raise Refusal("Several go each to the best site left. Leave out hex, or count.")
            if listed_as is None:
                raise Refusal("Only what is on the list can be ordered by count.", SEE_PROJECTS)
            return start(game, _open_several(game, domain.id, plan, self.count), ask_first=True)
        kind = plan.name if listed_as else self.project
        site = own_hex(game, domain, self.hex) if self.hex else _best_site(game, domain.id, kind)
        _check_improvement(game, domain.id, site, kind)
        asked_for = folded(kind) in map(folded, kinds_to_build(game, domain.id))
        cost = price_of(game, domain.id, plan, site) if asked_for else 0
        estimate = Estimate(kind=kind, hex=site.id, cost=cost, weeks=plan.weeks)
        if listed_as is None:
            self._query_misspelling(game, domain)
            return Proposal(domain=domain.id, topic="project", estimate=estimate).send(game)
        return estimate.begin(game, domain.id, ask_first=cost > plan.cost)

    def _query_misspelling(self, game: Game, domain: Domain) -> None:
        known = [folded(kind) for kind in kinds_to_build(game, domain.id)]
        near = get_close_matches(folded(self.project), known, n=1, cutoff=0.75)
        near = near or [kind for kind in known if kind in folded(self.project).split()]
        if near and folded(self.project) not in known:
            game.confirm(NotListed(self.project, near[0]))


def _check_improvement(world: World, domain: DomainId, site: Hex, kind: str) -> None:
    """Two begun together would both have the first one's price."""
    if first := work_needed_first(world, domain, site.region, kind):
        what = capital(with_article(kind))
        raise Refusal(f"{what} needs a finished {first} in its region.", SEE_PROJECTS)
    alike = (world.get(Hex, each.hex) for each in projects_of(world, domain) if each.kind == kind)
    if most_that_count(world, kind) > 1 and any(hex_.region == site.region for hex_ in alike):
        raise Refusal(f"A region builds one {kind} at a time. Let that one finish.")


def has_as_much(world: World, hex_: Hex, kind: str) -> bool:
    """Whether the hex, or for a work that counts once in a region its region, has as much."""
    if (walls := walls_of(world, kind)) and is_walled_as_well(world, hex_, walls):
        return True
    if hex_.road and (plan := listed_plan(world, kind)) and plan.road:
        return True
    sites = [hex_]
    if benefit_of(world, kind):
        sites = hexes_in(world, world.get(Region, hex_.region), hex_.holder)
    under_way = (each.kind for site in sites for each in world.where(Project, "hex", site.id))
    built = sum(built_in(world, site.id).count(kind) for site in sites)
    return kind in under_way or built >= most_that_count(world, kind)


def _sites_lacking(world: World, domain: DomainId, kind: str) -> Iterator[Hex]:
    """The most peopled first. Each is judged as it is reached, so work begun meanwhile counts."""
    calm = (hex_ for hex_ in hexes_of(world, domain) if not in_revolt(world, hex_))
    by_people = sorted(calm, key=lambda hex_: hex_.people, reverse=True)
    return (hex_ for hex_ in by_people if not has_as_much(world, hex_, kind))


def _best_site(world: World, domain: DomainId, kind: str) -> Hex:
    lacking, spare = tee(_sites_lacking(world, domain, kind))
    ready = (hex_ for hex_ in lacking if not work_needed_first(world, domain, hex_.region, kind))
    return next(chain(ready, spare), None) or home_of(world, domain)


def _would_serve(world: World, domain: DomainId, kind: str, site: Hex) -> bool:
    if work_needed_first(world, domain, site.region, kind):
        return False
    for_income = benefit_of(world, kind) is Benefit.RESOURCES and world.has_rules_for(
        Subject.INCOME
    )
    return not for_income or monthly_gain(world, domain, kind, site) > 0


def _open_several(game: Game, domain: DomainId, plan: Plan, count: int) -> SeveralQuoted:
    kind = plan.name
    sites = (h for h in _sites_lacking(game, domain, kind) if _would_serve(game, domain, kind, h))
    quotes: list[WeeksQuote] = []
    for site in islice(sites, count):
        cost = price_of(game, domain, plan, site)
        estimate = Estimate(kind=kind, hex=site.id, cost=cost, weeks=plan.weeks)
        try:
            quotes.append(estimate.open(game, domain))
        except Refusal as refusal:
            if not quotes:
                raise
            most = f"{len(quotes)} now, for {gp(sum(quote.total for quote in quotes))}"
            cause = f"You can begin only {most}. After that: {refusal.cause}"
            raise Refusal(cause, refusal.way_out) from refusal
    if not quotes:
        raise Refusal(f"No site of yours would gain by {with_article(kind)} now.", SEE_PROJECTS)
    projects = [project for quote in quotes for project in quote.projects]
    what = f"{with_article(kind)} at each of {len(quotes)} sites" if quotes[1:] else quotes[0].what
    changes = [change for quote in quotes for change in quote.changes]
    return SeveralQuoted(
        domain, what, projects, quotes, count, place=quotes[0].place, changes=changes
    )


class Proposal(Errand, tag="encounters.proposal"):
    """A project that is not on the list."""

    estimate: Estimate = Field(title="Estimate")

    def subject(self, world: World) -> str:
        return f"to build {self.estimate}"

    def gap(self, world: World) -> str:
        return "" if self.estimate.cost else "It has no price yet. Edit it to set one."

    def granted(self, game: Game) -> None:
        if gap := self.gap(game):
            raise Refusal(gap)
        ask_ruler(game, Quotation(domain=self.domain, estimate=self.estimate, note=self.note))


class Quotation(Decision, tag="encounters.quotation"):
    custom = Custom(
        "prices for projects",
        "shelve",
        (
            Stance("build", BUILD.id, "Start the work at the price quoted"),
            Stance("shelve", SHELVE.id, "Build nothing, and pay nothing"),
        ),
    )

    estimate: Estimate
    note: str

    def options(self, world: World) -> Sequence[Option]:
        return BUILD, SHELVE

    def default(self, world: World) -> Option:
        return SHELVE

    def hindrance(self, world: World, option: str) -> str:
        if option == SHELVE.id:
            return ""
        if not holds(world, self.domain, self.estimate.hex):
            return f"you no longer hold hex {self.estimate.hex}"
        cost = self.estimate.cost - labour_left(world, self.domain)
        return shortfall(world, self.domain, cost, in_kind=True)

    def resolve(self, game: Game, option: str, words: str) -> None:
        if option == SHELVE.id:
            return
        if not holds(game, self.domain, self.estimate.hex):
            raise Refusal(f"You no longer hold hex {self.estimate.hex}, so nothing can be built.")
        game.log(self.domain, self.estimate.begin(game, self.domain))
