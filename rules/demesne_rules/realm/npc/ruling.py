"""The turn of each domain that the bot rules: its orders, its answers and the DM's digest."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import product
from typing import NamedTuple, cast

from demesne_rules.engine.audience import Actor, DomainId, court
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Decision, Matter, Stage
from demesne_rules.engine.orders import Order
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.answers import Answer, take_default
from demesne_rules.realm.desk.standing import silence_on
from demesne_rules.realm.desk.unattended import judge_requests_of
from demesne_rules.realm.diplomacy.offers import OfferMade
from demesne_rules.realm.diplomacy.relations import enemies_of
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.hexes import hexes_of
from demesne_rules.realm.military.combat.aftermath import BattleReported
from demesne_rules.realm.military.forces import Force, forces_of
from demesne_rules.realm.money.treasury import Treasury
from demesne_rules.realm.npc.choosing import Hopes, Ranking, counsel_of
from demesne_rules.realm.npc.moves import ANSWERS, MOVES, Concern, Counsel, Move, Reason
from demesne_rules.realm.npc.purse import note_promise, note_spending
from demesne_rules.realm.npc.rivals.hostility import put_to_the_desk
from demesne_rules.realm.npc.rivals.memory import remember
from demesne_rules.realm.npc.rivals.voices import voiced
from demesne_rules.realm.npc.tables import RulerTables
from demesne_rules.realm.npc.temperaments import Temperament, in_charge_of

# One answer can bring on another decision, as when raiders who are ignored strike.
_ROUNDS_OF_ANSWERS = 3


class Deed(NamedTuple):
    summary: str
    reason: Reason | None = None
    """None for a decision that took its standing order or its usual answer."""
    echo: Fact | None = None
    """What its court was told of it, if that says no more than the summary."""


class RulerActed(DomainFact):
    """What the bot did for a domain in a turn."""

    deeds: Sequence[Deed]


class Rulers:
    """They act as a turn closes, and again on the decisions that its weeks have brought them."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._deeds: dict[DomainId, list[Deed]] = defaultdict(list)
        self._orders: dict[DomainId, list[Order]] = defaultdict(list)
        self._notices_read = 0

    def act(self) -> None:
        for domain in self._game.all(Domain):
            self._rule(domain.id, self._game.provided(MOVES))

    def answer(self) -> None:
        """An absent player's new decisions wait out their time, in case the player looks in."""
        for _, domain in product(range(_ROUNDS_OF_ANSWERS), self._game.all(Domain)):
            if not domain.players and due_decisions(self._game, domain):
                self._rule(domain.id, ())

    def report(self) -> None:
        for domain, deeds in self._deeds.items():
            self._game.tell(court(domain), RulerActed(domain, deeds))

    def _rule(self, key: DomainId, concerns: Sequence[Concern]) -> None:
        game = self._game
        domain = game.get(Domain, key)
        if (temperament := in_charge_of(game, domain)) is Temperament.NONE:
            return
        self._settle([m for m in due_decisions(game, domain) if has_standing_order(game, m)])
        tried = list(self._orders[key])
        hopes: Hopes = {}
        before = _Footing.of(game, key)
        while ranking := self._make_the_best_move(key, temperament, concerns, tried, hopes):
            now = _Footing.of(game, key)
            hopes, before = {} if now.upsets(before) else ranking.hopes, now
        self._settle(due_decisions(game, domain))

    def _make_the_best_move(
        self,
        key: DomainId,
        temperament: Temperament,
        concerns: Sequence[Concern],
        tried: list[Order],
        hopes: Hopes,
    ) -> Ranking | None:
        """What it was chosen from, or None if no move was made."""
        game, given = self._game, self._orders[key]
        domain = game.get(Domain, key)
        may_order = len(given) < game.tables(RulerTables).orders_a_turn
        due = [matter.id for matter in due_decisions(game, domain)]
        answers = game.provided(ANSWERS) if due else ()
        asked = (*answers, *(concerns if may_order else ()))
        if not asked:
            return None
        remember(game, game.trail.notices[self._notices_read :])
        self._notices_read = len(game.trail.notices)
        counsel = counsel_of(game, domain, temperament)
        # What one answer spends can change the right answer to another.
        ranking = Ranking(
            counsel, asked, {c: hope for c, hope in hopes.items() if c not in answers}
        )
        for move in ranking:
            order = move.order
            if order in tried or not (
                order.matter in due if isinstance(order, Answer) else may_order
            ):
                continue
            tried.append(order)
            if self._make(counsel, move):
                if not isinstance(order, Answer):
                    given.append(order)
                return ranking
        return None

    def _make(self, counsel: Counsel, move: Move) -> bool:
        game, domain, purse = self._game, counsel.domain, counsel.purse
        cash = game.get(Treasury, domain.id).cash - move.returns
        notices, rolls = len(game.trail.notices), len(game.trail.rolls)
        try:
            with game.attempt():
                with _as_regent(game, domain.id):
                    summary = _give(game, counsel, move)
                judge_requests_of(game, domain.id)
                if (cost := cash - game.get(Treasury, domain.id).cash) > purse:
                    raise Refusal("That is more than the month's purse.")
        except Refusal:
            return False
        note_spending(game, domain.id, cost)
        game.settle()
        told = [n.fact for n in game.trail.notices[notices:] if n.audience == court(domain.id)]
        for fact in told:
            if isinstance(fact, OfferMade):
                note_promise(game, domain.id, fact.offer.payment)
        echo = _echo(move.order, told, rolled=len(game.trail.rolls) > rolls)
        self._deeds[domain.id].append(Deed(summary, move.reason, echo))
        return True

    def _settle(self, decisions: Sequence[Matter]) -> None:
        game = self._game
        for matter in decisions:
            # An earlier answer may have made it moot.
            if game.find(Matter, matter.id):
                domain = DomainId(matter.audience.key)
                cash = game.get(Treasury, domain).cash
                self._deeds[domain].append(Deed(take_default(game, matter, "By default")))
                judge_requests_of(game, domain)
                note_spending(game, domain, cash - game.get(Treasury, domain).cash)
                game.settle()


class _Footing(NamedTuple):
    enemies: list[DomainId]
    forces: list[Force]
    hexes: int
    cash: int

    @classmethod
    def of(cls, world: World, domain: DomainId) -> "_Footing":
        hexes, cash = len(hexes_of(world, domain)), world.get(Treasury, domain).cash
        return cls(enemies_of(world, domain), forces_of(world, domain), hexes, cash)

    def upsets(self, before: "_Footing") -> bool:
        """Whether a concern may be more pressing than it was. Spending makes none so."""
        return self.cash > before.cash or self != before._replace(cash=self.cash)


def _echo(order: Order, told: Sequence[Fact], *, rolled: bool) -> Fact | None:
    """No summary says how a battle went, or how the dice fell on an answer."""
    if len(told) != 1 or isinstance(told[0], BattleReported):
        return None
    return None if rolled and isinstance(order, Answer) else told[0]


def _give(game: Game, counsel: Counsel, move: Move) -> str:
    order = voiced(game, move, counsel.temperament)
    if move.betrays and game.get(Domain, move.betrays).players:
        ruling = cast(RulerOrder, order)
        return put_to_the_desk(game, counsel.domain, move.betrays, ruling, move.reason)
    return order.carry_out(game)


def due_decisions(world: World, domain: Domain) -> list[Matter]:
    """A player's are left until their time runs out."""
    return [
        matter
        for matter in world.where(Matter, "decider", domain.id)
        if matter.stage is Stage.DECISION
        and not (domain.players and matter.last_turn > world.turn)
        and cast(Decision, matter.question).can_be_settled(world)
    ]


def has_standing_order(world: World, matter: Matter) -> bool:
    silence = silence_on(world, cast(Decision, matter.question))
    return silence.stance is not None and not silence.hindrance


@contextmanager
def _as_regent(game: Game, domain: DomainId) -> Iterator[None]:
    """With a player's rights, and none of the DM's whose turn this is."""
    actor, acted_for = game.actor, game.trail.acted_for
    game.actor = Actor(regent_of=domain)
    try:
        yield
    finally:
        game.actor, game.trail.acted_for = actor, acted_for
