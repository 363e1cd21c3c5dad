"""Who sees which hex, and what each court is told of it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import friends_of
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.grid import HexId, ids_within
from demesne_rules.realm.land.hexes import Hex, grid_place
from demesne_rules.realm.military.combat.sides import BattleDecided
from demesne_rules.realm.military.forces import Force, Unit
from demesne_rules.realm.military.sightings.sightings import (
    Sighting,
    hosts_among,
    sight,
    sightings_of,
)
from demesne_rules.realm.military.sightings.tables import ScoutTables
from demesne_rules.realm.projects.works import Works


class TroopsSighted(DomainFact):
    """All that is new in a turn."""

    sightings: Sequence[Sighting]


def look_around(game: Game, only: set[HexId] | None = None) -> None:
    """Only the passing of time and a battle call this, so no order can be used to look."""
    hosts = hosts_among(game.all(Force))
    standing = [each for each in game.all(Sighting) if not each.gone]
    among = {*(each.hex for each in standing), *(host[0].hex for host in hosts)}
    if only is not None:
        among &= only
    watchers: dict[HexId, set[DomainId]] = defaultdict(set)
    for hex_id, domain in _watched(game, hosts, among):
        watchers[hex_id].add(domain)

    def watching(hex_id: HexId) -> set[DomainId]:
        hex_ = game.find(Hex, hex_id)
        return {*watchers[hex_id], hex_.holder} if hex_ and hex_.holder else watchers[hex_id]

    seen = {
        sight(game, observer, host).key
        for host in hosts
        if host[0].hex in among
        for observer in sorted(watching(host[0].hex) - {host[0].domain})
    }
    for old in game.find_all(Sighting, [each.key for each in standing if each.hex in among]):
        if old.key not in seen and old.domain in watching(old.hex):
            game.put(old.with_(gone=True))


class Lookout:
    """For the days of one week. It looks again only where some troops have moved or changed."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._seen: dict[str, tuple[HexId, tuple[Unit, ...]]] | None = None

    def look(self) -> None:
        game, before = self._game, self._seen
        now = self._seen = {force.id: (force.hex, force.units) for force in game.all(Force)}
        if before is None:
            look_around(game)
        elif now != before:
            changed = (key for key in now | before if now.get(key) != before.get(key))
            hexes = {each[key][0] for key in changed for each in (now, before) if key in each}
            reach = game.tables(ScoutTables).lookout_range
            look_around(
                game, {near for key in hexes for near in ids_within(grid_place(game, key), reach)}
            )


def _watched(
    world: World, hosts: Sequence[Sequence[Force]], among: set[HexId]
) -> Iterator[tuple[HexId, DomainId]]:
    """Besides each domain's own land. No lookout sees into a hex that is not on its map."""
    tables = world.tables(ScoutTables)
    yield from ((host[0].hex, host[0].domain) for host in hosts)
    riders = [host[0] for host in hosts if any(force.horse for force in host)]
    works = [w for w in world.all(Works) if not set(w.built).isdisjoint(tables.lookout_works)]
    towers = [world.find(Hex, each.hex) for each in works]
    towers += [hex_ for kind in tables.lookout_forts for hex_ in world.where(Hex, "fort", kind)]
    lookouts = [(world.find(Hex, force.hex), force.domain) for force in riders]
    lookouts += [(hex_, hex_.holder) for hex_ in towers if hex_ and hex_.holder]
    for post, domain in lookouts:
        for key in among.intersection(ids_within(post.place, tables.lookout_range) if post else ()):
            if (hex_ := world.find(Hex, key)) and hex_.known_to(court(domain)):
                yield key, domain


def look_after_battle(game: Game, battle: BattleDecided) -> None:
    """The battle's report says what became of those who have left the field."""
    if not battle.fight.is_between_domains:
        return
    look_around(game)
    for sighting in game.where(Sighting, "hex", battle.fight.hex):
        if sighting.gone:
            game.remove(sighting)


def report_sightings(game: Game) -> None:
    """Once a turn, and only troops that have come, moved or changed, and are not friends."""
    tables = game.tables(ScoutTables)
    for domain in game.all(Domain):
        new = []
        for sighting in sightings_of(game, domain.id):
            kept = tables.gone_weeks if sighting.gone else tables.kept_weeks
            if not sighting.reported:
                game.put(sighting.with_(reported=True))
                if sighting.banner not in friends_of(game, domain.id):
                    new.append(sighting)
            elif game.week - sighting.week > kept:
                game.remove(sighting)
        if new and domain.players:
            game.tell(court(domain.id), TroopsSighted(domain.id, new, place=new[0].hex))
