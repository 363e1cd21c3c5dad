"""Which moves a court thinks best. Nothing here sees more than that court does."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from heapq import heappop, heappush

from demesne_rules.engine.audience import court
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.npc.moves import ANSWERS, MOVES, Concern, Counsel, Move, Prospect
from demesne_rules.realm.npc.purse import purse_of
from demesne_rules.realm.npc.rivals.memory import regard_of
from demesne_rules.realm.npc.tables import RulerTables
from demesne_rules.realm.npc.temperaments import Temperament

Hopes = Mapping[Concern, int]
"""For each concern that has been looked into, the score of the best that it had left."""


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
    concerns = (*counsel.view.provided(ANSWERS), *counsel.view.provided(MOVES))
    return iter(Ranking(counsel, concerns, {}))


class Ranking:
    """The moves worth making, best first. Each order names its domain, and may yet be refused."""

    def __init__(self, counsel: Counsel, concerns: Iterable[Concern], hopes: Hopes) -> None:
        """A concern in `hopes` is looked into only when nothing better than its hope is left."""
        self._counsel, self._concerns = counsel, dict.fromkeys(concerns)
        self._queue: list[tuple[int, tuple[int, ...], Concern, Move | Prospect]] = []
        """A heap. Of two with one score, the first to be proposed comes first."""
        for place, concern in enumerate(self._concerns):
            if concern not in hopes:
                self._weigh(concern, (place,), concern(counsel))
            elif hopes[concern]:
                again = Prospect({}, concern(counsel))
                heappush(self._queue, (-hopes[concern], (place,), concern, again))

    def __iter__(self) -> Iterator[Move]:
        while self._queue:
            _, place, concern, best = self._queue[0]
            if isinstance(best, Move):
                yield _addressed(best, self._counsel.domain)
            heappop(self._queue)
            if isinstance(best, Prospect):
                self._weigh(concern, place, best.moves)

    @property
    def hopes(self) -> dict[Concern, int]:
        """The latest move counts as left, since its concern may have another like it."""
        hopes = dict.fromkeys(self._concerns, 0)
        for rank, _, concern, _ in self._queue:
            hopes[concern] = max(hopes[concern], -rank)
        return hopes

    def _weigh(
        self, concern: Concern, place: tuple[int, ...], moves: Iterator[Move | Prospect]
    ) -> None:
        """What cannot even be weighed, as hiring cannot without land, must never stop a turn."""
        try:
            found = list(moves)
        except Refusal:
            return
        for number, move in enumerate(found):
            if (score := self._counsel.weigh(move.motives)) > 0:
                heappush(self._queue, (-score, (*place, number), concern, move))


def _addressed(move: Move, domain: Domain) -> Move:
    if isinstance(move.order, RulerOrder):
        return move._replace(order=move.order.with_(domain=domain.name))
    return move
