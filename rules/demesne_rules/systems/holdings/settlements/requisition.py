"""Taxes in kind: goods and services that the people find for their rulers."""

from collections import Counter
from typing import Literal

from pydantic import Field

from demesne_rules.engine.audience import Audience, DomainId, UserId, court, player
from demesne_rules.engine.calendar import TurnLength
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Request, ask_dm, waiting
from demesne_rules.engine.model import Frozen
from demesne_rules.engine.money import gp
from demesne_rules.engine.orders import Order
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Keyword, Name, named, with_article
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.hexes import Settlement, in_revolt
from demesne_rules.realm.military.sieges.sieges import is_besieged
from demesne_rules.realm.money.payments import Amount
from demesne_rules.systems.holdings import ways_out
from demesne_rules.systems.holdings.forts.retirees import Retreat, is_retired
from demesne_rules.systems.holdings.settings import HoldingsSettings, in_copper
from demesne_rules.systems.holdings.settlements.development import (
    census,
    governed_land,
    level_of,
    market_class,
    so_many,
)
from demesne_rules.systems.holdings.settlements.labor import (
    Attempt,
    Attempts,
    attempts_of,
    labor_free,
    span_of,
)
from demesne_rules.systems.holdings.tables import HoldingsTables, Level

_TAX_SHARE = 10


def taxpayers(world: World, domain: DomainId) -> Counter[Settlement]:
    free = (hex_ for hex_ in governed_land(world, domain) if not is_besieged(world, hex_.id))
    return census(hex_ for hex_ in free if not in_revolt(world, hex_))


def goods_ceiling(world: World, domain: DomainId, rarity: int) -> int:
    """A tenth of what the settlements of that class or higher produce in a Span."""
    plans = world.tables(HoldingsTables).settlements
    found = taxpayers(world, domain).items()
    made = sum(plans[kind].production * n for kind, n in found if market_class(kind) >= rarity)
    return in_copper(world, made) // _TAX_SHARE


def _goods_left(world: World, domain: DomainId, rarity: int, span: int) -> int:
    """Rare goods come from large settlements, whose tenths are part of every lower ceiling too."""
    taken = [each for each in attempts_of(world, domain) if span_of(world, each.week) == span]
    left = (
        goods_ceiling(world, domain, least) - sum(a.goods for a in taken if a.rarity >= least)
        for least in range(1, rarity + 1)
    )
    return max(0, min(left))


class Need(Frozen):
    what: Name
    value: Amount
    rarity: int = Field(1, ge=1, le=5)
    kind: Keyword[Literal["goods", "services"]] = "goods"
    turn: TurnLength = TurnLength.MONTH
    """The length of the campaign's turns: each Span of one allows a try."""


class Requisitioned(DomainFact):
    need: Need
    found: bool
    odds: int
    """In 6."""
    level: Level
    tries_left: int
    note: str
    """The DM's, on a favour."""

    @property
    def verb(self) -> str:
        return "provides" if self.found else "cannot find"


def _open_spans(world: World, domain: DomainId, need: Need) -> list[int]:
    last_week = world.week - world.week % need.turn.weeks + need.turn.weeks - 1
    spans = range(span_of(world, world.week), span_of(world, last_week) + 1)
    tried = {span_of(world, a.week) for a in attempts_of(world, domain) if a.rarity == need.rarity}
    return [span for span in spans if span not in tried]


def _span_for(world: World, domain: DomainId, need: Need) -> int:
    """The first Span of this turn that has a try left and enough to give, or a refusal."""
    level, levels = level_of(world, domain), world.tables(HoldingsTables).levels
    if len(level.odds) < need.rarity:
        first = next(each for each in levels if len(each.odds) >= need.rarity)
        raise Refusal(
            f"Rarity {need.rarity} takes {with_article(str(first))} domain, and "
            f"{name_of(world, domain)} is {level}. "
            f"{first} comes with {so_many(*first.needs)}.",
            ways_out.BUILD_SETTLEMENT,
        )
    if not taxpayers(world, domain):
        raise Refusal(
            f"Every settlement of {name_of(world, domain)} is in revolt or outside its territory, "
            "and gives nothing."
        )
    if not (spans := _open_spans(world, domain, need)):
        raise Refusal(
            f"Rarity {need.rarity} has had its one try for each Span. Try in a later turn."
        )
    if need.kind == "goods":
        left = {span: _goods_left(world, domain, need.rarity, span) for span in spans}
        most, why = max(left.values()), "a tenth of what is produced"
        if most < goods_ceiling(world, domain, need.rarity):
            why += ", less what has been given at other rarities"
            if not most:
                raise Refusal("Your settlements have given their tenth. Try in a later turn.")
    else:
        left = {span: in_copper(world, labor_free(world, domain, span)) for span in spans}
        most, why = max(left.values()), "the labor that is free"
    if not most and need.kind == "goods":
        cause = f"No settlement in the territory makes goods of rarity {need.rarity}."
        raise Refusal(cause, ways_out.SEE_FORTS)
    if not most:
        raise Refusal("No labor is free for services. Try again when a project is finished.")
    if need.value > most:
        raise Refusal(
            f"The most that can be had in {need.kind} of rarity {need.rarity} is {gp(most)} "
            f"a Span: {why}. Ask for less."
        )
    return next(span for span in spans if left[span] >= need.value)


def _try_for(game: Game, domain: DomainId, need: Need, note: str = "") -> Requisitioned:
    span, level = _span_for(game, domain, need), level_of(game, domain)
    odds = level.odds[need.rarity - 1]
    roll = game.roll("d6", "holdings.requisition", domain)
    found = roll.total <= odds
    labor = -(-need.value // in_copper(game, 1)) if found and need.kind == "services" else 0
    week = max(game.week, span * game.one(HoldingsSettings).span_weeks)
    goods = need.value if found and need.kind == "goods" else 0
    attempt = Attempt(week=week, rarity=need.rarity, labor=labor, goods=goods)
    game.put(Attempts(domain=domain, made=(*attempts_of(game, domain), attempt)))
    tries = len(_open_spans(game, domain, need))
    return Requisitioned(domain, need, found, odds, level, tries, note, rolls=[roll])


class Requisition(RulerOrder, Need, tag="holdings-requisition"):
    def rule(self, game: Game, domain: Domain) -> str:
        fact = _try_for(game, domain.id, self)
        game.tell(court(domain.id), fact)
        return f"{domain.name} {fact.verb} {self.what}, worth {gp(self.value)}."


def retreats_of(world: World, user: UserId | None) -> list[Domain]:
    return [world.get(Domain, each.domain) for each in world.all(Retreat) if user in each.party]


class AskRetiree(Order, Need, tag="holdings-ask-retiree"):
    """A retired domain owes nothing, so the DM says whether it will even look."""

    retreat: str

    def carry_out(self, game: Game) -> str:
        if (user := game.actor.user) is None:
            raise Refusal("Only a player can ask a favour.")
        domain = named(retreats_of(game, user), self.retreat, "retired domain of your party")
        if any(favour.user == user for favour in waiting(game, Favour)):
            raise Refusal("The last favour that you asked is still on the DM's desk.")
        need = Need(**self.model_dump(include=set(Need.model_fields)))
        ask_dm(game, Favour(user=user, domain=domain.id, need=need))
        return f"A request to {domain.name} for {self.what} is on the DM's desk."


class Favour(Request, tag="holdings.favour"):
    user: UserId
    domain: DomainId
    need: Need

    @property
    def asker(self) -> Audience:
        return player(self.user)

    def subject(self, world: World) -> str:
        return f"to {name_of(world, self.domain)} for {self.need.what}"

    def approve(self, game: Game) -> None:
        if not is_retired(game, self.domain):
            raise Refusal(f"A player rules {name_of(game, self.domain)} now. Decline this.")
        fact = _try_for(game, self.domain, self.need, self.note)
        for audience in (self.asker, court(self.domain)):
            game.tell(audience, fact)
