"""What a ruler puts to the DM, which stays on the domain's sheet until it is answered."""

from abc import abstractmethod

from pydantic import Field

from demesne_rules.engine.audience import Audience, DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.matters import Request, ask_dm, waiting
from demesne_rules.engine.model import CourtEntity
from demesne_rules.engine.money import Money
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.system import SwitchedOff
from demesne_rules.engine.words.text import Count, Words
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.incidents.effects import ITEM_LIMIT, Belonging, Cost, Gain
from demesne_rules.realm.military.forces import Force, forces_of


class Pending(CourtEntity, tag="pending"):
    """The court's own note of a request, since the request itself is the DM's to read."""

    topic: str
    subject: str

    @property
    def key(self) -> str:
        return f"{self.domain}/{self.topic}"


def is_pending(world: World, domain: DomainId, topic: str) -> bool:
    return world.find(Pending, f"{domain}/{topic}") is not None


class Errand(Request):
    domain: DomainId
    topic: str
    """A domain has one request open on a topic."""

    @abstractmethod
    def granted(self, game: Game) -> None: ...

    def refused(self, game: Game) -> None:
        super().veto(game)

    def lapsed(self, game: Game) -> None:
        super().lapse(game)

    @property
    def asker(self) -> Audience:
        return court(self.domain)

    def realm(self, world: World) -> str:
        return name_of(world, self.domain)

    def send(self, game: Game) -> str:
        pending = self._pending(game)
        if earlier := game.find(Pending, pending.key):
            raise Refusal(f"Your request {earlier.subject} is still on the DM's desk.")
        game.put(pending)
        ask_dm(game, self)
        if game.actor.regent_of:
            # The DM reads of it after the turn, when it may well have been granted.
            return f"{self.realm(game)} asked {pending.subject}."
        return f"The request {pending.subject} is on the DM's desk."

    def approve(self, game: Game) -> None:
        self.strike_from_sheet(game)
        self.granted(game)

    def veto(self, game: Game) -> None:
        self.strike_from_sheet(game)
        self.refused(game)

    def lapse(self, game: Game) -> None:
        self.strike_from_sheet(game)
        self.lapsed(game)

    def called_off(self, game: Game) -> None:
        self.strike_from_sheet(game)

    def strike_from_sheet(self, game: Game) -> None:
        game.remove(self._pending(game))

    def _pending(self, world: World) -> Pending:
        return Pending(domain=self.domain, topic=self.topic, subject=self.subject(world))


class Ruling(Errand):
    """Orders that the DM judges. They can cost troops and coin whether or not they work."""

    is_attempt = True

    orders: Words
    losses: Count = Field(0, title="Troops lost")
    cost: Money = Field(0, title="Coin paid")
    loot: Money = Field(0, title="Coin gained")
    prize: str = Field("", max_length=ITEM_LIMIT, title="For the sheet, if it works (optional)")

    def engaged(self, world: World) -> list[Force]:
        """The forces on which losses fall."""
        return forces_of(world, self.domain)

    def settle(self, game: Game, why: str, *, won: bool) -> list[Change]:
        # Loot comes first, so that it can meet the cost.
        changes = Gain(coin=self.loot).apply(game, self.domain, why)
        cost = Cost(troops=self.losses, coin=self.cost)
        changes += cost.apply(game, self.domain, why, forces=self.engaged(game))
        if won and self.prize:
            Belonging(name=self.prize).apply(game, self.domain, why)
        return changes


class Ruled(DomainFact):
    """A base for what came of a ruling."""

    ruling: Ruling
    won: bool


def forget_requests(game: Game, _: SwitchedOff) -> None:
    """The notes of those that were closed with their system."""
    still_open = {(errand.domain, errand.topic) for errand in waiting(game, Errand)}
    for pending in game.all(Pending):
        if (pending.domain, pending.topic) not in still_open:
            game.remove(pending)
