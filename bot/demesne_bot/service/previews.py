"""Deciding a map's import once, for both its preview and its confirmation."""

from typing import NamedTuple

from demesne_rules.campaign.decide import decide
from demesne_rules.engine.audience import Actor
from demesne_rules.engine.dice import DiceSource
from demesne_rules.engine.game import Outcome, Unconfirmed
from demesne_rules.engine.orders import Order
from demesne_rules.engine.world import World


class _Preview(NamedTuple):
    question: tuple[World, Actor, Order]
    """A world equals only itself, so any order given meanwhile makes it another question."""
    outcome: Outcome


class Previews:
    """One can take 100 MB, so the bot keeps only its latest. Others are decided again."""

    def __init__(self) -> None:
        self._latest: _Preview | None = None

    def decide(
        self, world: World, order: Order, actor: Actor, dice: DiceSource, *, confirmed: bool
    ) -> Outcome:
        question, latest, self._latest = (world, actor, order), self._latest, None
        if latest and latest.question == question:
            outcome = latest.outcome
        else:
            outcome = decide(world, order, actor, dice)
        if outcome.warning and not confirmed:
            self._latest = _Preview(question, outcome)
            raise Unconfirmed(outcome.warning)
        return outcome

    def forget(self) -> None:
        self._latest = None
