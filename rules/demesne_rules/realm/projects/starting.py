"""Quoting for projects, and starting them."""

from collections.abc import Sequence
from typing import Any

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.money import gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import distinct
from demesne_rules.engine.world import World
from demesne_rules.realm import ways_out
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex, in_revolt
from demesne_rules.realm.projects.projects import Project, T, projects_on


class Quote(DomainFact):
    """For the projects of one order. Each kind of terms has a subclass, for what it has to add."""

    what: str
    """To follow “Build”."""
    projects: Sequence[Project[Any]]

    @property
    def total(self) -> int:
        return sum(project.terms.paid for project in self.projects)


class WorkBegun(DomainFact):
    quote: Quote


def check_calm(world: World, site: Hex) -> None:
    if in_revolt(world, site):
        raise Refusal(
            f"Nothing can be built in hex {site.id} while its region is in revolt.",
            ways_out.against_revolt(world),
        )


def free_name(world: World, domain: DomainId, name: str) -> str:
    return distinct(name, (other.name for other in world.where(Project, "domain", domain)))


def open_project(
    game: Game, domain: DomainId, title: str, kind: str, hex_id: HexId, terms: T
) -> Project[T]:
    check_calm(game, game.get(Hex, hex_id))
    if len(projects_on(game, type(terms), domain)) >= terms.limit:
        raise Refusal(
            f"At most {terms.limit} such projects can be under way. Let one finish, or cancel one."
        )
    name = free_name(game, domain, f"{title} in hex {hex_id}")
    project: Project[T] = Project(
        id=game.new_id(), domain=domain, name=name, kind=kind, hex=hex_id, terms=terms
    )
    return game.put(project)


def start(game: Game, quote: Quote, *, ask_first: bool) -> str:
    """Its projects are open and paid for, all of which an unconfirmed order takes back."""
    if ask_first:
        game.confirm(quote)
    game.tell(court(quote.domain), WorkBegun(quote.domain, quote, changes=quote.changes))
    return f"{name_of(game, quote.domain)} began {quote.what}, for {gp(quote.total)}."
