"""The DM's hand on any stored number."""

import re

from pydantic import Field

from demesne_rules.engine.audience import Actor, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.money import read_money
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import named, read_count
from demesne_rules.engine.world import World
from demesne_rules.realm.books.dials import RULING, Dial, Fix, Number, numbers_of
from demesne_rules.realm.domains.domains import Domain

REASON_LIMIT = 300

_AMOUNT = re.compile(r"\s*(=?)\s*([+\-−–]?)(.*)", re.DOTALL)


def adjustable(world: World, actor: Actor, name: str) -> list[str]:
    actor.must_be_dm()
    domain = named(world.all(Domain), name, "domain")
    return [figure.name for figure in numbers_of(world, domain) if figure.dial]


class FigureAdjusted(DomainFact):
    name: str
    before: int
    after: int
    money: bool
    reason: str


class Adjust(DmOrder, tag="adjust"):
    """It sets the number and sets off nothing: unrest that it adds costs no confidence."""

    after_the_end = True

    domain: str
    figure: str
    amount: str = Field(max_length=60)
    reason: str = Field(max_length=REASON_LIMIT)
    tell: bool = True

    def decree(self, game: Game) -> str:
        domain = named(game.all(Domain), self.domain, "domain")
        figures = numbers_of(game, domain)
        figure = named(figures, self.figure, f"figure of {domain.name}")
        if figure.dial is None or isinstance(figure.value, str):
            raise Refusal(
                f"{figure.name} is worked out from other figures, so adjust those. {figure.rule}"
            )
        if not (reason := " ".join(self.reason.split())):
            raise Refusal("Give a reason. It goes in the journal.")
        value = self._value(figure, figure.value, figure.dial)
        told = self.tell and not figure.secret
        start = len(game.trail.ledger)
        figure.dial.turn(game, Fix(value, value - figure.value, reason if told else ""))
        changes = game.trail.ledger[start:]
        # A region's people are only a part of the figure that the ledger keeps.
        own = [change for change in changes if change.figure == figure.ledger]
        if own and own[0].before == figure.value:
            value = own[-1].after
        change = f"{figure.shown} → {figure.written(value)}"
        if told:
            fact = FigureAdjusted(
                domain.id, figure.name, figure.value, value, figure.money, reason, changes=changes
            )
            game.tell(court(domain.id), fact)
            game.log(domain.id, f"{RULING}: {figure.name} {change}. {reason}")
        unsaid = "" if told else " The court was not told."
        return f"{domain.name}: {figure.name} {change}.{unsaid} Reason: {reason}"

    def _value(self, figure: Number, now: int, dial: Dial) -> int:
        outright, sign, digits = next(_AMOUNT.finditer(self.amount)).groups()
        try:
            size = read_money(digits) if figure.money else read_count(digits)
        except ValueError as error:
            advice = "Write +200 to add, -200 to take away, or 200 to set it."
            raise Refusal(f"amount: {error}. {advice}") from None
        value = (size if sign in ("", "+") else -size) + (now if sign and not outright else 0)
        if value == now:
            raise Refusal(f"{figure.name} is already {figure.shown}.")
        if not dial.least <= value <= dial.most:
            low = value < dial.least
            bound = (
                f"below {figure.written(dial.least)}"
                if low
                else f"above {figure.written(dial.most)}"
            )
            raise Refusal(
                f"{figure.name} cannot go {bound}. "
                f"It is {figure.shown}, and that would make it {figure.written(value)}."
            )
        return value
