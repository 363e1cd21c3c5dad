"""Starting and cancelling projects."""

from collections.abc import Sequence
from difflib import get_close_matches

from pydantic import Field

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Custom, Decision, Option, Stance, ask_ruler
from demesne_rules.engine.model import Frozen
from demesne_rules.engine.money import Money, gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import Name, capital, counted, distinct, folded, with_article
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.standing import shortfall
from demesne_rules.realm.domains.choosing import the_one_meant
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.incidents.rulings import Errand
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex, hexes_of, home_of, in_revolt
from demesne_rules.realm.money.treasury import move_cash
from demesne_rules.systems.encounters.news import announce
from demesne_rules.systems.encounters.places import holds, own_hex
from demesne_rules.systems.encounters.quests.labour import (
    labour_left,
    pay_for_project,
    return_in_kind,
)
from demesne_rules.systems.encounters.quests.projects import (
    Project,
    built_in,
    kinds_to_build,
    listed_plan,
    projects_of,
)
from demesne_rules.systems.encounters.quests.quests import left_to_holdings
from demesne_rules.systems.encounters.tables import EncounterTables

PROJECT_LIMIT = 20

BUILD = Option("build", "Build it")
SHELVE = Option("shelve", "Not now")


class Estimate(Frozen):
    kind: str
    hex: HexId
    cost: Money = Field(title="Cost")
    weeks: int = Field(ge=1, le=480, title="Weeks of work")

    def __str__(self) -> str:
        return f"{with_article(self.kind)} in hex {self.hex}"

    def lines(self) -> list[Line]:
        return [Line("Cost", gp(self.cost)), Line("Time", counted(self.weeks, "week"))]

    def begin(self, game: Game, domain: DomainId) -> Report:
        if in_revolt(game, game.get(Hex, self.hex)):
            raise Refusal(f"Nothing can be built in hex {self.hex} while its region is in revolt.")
        under_way = projects_of(game, domain)
        if len(under_way) >= PROJECT_LIMIT:
            raise Refusal(f"{PROJECT_LIMIT} projects are under way. Let one finish, or cancel one.")
        paid = pay_for_project(game, domain, self.cost, capital(with_article(self.kind)))
        project = Project(
            id=game.new_id(),
            domain=domain,
            name=distinct(f"{capital(self.kind)} in hex {self.hex}", (p.name for p in under_way)),
            kind=self.kind,
            hex=self.hex,
            begun=game.week,
            weeks=self.weeks,
            cash=self.cost - paid.in_kind,
            in_kind=paid.in_kind,
        )
        lines = [Line("Cost", gp(self.cost)), *paid.lines, game.put(project).line(game)]
        return Report(f"Work begins on {with_article(self.kind)}", lines=lines, tone="good")


class Build(RulerOrder, tag="build-project"):
    project: Name
    hex: str | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        if left_to_holdings(game, self.project):
            raise Refusal("Use /build road. Through a hex with a river or water, it is a bridge.")
        listed_as = listed_plan(game, self.project)
        plan = listed_as or game.tables(EncounterTables).other_project
        kind = plan.name if listed_as else self.project
        site = own_hex(game, domain, self.hex) if self.hex else _best_site(game, domain.id, kind)
        estimate = Estimate(kind=kind, hex=site.id, cost=plan.cost, weeks=plan.weeks)
        if listed_as is None:
            self._query_misspelling(game, domain)
            return Proposal(domain=domain.id, topic="project", estimate=estimate).send(game)
        repeated = _has(game, site, kind)
        begun = estimate.begin(game, domain.id)
        if repeated:
            text = f"Hex {site.id} already has {with_article(kind)}, finished or under way."
            game.confirm(Report(f"Build another {kind}?", text, estimate.lines()))
        game.tell(court(domain.id), begun)
        return f"{domain.name} began {estimate}, for {gp(estimate.cost)}."

    def _query_misspelling(self, game: Game, domain: Domain) -> None:
        known = [folded(kind) for kind in kinds_to_build(game, domain.id)]
        near = get_close_matches(folded(self.project), known, n=1, cutoff=0.75)
        if near and folded(self.project) not in known:
            text = (
                f"“{self.project}” is not on the project list. If you meant {near[0]}, "
                "type the command again. Otherwise confirm, and the DM will price it."
            )
            game.confirm(Report("Ask the DM for a price?", text))


def _has(world: World, hex_: Hex, kind: str) -> bool:
    under_way = [project.kind for project in world.where(Project, "hex", hex_.id)]
    plan = listed_plan(world, kind)
    return kind in (*built_in(world, hex_.id), *under_way) or bool(plan and plan.road and hex_.road)


def _best_site(world: World, domain: DomainId, kind: str) -> Hex:
    """The most peopled hex that has none yet."""
    calm = (hex_ for hex_ in hexes_of(world, domain) if not in_revolt(world, hex_))
    lacking = [hex_ for hex_ in calm if not _has(world, hex_, kind)]
    return max(lacking, key=lambda hex_: hex_.people) if lacking else home_of(world, domain)


class Proposal(Errand, tag="encounters.proposal"):
    """A project that is not on the list."""

    estimate: Estimate = Field(title="Estimate")

    def subject(self, world: World) -> str:
        return f"to build {self.estimate}"

    def present(self, world: World) -> Report:
        text = f"{self.realm(world)} asks for a price for something that is not on the list."
        lines = [
            Line("Project", capital(self.estimate.kind), f"in hex {self.estimate.hex}"),
            *self.estimate.lines(),
            Line("Approve to offer these terms, or edit them first."),
        ]
        return Report(f"Ruling: a project for {self.realm(world)}", text, lines)

    def granted(self, game: Game) -> None:
        ask_ruler(game, Quotation(domain=self.domain, estimate=self.estimate, note=self.note))


class Quotation(Decision, tag="encounters.quotation"):
    custom = Custom(
        "prices for projects", "shelve", (Stance("build", BUILD.id), Stance("shelve", SHELVE.id))
    )

    estimate: Estimate
    note: str

    def present(self, world: World) -> Report:
        text = self.note or "Your builders have walked the ground, and done their sums."
        return Report(f"A price for {self.estimate}", text, self.estimate.lines())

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
        announce(game, self.domain, self.estimate.begin(game, self.domain))


class CancelProject(RulerOrder, tag="cancel-project"):
    project: str | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        project = the_one_meant(domain, projects_of(game, domain.id), self.project, "project")
        worked = min(project.weeks, game.week - project.begun - project.stalled)
        # Work in kind expires each month, so it can never come back later, or as coin.
        in_kind = project.in_kind if game.week == project.begun else 0
        cash = project.cash * (project.weeks - worked) // project.weeks
        if not holds(game, domain.id, project.hex):
            in_kind = cash = 0
        terms = [
            Line("Returned", gp(cash + in_kind)),
            Line("Lost", gp(project.cash + project.in_kind - cash - in_kind)),
        ]
        text = f"{worked} of {counted(project.weeks, 'week')} worked."
        game.confirm(Report(f"Cancel: {project.name}?", text, terms))
        game.remove(project)
        why = f"{project.name} cancelled"
        if in_kind:
            terms.append(return_in_kind(game, domain.id, in_kind, why))
        if cash:
            terms.append(move_cash(game, domain.id, cash, why).line())
        game.tell(court(domain.id), Report(f"{project.name}: cancelled", lines=terms))
        return f"{domain.name} cancelled a project: {project.name}."
