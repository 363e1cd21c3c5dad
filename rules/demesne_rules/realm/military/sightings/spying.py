"""Agents in other courts: placing them, their reports, and their unmasking."""

from collections.abc import Callable, Iterable, Sequence

from pydantic import NonNegativeInt

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import CourtEntity
from demesne_rules.engine.money import GP
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.system import Slot
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, other_domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.military.forces import forces_of
from demesne_rules.realm.military.sightings.sightings import (
    Sighting,
    hosts_among,
    miscounted,
    sight,
    sightings_of,
)
from demesne_rules.realm.military.sightings.tables import ScoutTables
from demesne_rules.realm.money.treasury import Treasury, spend
from demesne_rules.realm.npc.rivals.memory import regard_of
from demesne_rules.realm.npc.temperaments import has_ambitions
from demesne_rules.realm.signals import DomainEnded
from demesne_rules.realm.subjects import Subject

INFORMANTS = Slot[Callable[[World], Iterable[tuple[DomainId, DomainId]]]]()
"""The owner and host of spies that a system places by its own rules. They report as agents do."""


class Dossier(CourtEntity, tag="war.dossier"):
    """One court's spying on another, which knows nothing of it."""

    host: DomainId
    agent: bool = False
    tried: int | None = None
    """The turn of the last try."""
    treasury: int | None = None
    """As it was last counted, in `week`."""
    regard: int | None = None
    """That of the host's ruler for this court, if the bot plays it as a rival."""
    week: NonNegativeInt = 0
    reported: bool = True

    @property
    def key(self) -> str:
        return f"{self.domain}\n{self.host}"


class SpySent(DomainFact):
    host: DomainId
    placed: bool
    exposed: bool


class SpyCaught(DomainFact):
    """Told to the host."""

    sender: DomainId
    was_placed: bool


class AgentLost(DomainFact):
    host: DomainId


class AgentReported(DomainFact):
    dossier: Dossier
    sightings: Sequence[Sighting]


def dossier_on(world: World, owner: DomainId, host: DomainId) -> Dossier:
    blank = Dossier(domain=owner, host=host)
    return world.find(Dossier, blank.key) or blank


class SendSpy(RulerOrder, tag="spy"):
    target: str

    def rule(self, game: Game, domain: Domain) -> str:
        view, table = game.seen_by(court(domain.id)), game.tables(ScoutTables).spy
        host = other_domain(view, domain, self.target)
        dossier = dossier_on(view, domain.id, host.id)
        if dossier.agent:
            raise Refusal(f"You have an agent in {host.name} already, who reports each month.")
        if dossier.tried == game.turn:
            raise Refusal(f"You have tried {host.name} this turn. Try again in the next.")
        paid = spend(game, domain.id, table.cost, "A spy")
        roll = game.roll("2d6", "war.spy", f"{domain.id} {host.id}")
        placed = roll.total >= table.placed_from
        exposed = not placed and roll.total <= table.exposed_up_to
        game.put(dossier.with_(agent=placed, tried=game.turn))
        sent = SpySent(domain.id, host.id, placed, exposed, changes=paid, rolls=[roll])
        game.tell(court(domain.id), sent)
        if exposed:
            game.tell(court(host.id), SpyCaught(host.id, domain.id, was_placed=False))
        if placed:
            return f"An agent has been placed in {host.name}."
        return f"A spy sent to {host.name} {'was caught' if exposed else 'found no way in'}."


def gather_reports(game: Game) -> None:
    """At a month's end. Troops in a hex that is not on the owner's map go unreported."""
    placed = {(each.domain, each.host) for each in game.all(Dossier) if each.agent}
    placed.update(pair for spies in game.provided(INFORMANTS) for pair in spies(game))
    for owner, host in sorted(placed):
        view = game.seen_by(court(owner))
        known = [force for force in forces_of(game, host) if view.find(Hex, force.hex)]
        seen = {sight(game, owner, each).key for each in hosts_among(known)}
        for old in sightings_of(game, owner):
            if old.banner == host and old.key not in seen:
                game.remove(old)
        (gold,) = miscounted(game, [game.get(Treasury, host).cash // GP], f"{owner} {host}")
        dossier = dossier_on(game, owner, host)
        regard = regard_of(game, host).get(owner, 0) if has_ambitions(game, host) else None
        game.put(dossier.with_(treasury=gold * GP, regard=regard, week=game.week, reported=False))


def deliver_reports(game: Game) -> None:
    """At a turn's end, each agent's latest. What it tells is not told again by the scouts."""
    for dossier in game.all(Dossier):
        if not dossier.reported:
            owner = dossier.domain
            seen = [each for each in sightings_of(game, owner) if each.banner == dossier.host]
            for each in seen:
                game.put(each.with_(reported=True))
            game.put(dossier.with_(reported=True))
            if game.get(Domain, owner).players:
                game.tell(court(owner), AgentReported(owner, dossier, seen))


def forget_the_ended(game: Game, ended: DomainEnded) -> None:
    for dossier in game.where(Dossier, "host", ended.domain):
        game.remove(dossier)
    for sighting in game.where(Sighting, "banner", ended.domain):
        game.remove(sighting)


def agents_at(world: World, host: DomainId) -> list[Dossier]:
    return [each for each in world.where(Dossier, "host", host) if each.agent]


def unmask(game: Game, dossier: Dossier) -> None:
    owner, host = dossier.domain, dossier.host
    game.put(dossier.with_(agent=False))
    game.tell(court(host), SpyCaught(host, owner, was_placed=True))
    game.tell(court(owner), AgentLost(owner, host))


def hunt_agents(game: Game, host: DomainId, chances: int, out_of: int) -> None:
    """The dice stay unshown, since a miss would tell the host that there is somebody to find."""
    for dossier in agents_at(game, host) if chances else ():
        if game.roll(f"d{out_of}", "war.unmasking", f"{dossier.domain} {host}").total <= chances:
            unmask(game, dossier)


def hunt_each_season(game: Game) -> None:
    """Where confidence is scored, its checks do the hunting."""
    if not game.has_rules_for(Subject.CONFIDENCE):
        for host in game.all(Domain):
            hunt_agents(game, host.id, game.tables(ScoutTables).spy.unmasked_in_six, 6)
