"""What a ruler might do, and why. The realm and each system propose moves, and score none."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from enum import StrEnum
from functools import wraps
from typing import Any, NamedTuple, TypeVar, TypeVarTuple, cast

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.matters import Decision, Matter
from demesne_rules.engine.orders import Order
from demesne_rules.engine.system import Slot
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.npc.aims import Aim
from demesne_rules.realm.npc.temperaments import Temperament

D = TypeVar("D", bound=Decision)
T = TypeVar("T")
About = TypeVarTuple("About")


class Motive(StrEnum):
    SAFETY = "safety"
    CALM = "calm"
    DUTY = "duty"
    THRIFT = "thrift"
    GROWTH = "growth"
    TRADE = "trade"
    PEACE = "peace"
    ARMS = "arms"
    CONQUEST = "conquest"
    TRIBUTE = "tribute"
    INTRIGUE = "intrigue"
    GRATITUDE = "gratitude"
    GRUDGE = "grudge"


Motives = Mapping[Motive, int]


class Reason(Fact):
    """What a move rests on, all of it known to its court. A view titles it “Do this: why”."""


class Speech(StrEnum):
    """What a ruler has to say: the first three in an offer, and the rest in an answer."""

    DEMAND = "demand"
    PEACE = "peace"
    FRIENDSHIP = "friendship"
    WELCOME = "welcome"
    AFRAID = "afraid"
    GRUDGE = "grudge"
    TOO_DEAR = "too_dear"
    PAID_BEFORE = "paid_before"
    UNAFRAID = "unafraid"
    WINNING = "winning"
    NO_USE = "no_use"


class Spoken(NamedTuple):
    speech: Speech
    to: DomainId | None


class Move(NamedTuple):
    order: Order
    """One that a player could give. An `Answer` to a decision is a move too."""
    reason: Reason
    motives: Motives
    """How well it serves each, from −10 to 10."""
    spoken: Spoken | None = None
    betrays: DomainId | None = None
    """The domain on which it starts a war, or which it renounces."""
    returns: int = 0
    """Coin of another's that it hands back, which is no spending of its own."""


class Prospect(NamedTuple):
    """Moves that take some working out, which is put off until nothing better is left."""

    motives: Motives
    """None of its moves serves better."""
    moves: Iterator["Move | Prospect"]
    """A generator that has not been started."""


class Counsel(NamedTuple):
    """All that a ruler's choices may rest on. It is taken afresh after each order."""

    view: World
    """The world as the domain's court knows it."""
    domain: Domain
    temperament: Temperament
    allowance: Callable[["Counsel"], int]
    weights: Mapping[Motive, int]
    """Of their temperament. A motive that it lacks need not be looked into."""
    regard: Mapping[str, int]
    """What they remember of other domains, from −10 to 10."""
    points: Mapping[Aim, Motives]
    findings: dict[Hashable, Any]
    """What has been worked out `once`."""

    @property
    def purse(self) -> int:
        """The coin that they will part with now."""
        return self.allowance(self)

    def motives(self, *aims: Aim) -> Motives:
        """What a move with these aims serves, by the tables."""
        if len(aims) == 1:
            return self.points[aims[0]]
        total: dict[Motive, int] = {}
        for aim in aims:
            for motive, points in self.points[aim].items():
                total[motive] = total.get(motive, 0) + points
        return total

    def decisions(self, kind: Callable[..., D]) -> list[tuple[str, D]]:
        """Those of a kind that wait for this court, each with its matter's id."""
        wanted = cast(type, kind)
        return [
            (m.id, cast(D, m.question)) for m in _matters(self) if isinstance(m.question, wanted)
        ]

    def score(self, move: Move) -> int:
        """A move is made only if this is above 0."""
        return self.weigh(move.motives)

    def weigh(self, motives: Motives) -> int:
        return sum([self.weights.get(motive, 0) * how for motive, how in motives.items()])


def once(work: Callable[[Counsel, *About], T]) -> Callable[[Counsel, *About], T]:
    """For what several concerns ask. They share the result, which must not be changed."""

    @wraps(work)
    def finding(counsel: Counsel, *about: *About) -> T:
        findings, question = counsel.findings, (work, about)
        if question not in findings:
            findings[question] = work(counsel, *about)
        found: T = findings[question]
        return found

    return finding


@once
def _matters(counsel: Counsel) -> list[Matter]:
    return counsel.view.where(Matter, "decider", counsel.domain.id)


Concern = Callable[[Counsel], Iterator[Move | Prospect]]
MOVES = Slot[Concern]()
"""One function for each concern, such as unrest. They are looked into once a turn."""
ANSWERS = Slot[Concern]()
"""The concerns that a decision raises, which are looked into whenever one waits."""
