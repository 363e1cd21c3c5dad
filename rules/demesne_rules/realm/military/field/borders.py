"""Who hears of it when a force crosses a border, or meets another with which it is at peace."""

from collections.abc import Sequence

from demesne_rules.engine.audience import DM, DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import are_enemies, enemies_of, friends_of
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.military.field.halts import dm_judges_meetings, halt
from demesne_rules.realm.military.field.routes import crosses_border
from demesne_rules.realm.military.forces import Force, forces_of, in_order
from demesne_rules.realm.signals import EnemyEntered


class BorderCrossed(DomainFact):
    by: DomainId
    at_war: bool


class ForcesMet(DomainFact):
    """At peace."""

    own: Sequence[Force]
    others: Sequence[DomainId]


def report_entries(game: Game, before: Sequence[Force]) -> None:
    """`before` are the forces that have just stepped together, as they stood before the step."""
    crossings: dict[tuple[DomainId, DomainId], HexId] = {}
    columns: dict[tuple[HexId, DomainId], list[Force]] = {}
    for force in before:
        left, here = game.find(Hex, force.hex), game.get(Hex, force.route[0])
        columns.setdefault((here.id, force.domain), []).append(game.get(Force, force.id))
        if here.holder and crosses_border(left, here, friends_of(game, force.domain)):
            crossings.setdefault((here.holder, force.domain), here.id)
    for (holder, by), hex_id in crossings.items():
        fact = BorderCrossed(holder, by, are_enemies(game, holder, by), place=hex_id)
        game.tell(court(holder), fact)
        if dm_judges_meetings(game):
            game.tell(DM, fact)
        if _begins_an_invasion(game, by, holder, before):
            game.signal(EnemyEntered(holder, fact.at_war))
    _report_meetings(game, columns)


def _begins_an_invasion(
    world: World, by: DomainId, holder: DomainId, before: Sequence[Force]
) -> bool:
    """Or an army split into fifty would shake the domain fifty times."""

    def inside(force: Force) -> bool:
        hex_ = world.find(Hex, force.hex)
        return force.troops > 0 and hex_ is not None and hex_.holder == holder

    now, earlier = forces_of(world, by), {force.id: force for force in before}
    return any(map(inside, now)) and not any(inside(earlier.get(f.id, f)) for f in now)


def _report_meetings(game: Game, columns: dict[tuple[HexId, DomainId], list[Force]]) -> None:
    told: set[tuple[HexId, DomainId]] = set()
    for (hex_id, domain), column in columns.items():
        if (hex_id, domain) in told or not (strangers := _strangers(game, hex_id, domain)):
            continue
        others = list(dict.fromkeys(force.domain for force in strangers))
        game.tell(court(domain), ForcesMet(domain, column, others, place=hex_id))
        for other in others:
            own = [force for force in strangers if force.domain == other]
            game.tell(court(other), ForcesMet(other, own, [domain], place=hex_id))
            told.add((hex_id, other))
        if dm_judges_meetings(game):
            halt(game, column, strangers)


def _strangers(world: World, hex_id: HexId, domain: DomainId) -> list[Force]:
    known = {*friends_of(world, domain), *enemies_of(world, domain)}
    return in_order(f for f in world.where(Force, "hex", hex_id) if f.domain not in known)
