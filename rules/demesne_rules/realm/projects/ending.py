"""How a project leaves its domain's list: finished, abandoned, cancelled or passed on."""

from collections.abc import Callable, Iterable
from typing import Any

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.choosing import the_one_meant
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.money.treasury import move_cash
from demesne_rules.realm.projects.projects import (
    Finished,
    Progress,
    Project,
    Refund,
    Setback,
    T,
    Terms,
    projects_of,
)
from demesne_rules.realm.projects.starting import free_name
from demesne_rules.realm.signals import Built
from demesne_rules.realm.subjects import Subject


class Abandoned(DomainFact):
    project: Project[Any]
    setback: Setback


class Cancelling(DomainFact):
    project: Project[Any]
    progress: Progress
    refund: Refund


class Cancelled(DomainFact):
    project: Project[Any]
    refund: Refund


def carry_on(
    game: Game,
    projects: Iterable[Project[T]],
    work: Callable[[Game, Project[T]], Finished | None],
) -> None:
    """`work` brings one up to date and, if it is ready, puts what it has built on the map.

    The oldest goes first, so that of two that would finish on one hex, the first begun has it.
    """
    keys = sorted(project.id for project in projects)
    for key in keys:
        # One that finishes may change another, or take its site.
        project = game.get(Project, key)
        if not _abandon(game, project) and (finished := work(game, project)):
            game.remove(project)
            game.tell(court(project.domain), finished)
            game.log(project.domain, f"{project.name} was finished.")
            game.signal(Built(project.domain, project.kind))
    # What was built may take more sites, whose builders should hear of it in this turn.
    game.settle()
    for key in keys:
        if left := game.find(Project, key):
            _abandon(game, left)


def _abandon(game: Game, project: Project[Terms]) -> bool:
    """If it has had a setback."""
    if (setback := project.terms.setback(game, project)) is None:
        return False
    game.remove(project)
    domain, changes = project.domain, []
    if setback.refunded:
        changes.append(move_cash(game, domain, project.terms.paid, f"{project.name} abandoned"))
    game.tell(
        court(domain), Abandoned(domain, project, setback, place=project.hex, changes=changes)
    )
    game.log(domain, f"{project.name} was abandoned: {setback.explained(game)}.")
    return True


def pass_on(game: Game, projects: Iterable[Project[Terms]], heir: DomainId) -> None:
    """With land that is given away. Those on land that is taken are abandoned."""
    for project in projects:
        game.put(project.with_(domain=heir, name=free_name(game, heir, project.name)))


def require_builders(world: World) -> None:
    if not world.has_rules_for(Subject.LAND):
        raise Refusal("That belongs to the rules for building, which are switched off.")


class CancelProject(RulerOrder, tag="stop-work"):
    project: str | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        require_builders(game)
        project = the_one_meant(domain, projects_of(game, domain.id), self.project, "project")
        terms, refund = project.terms, _refund(game, project)
        game.confirm(Cancelling(domain.id, project, terms.progress(game), refund))
        game.remove(project)
        why, start = f"{project.name} cancelled", len(game.trail.ledger)
        if refund.in_kind:
            terms.return_in_kind(game, domain.id, refund.in_kind, why)
        move_cash(game, domain.id, refund.cash, why, refund.working)
        changes = game.trail.ledger[start:]
        fact = Cancelled(domain.id, project, refund, place=project.hex, changes=changes)
        game.tell(court(domain.id), fact)
        return f"{domain.name} cancelled a project: {project.name}."


def _refund(world: World, project: Project[Terms]) -> Refund:
    """Work that is about to be abandoned returns what it would then."""
    if setback := project.terms.setback(world, project):
        cash = project.terms.paid if setback.refunded else 0
        return Refund(cash, working=setback.explained(world))
    return project.terms.refund(world)
