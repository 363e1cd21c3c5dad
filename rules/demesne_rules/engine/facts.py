"""What the rules state. A fact holds values; how it reads is settled afterwards, in a view."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self, dataclass_transform

from demesne_rules.engine.audience import DM, Audience, DomainId, court
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.ledger import Change


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Values:
    """Each subclass is a dataclass. For a part of a fact that is never told by itself.

    It is frozen for the type checker alone, since a frozen one takes three times as long to make.
    """

    def __init_subclass__(cls) -> None:
        dataclass(unsafe_hash=True)(cls)


class Fact(Values):
    """Something that has happened, or that an order warns would happen.

    It is worded once the whole order is over, so it carries each figure as it stood at the time.
    """

    place: str | None = field(default=None, kw_only=True)
    """The number of the hex where it happened."""
    changes: Sequence[Change] = field(default=(), kw_only=True)
    """The ledger lines that it wrote."""
    rolls: Sequence[Roll] = field(default=(), kw_only=True)

    def told_to(self, audience: Audience) -> Self:
        """Only the DM and a domain's own court are shown its books."""
        if not self.changes:
            return self
        known = [c for c in self.changes if audience in (DM, court(c.domain))]
        return self if len(known) == len(self.changes) else replace(self, changes=known)


class DomainFact(Fact):
    domain: DomainId


class Sight(DomainFact):
    """Nobody is told of it, so it has no wording. A traveller might have seen it."""


class Notice(NamedTuple):
    audience: Audience
    week: int
    fact: Fact
