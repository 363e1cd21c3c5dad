"""The wars and pacts with which a scenario starts."""

from collections import defaultdict
from collections.abc import Callable
from enum import StrEnum
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from demesne_rules.engine.game import Game
from demesne_rules.engine.money import Gold
from demesne_rules.engine.system import Slot
from demesne_rules.engine.words.text import Name, Words, folded
from demesne_rules.realm.diplomacy.relations import Footing, Relation
from demesne_rules.realm.diplomacy.trade import open_trade
from demesne_rules.realm.diplomacy.treaties import Sides
from demesne_rules.realm.diplomacy.tribute import MOST_MONTHS, USUAL_MONTHS, Tribute
from demesne_rules.realm.domains.domains import domain_id
from demesne_rules.realm.domains.entries import Entry


class RelationKind(StrEnum):
    WAR = "war"
    ALLIANCE = "alliance"
    MARRIAGE = "marriage"
    TRADE = "trade"
    TRIBUTE = "tribute"


def _kind(typed: object) -> object:
    return folded(typed).removesuffix(" agreement") if isinstance(typed, str) else typed


class RelationEntry(Entry):
    kind: Annotated[RelationKind, BeforeValidator(_kind)]
    between: tuple[Name, ...] = Field(min_length=2, max_length=2)
    """The first began the war, or pays the tribute."""
    monthly: Gold = 0
    months: int | None = Field(None, ge=1, le=MOST_MONTHS)
    terms: Words = ""

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if len(set(self.sides)) == 1:
            raise ValueError(f"name two domains, and not {self.between[0]} twice")
        if self.kind is RelationKind.TRIBUTE and not self.monthly:
            raise ValueError("monthly: say how much tribute is paid each month")
        if self.kind is not RelationKind.TRIBUTE and (self.monthly or self.months):
            raise ValueError("only a tribute has a monthly sum and months; list it by itself")
        return self

    @property
    def sides(self) -> Sides:
        return domain_id(self.between[0]), domain_id(self.between[1])


class Relations:
    """Those of one file so far."""

    def __init__(self) -> None:
        self._kinds: dict[frozenset[str], set[RelationKind]] = defaultdict(set)

    def has(self, entry: RelationEntry) -> bool:
        return entry.kind in self._kinds[frozenset(entry.sides)]

    def add(self, entry: RelationEntry) -> None:
        kinds, both = self._kinds[frozenset(entry.sides)], " and ".join(entry.between)
        if self.has(entry):
            raise ValueError(f"the {entry.kind} of {both} is listed twice")
        if kinds and RelationKind.WAR in {entry.kind, *kinds}:
            other = min({entry.kind, *kinds} - {RelationKind.WAR})
            raise ValueError(f"{both} are at war, which would end their {other}; list just one")
        kinds.add(entry.kind)


RELATING = Slot[Callable[[Game, RelationEntry], None]]()
"""Adds a system's own terms to a relation that a scenario lists, even while it is off."""


def relate(game: Game, entry: RelationEntry) -> None:
    """It is old news, so nobody is told and no ally is called."""
    one, other = entry.sides
    if entry.kind in (RelationKind.WAR, RelationKind.ALLIANCE):
        game.put(Relation(one=one, other=other, footing=Footing(entry.kind)))
    elif entry.kind is RelationKind.TRADE:
        open_trade(game, one, other)
    elif entry.kind is RelationKind.TRIBUTE:
        terms = {"monthly": entry.monthly, "months": entry.months or USUAL_MONTHS}
        game.put(Tribute(payer=one, payee=other, basis=entry.kind.value, **terms))
    for add_terms in game.rules.provided(RELATING):
        add_terms(game, entry)
