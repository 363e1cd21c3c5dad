"""Projects under way, and the works that they leave."""

from collections import Counter
from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.calendar import date_name
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import CourtEntity
from demesne_rules.engine.money import gp
from demesne_rules.engine.words.phrases import deal
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import capital, counted, folded
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.unfinished import Unfinished
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex, in_revolt
from demesne_rules.realm.money.treasury import Treasury
from demesne_rules.realm.signals import DomainsFounded, LandChanged, WayBuilt
from demesne_rules.systems.encounters.news import announce
from demesne_rules.systems.encounters.places import holds, place_name
from demesne_rules.systems.encounters.quests.labour import labour_lines
from demesne_rules.systems.encounters.quests.quests import (
    complete_by_building,
    left_to_holdings,
    quests_of,
)
from demesne_rules.systems.encounters.tables import EncounterTables, Plan
from demesne_rules.systems.encounters.wording import fill


class Project(CourtEntity, tag="encounters.project"):
    id: str
    name: str
    """Unique in its domain."""
    kind: str
    hex: HexId
    begun: int
    weeks: int
    cash: int
    in_kind: int
    stalled: int = 0
    """Weeks lost to a revolt."""

    @property
    def key(self) -> str:
        return self.id

    @property
    def last_week(self) -> int:
        return self.begun + self.weeks + self.stalled - 1

    def line(self, world: World) -> Line:
        left = counted(max(1, self.last_week + 1 - world.week), "week")
        return Line(self.name, f"{left} to go", f"ready at the end of {date_name(self.last_week)}")


class Works(CourtEntity, tag="encounters.works"):
    """What has been built in a hex. It passes with the land."""

    hex: HexId
    built: tuple[str, ...]

    @property
    def key(self) -> str:
        return self.hex


def projects_of(world: World, domain: DomainId) -> list[Project]:
    return world.where(Project, "domain", domain)


def built_in(world: World, hex_id: HexId) -> tuple[str, ...]:
    works = world.find(Works, hex_id)
    return works.built if works else ()


def listed_plan(world: World, kind: str) -> Plan | None:
    plans = world.tables(EncounterTables).projects
    return next((plan for plan in plans if plan.name == folded(kind)), None)


def _plans(world: World) -> list[Plan]:
    plans = world.tables(EncounterTables).projects
    return [plan for plan in plans if not left_to_holdings(world, plan.name)]


def kinds_to_build(view: World, domain: DomainId) -> list[str]:
    """What the domain's quests ask for, and then the project list."""
    asked = [quest.project for quest in quests_of(view, domain) if quest.project]
    asked = [kind for kind in asked if not left_to_holdings(view, kind)]
    return [*asked, *(plan.name for plan in _plans(view))]


def work_on_projects(game: Game) -> None:
    for project in game.all(Project):
        if not holds(game, project.domain, project.hex):
            game.remove(project)
            text = "The land is no longer yours, and what was spent on the work is lost with it."
            announce(game, project.domain, Report(f"{project.name}: abandoned", text, tone="bad"))
        elif in_revolt(game, game.get(Hex, project.hex)):
            game.put(project.with_(stalled=project.stalled + 1))
        elif project.last_week <= game.week:
            _finish(game, project)


def _finish(game: Game, project: Project) -> None:
    domain, hex_ = project.domain, game.get(Hex, project.hex)
    plan = listed_plan(game, project.kind) or game.tables(EncounterTables).other_project
    game.remove(project)
    game.put(Works(domain=domain, hex=hex_.id, built=(*built_in(game, hex_.id), project.kind)))
    if plan.road:
        game.put(hex_.with_(road=True))
    text = fill(deal(game, court(domain), plan.finished), {"place": place_name(game, domain, hex_)})
    announce(game, domain, Report(f"{project.name}: finished", text, tone="good"))
    complete_by_building(game, domain, project.kind)


def count_way(game: Game, built: WayBuilt) -> None:
    complete_by_building(game, built.domain, built.kind)


def pass_on_works(game: Game, signal: LandChanged) -> None:
    for hex_id in signal.hexes:
        if signal.gainer and (works := game.find(Works, hex_id)):
            game.put(works.with_(domain=signal.gainer))


def catch_up_works(game: Game, _: DomainsFounded) -> None:
    """Land may have changed hands while this system was off."""
    for works in game.all(Works):
        if (hex_ := game.find(Hex, works.hex)) and hex_.holder not in (None, works.domain):
            game.put(works.with_(domain=hex_.holder))


def works_lines(view: World, domain: DomainId) -> Iterator[Line]:
    for works in view.where(Works, "domain", domain):
        if holds(view, domain, works.hex):
            kinds = (kind + f" ×{n}" * (n > 1) for kind, n in Counter(works.built).items())
            yield Line(f"Built in hex {works.hex}", ", ".join(kinds))


def project_sections(view: World, domain: Domain) -> list[Section]:
    treasury = view.get(Treasury, domain.id)
    means = [
        *[Line("Services", gp(treasury.services), "until the month ends")]
        * bool(treasury.services),
        *labour_lines(view, domain.id),
        Line("Cash", gp(treasury.spendable), "for what work in kind does not cover"),
    ]
    plans = [
        Line(capital(plan.name), gp(plan.cost), counted(plan.weeks, "week"))
        for plan in _plans(view)
    ]
    return [
        Section("Under way", [project.line(view) for project in projects_of(view, domain.id)]),
        Section("Finished", list(works_lines(view, domain.id))),
        Section("/build project", [*plans, Line("Name anything else, and the DM will price it.")]),
        Section("To pay for a project", means),
    ]


def unfinished(world: World, domain: DomainId) -> list[Unfinished]:
    projects = world.where(Project, "domain", domain)
    return [Unfinished("Being built", project.name) for project in projects]
