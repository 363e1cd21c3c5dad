"""What can come of an action or Event. The ratings that it moved are in the ledger's lines."""

from collections.abc import Sequence

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.facts import Values
from demesne_rules.systems.mandate.nations.relations import Bond, Tie
from demesne_rules.systems.mandate.nations.traits import Dots


class Result(Values):
    """It did what its entry says. Each subclass has more to tell."""


class InVain(Result):
    """It made its roll, and its doer can see that nothing came of it."""


class LimitFrozen(InVain):
    pass


class AlreadyZero(InVain):
    trait: str


class TooLittleToTax(InVain):
    margin: int
    """What the first point takes."""


class TreatyRefused(InVain):
    tie: Tie


class NoRoomForPoints(Result):
    pass


class NoRoomForTribute(Result):
    pass


class WarDeclared(Result):
    foes: Sequence[DomainId]


class WillBroken(Result):
    pass


class TreatyOffered(Result):
    tie: Tie


class TreatySealed(Result):
    """With the tie of war, that is a peace."""

    tie: Tie


class NoticeGiven(Result):
    treaties: Sequence[Bond]


class TreatiesViolated(Result):
    treaties: Sequence[Bond]


class TreatiesRenewed(Result):
    treaties: Sequence[Bond]


class GamesLost(Result):
    pass


class PatronageCut(Result):
    """By either side, where it does not end by the client's own act."""


class SpyPlanted(Result):
    spies: int


class SpiesRenewed(Result):
    turns: int


class SpiesCaught(Result):
    spies: int


class Researched(Result):
    specialty: Dots


class BoostMaintained(Result):
    attribute: str
    turns: int


class Calmed(Result):
    leader: str


class ColonyFounded(Result):
    name: str
