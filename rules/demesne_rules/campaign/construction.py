"""One list of projects, and one order to cancel them, for both the systems that build."""

from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.choosing import the_one_meant
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.systems.encounters.quests import projects as works
from demesne_rules.systems.encounters.quests.building import CancelProject
from demesne_rules.systems.holdings.building import projects as holdings
from demesne_rules.systems.holdings.building.progress import Cancel
from demesne_rules.systems.holdings.views.sheet import building_sections


def under_way(world: World, domain: Domain) -> list[holdings.Project | works.Project]:
    _require_builders(world)
    return [
        *holdings.projects_of(world, domain.id) * world.plays("holdings"),
        *works.projects_of(world, domain.id) * world.plays("encounters"),
    ]


def building_report(view: World, domain: Domain) -> Report:
    _require_builders(view)
    sections = building_sections(view, domain) if view.plays("holdings") else []
    if view.plays("encounters"):
        sections += works.project_sections(view, domain)
    merged: dict[str, list[Line]] = {}
    for heading, lines in sections:
        merged.setdefault(heading, []).extend(lines)
    return Report(f"Projects of {domain.name}", sections=[Section(*s) for s in merged.items()])


def _require_builders(world: World) -> None:
    if not (world.plays("holdings") or world.plays("encounters")):
        raise Refusal("That belongs to the holdings and encounters rules, which are switched off.")


class StopWork(RulerOrder, tag="stop-work"):
    project: str | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        project = the_one_meant(domain, under_way(game, domain), self.project, "project")
        kind = Cancel if isinstance(project, holdings.Project) else CancelProject
        return kind(project=project.name).rule(game, domain)
