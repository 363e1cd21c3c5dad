"""One attempt at an action or Event, as its rule sees it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal, WayOut
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.systems.mandate.actions.caveats import Caveat
from demesne_rules.systems.mandate.actions.results import AlreadyZero, InVain, LimitFrozen, Result
from demesne_rules.systems.mandate.leaders.leaders import Leader, leader_named
from demesne_rules.systems.mandate.nations.nations import Nation, magnitude
from demesne_rules.systems.mandate.nations.traits import LIMIT
from demesne_rules.systems.mandate.rounds.agendas import Plan
from demesne_rules.systems.mandate.tables import Entry, MandateTables


@dataclass
class Deed:
    game: Game
    actor: DomainId
    plan: Plan
    margin: int = 0
    """Threshold successes."""
    heard: dict[DomainId, Result] = field(default_factory=dict)
    """What other nations hear of it, where that is not what the actor hears."""
    live: bool = False
    """The round has reached it, so that what came before is fact and not supposition."""
    unfelt: InVain | None = None
    """Why it changed nothing, where that is the target's secret."""
    entry: Entry = field(init=False)

    def __post_init__(self) -> None:
        self.entry = self.game.tables(MandateTables).entry(self.plan.action)

    @property
    def target(self) -> DomainId:
        """An Internal action is aimed at its own doer."""
        return self.plan.targets[0] if self.entry.external else self.actor

    @property
    def own(self) -> Nation:
        return self.game.get(Nation, self.actor)

    @property
    def other(self) -> Nation:
        return self.game.get(Nation, self.target)

    @property
    def other_name(self) -> str:
        return name_of(self.game, self.target)

    @property
    def size(self) -> int:
        return magnitude(self.game, self.actor)

    @property
    def gap(self) -> int:
        """How many Magnitudes smaller the target is."""
        return self.size - magnitude(self.game, self.target)

    @property
    def leader(self) -> Leader | None:
        lead = self.plan.lead
        return leader_named(self.game, self.actor, lead.leader) if lead else None

    def one_and_per(self, successes: int) -> int:
        """One, and one more for every so many threshold successes."""
        return 1 + self.margin // successes

    def change_target(self, changed: Nation, unless: InVain) -> None:
        """`unless` is what the target and the DM read if that is no change."""
        if changed == self.other:
            self.unfelt = unless
        self.game.put(changed)

    def weaken_target(self, attribute: str, by: int) -> None:
        self.change_target(self.other.weakened(attribute, by), AlreadyZero(attribute))

    def strain_target(self, by: int) -> None:
        why = LimitFrozen() if self.other.in_break else AlreadyZero(LIMIT)
        self.change_target(self.other.strained(by), why)


def _nothing(deed: Deed) -> None:
    pass


class Rule(NamedTuple):
    """What an entry does beyond its row in the table.

    `needs` and `terms` refuse. They read only what the actor may know, so a refusal tells no
    secret; nor may the result that `effect` returns hold a figure from the target's sheet.
    """

    effect: Callable[[Deed], Result]
    needs: Callable[[Deed], None] = _nothing
    """Checks the situation."""
    terms: Callable[[Deed], None] = _nothing
    """Checks the options in `takes`."""
    takes: tuple[str, ...] = ()
    failure: Callable[[Deed], None] = _nothing
    foreseen: bool = True
    """Later entries in a queue may count on its effect."""
    least_margin: Callable[[Deed], int] = lambda deed: 0
    """Below this, a success gains nothing."""
    caveat: Callable[[Deed], Caveat | None] = _nothing


def by_the_margin(deed: Deed) -> int:
    """The least margin of an effect that is counted by the margin alone."""
    return 1


def demand(condition: object, refusal: str, way_out: WayOut | None = None) -> None:
    if not condition:
        raise Refusal(refusal, way_out)
