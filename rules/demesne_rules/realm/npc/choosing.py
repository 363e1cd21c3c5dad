"""Which moves a court thinks best. Nothing here sees more than that court does."""

from demesne_rules.engine.audience import court
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.npc.moves import MOVES, Counsel, Move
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
    """Those worth making, best first. Each order names its domain, and may yet be refused."""
    moves = (move for concern in counsel.view.provided(MOVES) for move in concern(counsel))
    worthwhile = [_addressed(move, counsel.domain) for move in moves if counsel.score(move) > 0]
    return sorted(worthwhile, key=counsel.score, reverse=True)


def _addressed(move: Move, domain: Domain) -> Move:
    if isinstance(move.order, RulerOrder):
        return move._replace(order=move.order.with_(domain=domain.name))
    return move
