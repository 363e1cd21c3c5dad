"""Orders in a ruler's own words, which the DM answers in words and effects."""

import re
from collections.abc import Callable
from typing import Annotated, Self

from pydantic import Field

from demesne_rules.engine.audience import Audience, DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Request, ask_dm, waiting
from demesne_rules.engine.money import read_money
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import COUNT_LIMIT, Words, read_number, signed
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.incidents.effects import Effects
from demesne_rules.systems.dominion.confidence.score import adjust

WAITING_LIMIT = 3

_WHY = "The DM's ruling"
_GIST = 60
_ITEM_LIMIT = 100
_NAME_FIRST = re.compile(r"(confidence|xp|stores|item)\b\s*[:=]?\s*(\S.*)", re.I | re.S)
_NAME_LAST = re.compile(r"(\S.*?)\s*(confidence|xp|stores)", re.I)

Box = Annotated[str, Field(max_length=200)]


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
        game.tell(court(domain.id), Report(f"{domain.name}'s order is with the DM", self.text))
        return f"{domain.name} sent the DM the order {order.subject(game)}."


class FreeOrder(Request, tag="free-order"):
    domain: DomainId
    text: str
    treasury: Box = Field("", title="Treasury, such as +200 or -50 gp")
    people: Box = Field("", title="People, such as +30 or -5")
    troops: Box = Field("", title="Troops, such as +20 or -5")
    more: Box = Field("", title="More: item A horn; xp 50; confidence -5")
    effects: Effects = Effects()
    confidence: int = 0

    @property
    def asker(self) -> Audience:
        return court(self.domain)

    def subject(self, world: World) -> str:
        text = " ".join(self.text.split())
        return f"“{text if len(text) <= _GIST else text[:_GIST].rstrip() + '…'}”"

    def present(self, world: World) -> Report:
        lines = self.effects.describe()
        lines += [Line("Confidence", signed(self.confidence))] * bool(self.confidence)
        lines.append(Line("Edit to answer and attach effects. They apply only if you approve."))
        return Report(f"An order from {name_of(world, self.domain)}", self.text, lines)

    def gap(self, world: World) -> str:
        answered = self.note or self.confidence or self.effects != Effects()
        return "" if answered else "It needs an answer of its own."

    def amended(self, game: Game) -> Self:
        items, counts = [], {"confidence": 0, "xp": 0, "stores": 0}
        for name, value in map(_extra, filter(str.strip, self.more.split(";"))):
            if name != "item":
                counts[name] += _signed("More", value, _count)
            elif len(value) > _ITEM_LIMIT:
                raise Refusal(f"More: an item has at most {_ITEM_LIMIT} characters.")
            else:
                items.append(value)
        if (confidence := counts.pop("confidence")) and not game.plays("dominion"):
            raise Refusal("More: confidence belongs to the dominion rules, which are switched off.")
        effects = Effects(
            coin=_signed("Treasury", self.treasury, read_money),
            people=_signed("People", self.people, _count),
            troops=_signed("Troops", self.troops, _count),
            items=tuple(items),
            **counts,
        )
        return self.with_(effects=effects, confidence=confidence)

    def approve(self, game: Game) -> None:
        lines = self.effects.apply(game, self.domain, _WHY)
        if self.confidence and game.plays("dominion"):
            change = adjust(game, self.domain, self.confidence, _WHY)
            held = change.amount != self.confidence
            lines.append(change.line(f"{signed(self.confidence)}, as far as the caps allow" * held))
        title = f"The DM's answer to {self.subject(game)}"
        game.tell(self.asker, Report(title, self.note or "Your orders are carried out.", lines))
        game.log(self.domain, f"{title}: {self.note or 'carried out.'}")


def _extra(typed: str) -> tuple[str, str]:
    if match := _NAME_FIRST.fullmatch(typed.strip()):
        return match[1].lower(), match[2]
    if match := _NAME_LAST.fullmatch(typed.strip()):
        return match[2].lower(), match[1]
    raise Refusal(
        f"More: “{typed.strip()[:30]}” is not an effect. Write item, xp, stores or confidence and "
        "its value, with a semicolon between effects."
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
