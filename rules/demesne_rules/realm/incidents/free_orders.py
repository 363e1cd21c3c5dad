"""Orders in a ruler's own words, which the DM answers in words and effects."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, NamedTuple, Self

from pydantic import Field

from demesne_rules.engine.audience import Audience, DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Request, ask_dm, waiting
from demesne_rules.engine.model import Packed
from demesne_rules.engine.money import read_money
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.system import Slot
from demesne_rules.engine.words.text import COUNT_LIMIT, Words, listed, read_number
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.incidents.effects import (
    ITEM_LIMIT,
    Belonging,
    Company,
    Cost,
    Effect,
    Gain,
    apply_all,
)
from demesne_rules.realm.military.forces import check_room_for_a_force

WAITING_LIMIT = 3

_WHY = "The DM's ruling"
_GIST = 60

Box = Annotated[str, Field(max_length=200)]


class Tally(NamedTuple):
    """A system's own figure, which the DM can move by naming it in an answer."""

    name: str
    effect: Callable[[int], Effect]


TALLIES = Slot[Tally]()


class OrderSent(DomainFact):
    text: str


class OrderAnswered(DomainFact):
    subject: str
    words: str
    effects: Sequence[Effect]


class SendOrder(RulerOrder, tag="order"):
    text: Words

    def rule(self, game: Game, domain: Domain) -> str:
        if not self.text:
            raise Refusal("Write what you want done, so that the DM can rule on it.")
        if sum(order.domain == domain.id for order in waiting(game, FreeOrder)) >= WAITING_LIMIT:
            raise Refusal(
                f"{WAITING_LIMIT} orders of {domain.name} are waiting. Let the DM answer one first."
            )
        order = FreeOrder(domain=domain.id, text=self.text)
        ask_dm(game, order)
        game.tell(court(domain.id), OrderSent(domain.id, self.text))
        return f"{domain.name} sent the DM the order {order.subject(game)}."


class FreeOrder(Request, tag="free-order"):
    domain: DomainId
    text: str
    treasury: Box = Field("", title="Treasury, such as +200 or -50 gp")
    people: Box = Field("", title="People, such as +30 or -5")
    troops: Box = Field("", title="Troops, such as +20 or -5")
    more: Box = Field("", title="More: item A horn; xp 50; confidence -5")
    effects: tuple[Packed[Effect], ...] = ()
    """As read from the boxes."""

    @property
    def asker(self) -> Audience:
        return court(self.domain)

    def subject(self, world: World) -> str:
        text = " ".join(self.text.split())
        return f"“{text if len(text) <= _GIST else text[:_GIST].rstrip() + '…'}”"

    def gap(self, world: World) -> str:
        return "" if self.note or self.effects else "It needs an answer of its own."

    def amended(self, game: Game) -> Self:
        tallies = dict(game.provided(TALLIES))
        counts, items = dict.fromkeys(("xp", "stores", *tallies), 0), []
        for typed in filter(None, map(str.strip, self.more.split(";"))):
            name, value = _extra(typed, list(counts))
            if name != "item":
                counts[name] += _signed("More", value, _count)
            elif len(value) > ITEM_LIMIT:
                raise Refusal(f"More: an item has at most {ITEM_LIMIT} characters.")
            else:
                items.append(Belonging(name=value))
        if max(map(abs, counts.values())) > COUNT_LIMIT:
            raise Refusal(f"More: each effect comes to at most {COUNT_LIMIT:,}.")
        own = [effect(points) for name, effect in tallies.items() if (points := counts.pop(name))]
        counts["coin"] = _signed("Treasury", self.treasury, read_money)
        counts["people"] = _signed("People", self.people, _count)
        counts["troops"] = _signed("Troops", self.troops, _count)
        return self.with_(effects=(*_gains_and_losses(counts), *items, *own))

    def approve(self, game: Game) -> None:
        if any(isinstance(effect, Company) for effect in self.effects):
            check_room_for_a_force(game, self.domain)
        changes, subject = apply_all(game, self.domain, _WHY, self.effects), self.subject(game)
        fact = OrderAnswered(self.domain, subject, self.note, self.effects, changes=changes)
        game.tell(self.asker, fact)
        game.log(self.domain, f"The DM's answer to {subject}: {self.note or 'carried out.'}")


def _gains_and_losses(counts: dict[str, int]) -> Iterator[Effect]:
    if losses := {name: -count for name, count in counts.items() if count < 0}:
        yield Cost.model_validate(losses)
    if gains := {name: count for name, count in counts.items() if count > 0 and name != "troops"}:
        yield Gain.model_validate(gains)
    if counts["troops"] > 0:
        yield Company(foot=counts["troops"])


def _extra(typed: str, names: list[str]) -> tuple[str, str]:
    either = "|".join(names)
    if match := re.fullmatch(rf"((?a:{either}|item))\b\s*[:=]?\s*(\S.*)", typed, re.I | re.S):
        return match[1].lower(), match[2]
    if match := re.fullmatch(rf"(\S.*?)\s*((?a:{either}))", typed, re.I):
        return match[2].lower(), match[1]
    raise Refusal(
        f"More: “{typed[:30]}” is not an effect in this campaign. Write "
        f"{listed(['item', *names], 'or')} and its value, with a semicolon between effects."
    )


def _count(typed: str) -> int:
    number = read_number(typed)
    if number % 1 or number > COUNT_LIMIT:
        raise ValueError(f"give a whole number up to {COUNT_LIMIT:,}")
    return int(number)


def _signed(label: str, typed: str, read: Callable[[str], int]) -> int:
    text = typed.strip() or "0"
    loss = text[0] in "-−–"
    try:
        amount = read(text[1:] if loss else text.removeprefix("+"))
    except ValueError as error:
        raise Refusal(f"{label}: {error}. Put a minus in front for a loss.") from None
    return -amount if loss else amount
