"""Clocks ticking, and what a full one leaves on the map."""

from collections.abc import Sequence

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import gain_xp
from demesne_rules.realm.land.hexes import FortKind, Hex, Settlement, move_people
from demesne_rules.realm.land.tenure import transfer_land
from demesne_rules.realm.projects.ending import carry_on
from demesne_rules.realm.projects.projects import Finished, Project, projects_on
from demesne_rules.systems.holdings.building.projects import Clock
from demesne_rules.systems.holdings.forts.forts import Fort, crisis_over
from demesne_rules.systems.holdings.forts.garrisons import Defence, defence_of
from demesne_rules.systems.holdings.forts.retirees import is_retired
from demesne_rules.systems.holdings.founding import place_fort
from demesne_rules.systems.holdings.hazards.threats import withdraw_moot_threats
from demesne_rules.systems.holdings.settlements.support import mend_support, take_support
from demesne_rules.systems.holdings.tables import HoldingsTables


class ClocksTicked(DomainFact):
    projects: Sequence[Project[Clock]]


class ClockFilled(Finished):
    site: Hex
    defence: Defence | None
    """Of a fort."""


def tick(game: Game, domain: DomainId, keys: Sequence[str], *rolls: Roll) -> None:
    projects: list[Project[Clock]] = [game.get(Project, key) for key in keys]
    running = [p for p in projects if p.terms.ticks < p.terms.clock and not p.stalled(game)]
    if ticked := [game.put(p.with_terms(ticks=p.terms.ticks + 1)) for p in running]:
        game.tell(court(domain), ClocksTicked(domain, ticked, rolls=rolls))


def finish_projects(game: Game) -> None:
    finish_projects_of(game, None)
    withdraw_moot_threats(game)


def finish_projects_of(game: Game, domain: DomainId | None) -> None:
    projects = projects_on(game, Clock, domain)
    carry_on(game, [p for p in projects if not is_retired(game, p.domain)], _work)


def _work(game: Game, project: Project[Clock]) -> ClockFilled | None:
    free = game.get(Hex, project.hex).holder is None
    project = mend_support(game, game.put(project.with_terms(on_free_land=free)))
    domain, terms = project.domain, project.terms
    if terms.ticks < terms.clock or _held_up(game, project):
        return None
    site, defence = game.get(Hex, project.hex), None
    people: list[Change] = []
    if isinstance(terms.work, FortKind):
        people += transfer_land(game, [site], domain, "A new fort").values()
        place_fort(game, game.get(Hex, site.id), terms.work, terms.given_name)
        defence = defence_of(game, game.get(Fort, site.id))
    elif isinstance(terms.work, Settlement):
        people += _settle(game, project, terms.work)
    else:
        game.put(site.with_(road=True))
    changes = [gain_xp(game, domain, terms.xp, project.name, "1 for each d paid"), *people]
    site = game.get(Hex, site.id)
    return ClockFilled(domain, project, site, defence, place=site.id, changes=changes)


def _held_up(world: World, project: Project[Clock]) -> bool:
    stricken = crisis_over(world, project.domain, project.hex)
    in_crisis = isinstance(project.terms.work, Settlement) and stricken is not None
    return in_crisis or project.terms.lacking > 0 or project.stalled(world)


def _settle(game: Game, project: Project[Clock], kind: Settlement) -> list[Change]:
    hex_ = game.get(Hex, project.hex)
    hex_ = hex_.with_(name=project.terms.given_name or hex_.name)
    if project.terms.enlarges:
        game.put(hex_.with_(settlement=kind).with_hamlets(hex_.hamlets))
        take_support(game, project, kind)
        return []
    game.put(hex_.with_hamlets(hex_.hamlets + 1))
    settlers = game.tables(HoldingsTables).hamlet_people
    return [move_people(game, [hex_], settlers, "A new Hamlet")[project.domain]]
