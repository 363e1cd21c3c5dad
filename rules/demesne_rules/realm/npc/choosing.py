"""Which moves a court thinks best. Nothing here sees more than that court does."""

from collections.abc import Iterable
from operator import itemgetter

from demesne_rules.engine.audience import court
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.npc.moves import ANSWERS, MOVES, Concern, Counsel, Move
from demesne_rules.realm.npc.purse import purse_of
from demesne_rules.realm.npc.rivals.memory import regard_of
from demesne_rules.realm.npc.tables import RulerTables
from demesne_rules.realm.npc.temperaments import Temperament


def counsel_of(world: World, domain: Domain, temperament: Temperament) -> Counsel:
    view = world.seen_by(court(domain.id))
    tables = view.tables(RulerTables)
    return Counsel(
        view,
        domain,
        temperament,
        purse_of(view, domain.id, temperament),
        {motive: weight for motive, weight in tables.weights[temperament].items() if weight},
        regard_of(view, domain.id),
        tables.moves,
    )


def ranked_moves(counsel: Counsel) -> list[Move]:
    concerns = (*counsel.view.provided(ANSWERS), *counsel.view.provided(MOVES))
    return [move for move, _ in ranked(counsel, concerns)]


def ranked(counsel: Counsel, concerns: Iterable[Concern]) -> list[tuple[Move, Concern]]:
    """The moves worth making, best first. Each order names its domain, and may yet be refused."""
    moves = (
        (move, concern) for concern in dict.fromkeys(concerns) for move in _of(concern, counsel)
    )
    scored = [(counsel.score(move), move, concern) for move, concern in moves]
    scored.sort(key=itemgetter(0), reverse=True)
    return [(_addressed(move, counsel.domain), by) for score, move, by in scored if score > 0]


def _of(concern: Concern, counsel: Counsel) -> list[Move]:
    """What cannot even be weighed, as hiring cannot without land, must never stop a turn."""
    try:
        return list(concern(counsel))
    except Refusal:
        return []


def _addressed(move: Move, domain: Domain) -> Move:
    if isinstance(move.order, RulerOrder):
        return move._replace(order=move.order.with_(domain=domain.name))
    return move
