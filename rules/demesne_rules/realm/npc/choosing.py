"""Which moves a court thinks best. Nothing here sees more than that court does."""

from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from operator import itemgetter

from demesne_rules.engine.audience import court
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.npc.moves import ANSWERS, MOVES, About, Concern, Counsel, Move, Prospect, T
from demesne_rules.realm.npc.purse import purse_of
from demesne_rules.realm.npc.rivals.memory import regard_of
from demesne_rules.realm.npc.tables import RulerTables
from demesne_rules.realm.npc.temperaments import Temperament

Scored = list[tuple[int, Move | Prospect]]
Hopes = dict[Concern, int]
"""For each concern that has been looked into, the score of the best move that it had left."""


def counsel_of(
    world: World,
    domain: Domain,
    temperament: Temperament,
    allowance: Callable[[Counsel], int] = purse_of,
) -> Counsel:
    view = world.seen_by(court(domain.id))
    tables = view.tables(RulerTables)
    weights = {motive: weight for motive, weight in tables.weights[temperament].items() if weight}
    regard = regard_of(view, domain.id)
    return Counsel(view, domain, temperament, allowance, weights, regard, tables.moves, {})


def ranked_moves(counsel: Counsel) -> Iterator[Move]:
    return ranked(counsel, (*counsel.view.provided(ANSWERS), *counsel.view.provided(MOVES)), {})


def ranked(counsel: Counsel, concerns: Iterable[Concern], hopes: Hopes) -> Iterator[Move]:
    """The moves worth making, best first. Each order names its domain, and may yet be refused.

    A concern in `hopes` is looked into again only when nothing better than its hope is left.
    """
    queue: list[tuple[int, int, Concern]] = []
    found: dict[Concern, Scored] = {}
    for place, concern in enumerate(dict.fromkeys(concerns)):
        if concern not in hopes:
            found[concern] = _worth_making(concern, counsel)
            hopes[concern] = _best_score(found[concern])
        if hopes[concern]:
            heappush(queue, (-hopes[concern], place, concern))
    while queue:
        _, place, concern = heappop(queue)
        if concern in found:
            score, best = found[concern].pop(0)
            if isinstance(best, Prospect):
                found[concern][:0] = [(score, move) for move in _weighed(best.moves)]
            else:
                yield _addressed(best, counsel.domain)
        else:
            found[concern] = _worth_making(concern, counsel)
        hopes[concern] = _best_score(found[concern])
        if hopes[concern]:
            heappush(queue, (-hopes[concern], place, concern))


def _best_score(scored: Scored) -> int:
    return scored[0][0] if scored else 0


def _worth_making(concern: Concern, counsel: Counsel) -> Scored:
    """With their scores, best first."""
    moves = _weighed(concern, counsel)
    if not moves:
        return []
    scored = [(score, move) for move in moves if (score := counsel.score(move)) > 0]
    return sorted(scored, key=itemgetter(0), reverse=True)


def _weighed(find: Callable[[*About], Iterable[T]], *about: *About) -> list[T]:
    """What cannot even be weighed, as hiring cannot without land, must never stop a turn."""
    try:
        return list(find(*about))
    except Refusal:
        return []


def _addressed(move: Move, domain: Domain) -> Move:
    if isinstance(move.order, RulerOrder):
        return move._replace(order=move.order.with_(domain=domain.name))
    return move
