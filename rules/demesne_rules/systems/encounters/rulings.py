"""What a ruler puts to the DM, which stays on the domain's sheet until it is answered."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from textwrap import shorten

from pydantic import Field

from demesne_rules.engine.audience import Audience, DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Request, ask_dm
from demesne_rules.engine.model import CourtEntity
from demesne_rules.engine.money import Money, gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.system import SwitchedOff
from demesne_rules.engine.words.phrases import deal
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import Count, Words
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.incidents.effects import Belonging, Effects
from demesne_rules.realm.military.forces import forces_of
from demesne_rules.systems.encounters.tables import EncounterTables

_BRIEF_ORDERS = 40


class Pending(CourtEntity, tag="encounters.pending"):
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
        if waiting := game.find(Pending, pending.key):
            raise Refusal(f"Your request {waiting.subject} is still on the DM's desk.")
        game.put(pending)
        ask_dm(game, self)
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


class Venture(Errand):
    """An errand that can cost troops and coin whether or not it works."""

    is_attempt = True

    orders: Words
    losses: Count = Field(0, title="Troops lost")
    cost: Money = Field(0, title="Coin paid")
    loot: Money = Field(0, title="Coin gained")
    prize: str = Field("", max_length=100, title="For the sheet, if it works (optional)")

    def for_the_desk(self, world: World, title: str, aim: Sequence[Line], *advice: Line) -> Report:
        """As the DM reads it. The desk's summary quotes the first lines, so the aim leads."""
        brief = shorten(self.orders, _BRIEF_ORDERS, placeholder="…")
        return Report(
            title,
            f"The orders: {self.orders}" * (brief != self.orders),
            [*aim, Line("Orders", brief), *self.terms(world), *advice],
            [Section(f"The forces of {self.realm(world)}", self._forces(world))],
        )

    def _forces(self, world: World) -> list[Line]:
        forces = forces_of(world, self.domain)
        return [Line(f.name, f.strength, f"in hex {f.hex}") for f in forces] or [Line("None")]

    def terms(self, world: World) -> Iterator[Line]:
        """What the DM has set."""
        if self.losses:
            yield Line("Troops lost", f"{self.losses:,}")
        if self.cost:
            yield Line("Coin paid", gp(self.cost))
        if self.loot:
            yield Line("Coin gained", gp(self.loot))
        if self.prize:
            yield Line("Gained if it works", self.prize)

    def account(self, game: Game, kind: str, *, won: bool) -> str:
        """The DM's own words, or else a stock wording for this kind of venture."""
        outcomes = game.tables(EncounterTables).outcomes[kind]
        return self.note or self.worded(
            deal(game, court(self.domain), outcomes.won if won else outcomes.lost)
        )

    def worded(self, wording: str) -> str:
        return wording

    def settle(self, game: Game, why: str, *, won: bool) -> list[Line]:
        effects = Effects(coin=self.loot - self.cost, troops=-self.losses)
        lines = effects.apply(game, self.domain, why)
        if won and self.prize:
            Belonging(name=self.prize).apply(game, self.domain, why)
            lines.append(Line("Gained", self.prize, "/domain use when you want it"))
        return lines


def forget_requests(game: Game, _: SwitchedOff) -> None:
    for pending in game.all(Pending):
        game.remove(pending)
