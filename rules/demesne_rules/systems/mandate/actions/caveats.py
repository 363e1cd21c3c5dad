"""What a doer should know beforehand, where an entry's summary promises more than it gives."""

from collections.abc import Sequence

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.facts import Values
from demesne_rules.realm.diplomacy.treaties import Treaty


class PointsAreFull(Values):
    pass


class BoostsAreFull(Values):
    attributes: Sequence[str]


class SpiesAreFull(Values):
    turns: int


class TreatiesAtStake(Values):
    treaties: Sequence[tuple[DomainId, Treaty]]
    """Each with its partner."""


class CannotDestroy(Values):
    pass


class BindsBothWays(Values):
    target: DomainId


Caveat = (
    PointsAreFull | BoostsAreFull | SpiesAreFull | TreatiesAtStake | CannotDestroy | BindsBothWays
)
