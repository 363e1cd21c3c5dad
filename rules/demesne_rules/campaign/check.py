"""Asking about an order without giving it. Its own rule is run, so it states its costs once."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum

from demesne_rules.engine.audience import DM, EVERYONE, Actor, Audience, court
from demesne_rules.engine.dice import Roll, read_dice
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.orders import Order
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.sandbox import Sandbox
from demesne_rules.engine.words.phrases import PHRASE
from demesne_rules.engine.words.wording import Caution
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.orders import HARMS, RulerOrder
from demesne_rules.realm.goals.campaign_end import must_go_on
from demesne_rules.realm.money.treasury import Treasury


class Unknown(Enum):
    """Why an order may do more than its quote says."""

    DICE = "Dice follow"
    SECRETS = "The rest turns on what its sender cannot know until it is done"


@dataclass(frozen=True)
class Quote:
    refusal: Refusal | None = None
    """With its cause and way out. A refused order is quoted nothing else."""
    changes: Sequence[Change] = ()
    """The ledger lines that are certain, in the books that its sender may read."""
    unknown: Unknown | None = None
    warning: Caution | None = None

    @property
    def allowed(self) -> bool:
        return self.refusal is None


class WouldHarm(DomainFact):
    """For an order with no warning of its own."""

    harms: Sequence[Change]


class WouldOnlyPay(DomainFact):
    """For an order with no warning of its own, which changes nothing but the purse."""


def check(world: World, order: Order, actor: Actor, reader: Audience | None = None) -> Quote:
    """The rule is followed as far as its first die, so the campaign's dice play no part.

    `reader` says whose books are quoted for an order that names no domain, such as an answer.
    """
    trial = _Trial(world, actor, reader)
    try:
        with suppress(_DieCast):
            carry_out(trial, order)
    except Refusal as refusal:
        return Quote(refusal)
    if isinstance(order, RulerOrder) and order.warned_at_the_door and trial.caution is None:
        _warn_at_the_door(trial)
    return Quote(None, trial.certain(), trial.unknown, trial.caution)


def carry_out(game: Game, order: Order) -> str:
    if not order.after_the_end:
        must_go_on(game)
    for system in game.rules.systems:
        if type(order) in system.orders:
            game.require(system.name)
    return order.carry_out(game)


class _DieCast(Exception):
    pass


class _Trial(Sandbox):
    """It has the whole world, since a refusal may rest on it, and hands on only what is known."""

    def __init__(self, world: World, actor: Actor, reader: Audience | None) -> None:
        super().__init__(world, actor, listening=True)
        self._quoted_to = reader or (DM if actor.is_dm else EVERYONE)
        self.caution: Caution | None = None
        self.unknown: Unknown | None = None
        self._known_lines: int | None = None

    def roll(self, expression: str, step: str, subject: str = "") -> Roll:
        least, most = read_dice(expression).span
        if least < most and step != PHRASE and step not in self._dictated:
            self._know_no_more(Unknown.DICE)
            raise _DieCast
        return super().roll(expression, step, subject)

    def confirm(self, fact: Fact, alternative: str = "", *, blind: bool = False) -> None:
        super().confirm(fact, alternative)
        if self._warning and self.caution is None:
            self.caution = Caution(fact.told_to(self._reader), self._warning, alternative)
        if blind:
            self._know_no_more(Unknown.SECRETS)

    def _know_no_more(self, why: Unknown) -> None:
        if self.unknown is None:
            self.unknown, self._known_lines = why, len(self.trail.ledger)

    @property
    def _reader(self) -> Audience:
        if acting := self.trail.acted_for:
            return court(acting)
        return self._quoted_to

    def certain(self) -> Sequence[Change]:
        return Fact(changes=self.trail.ledger[: self._known_lines]).told_to(self._reader).changes

    def only_pays(self) -> bool:
        paid = any(change.amount < 0 for change in self.trail.ledger)
        return paid and not self.unknown and all(e.kind is Treasury for e in self._changed())


def _warn_at_the_door(trial: _Trial) -> None:
    """So that no order, today's or a later one, harms its own domain or wastes its coin unasked."""
    if (domain := trial.trail.acted_for) is None:
        return
    changes = trial.certain()
    if harms := [c for c in changes if any(hurts(c) for hurts in trial.provided(HARMS))]:
        trial.confirm(WouldHarm(domain, harms, changes=changes))
    elif trial.only_pays():
        trial.confirm(WouldOnlyPay(domain, changes=changes))
