"""What threats and crises share: the DM sees one first, the ruler answers, and the DM rules."""

from abc import abstractmethod
from collections.abc import Sequence

from pydantic import Field

from demesne_rules.engine.audience import Audience, DomainId, court
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Decision, Event, Option, Request
from demesne_rules.engine.money import Money, gp
from demesne_rules.engine.words.reports import Line, Report, Tone
from demesne_rules.engine.words.text import Count
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.incidents.effects import Effects
from demesne_rules.realm.land.grid import HexId
from demesne_rules.systems.holdings.forts.forts import own_fort
from demesne_rules.systems.holdings.forts.garrisons import forces_in, garrison_lines

ORDERS = Option("orders", "Give orders…", needs_words=True)


class Incident(Event, Decision):
    fort: HexId
    heading: str = Field(min_length=1, max_length=100, title="Title")
    text: str
    rolls: tuple[Roll, ...] = ()

    @abstractmethod
    def stakes(self, world: World) -> Line: ...

    def title(self, world: World) -> str:
        return f"{self.heading} ({name_of(world, self.domain)})"

    def story(self, world: World) -> str:
        return self.text

    def present(self, world: World) -> Report:
        lines = [self.stakes(world)]
        return Report(self.title(world), self.told(world), lines, rolls=self.rolls, tone="bad")

    def conclude(
        self, game: Game, end: str, text: str, lines: Sequence[Line] = (), tone: Tone = "plain"
    ) -> None:
        game.tell(court(self.domain), Report(f"{self.title(game)}: {end}", text, lines, tone=tone))
        game.log(self.domain, f"{self.heading}: {end}.")


class Ruling(Request):
    """A ruler's orders at a fort, which may cost troops and coin whether or not they work."""

    is_attempt = True

    domain: DomainId
    fort: HexId
    orders: str
    losses: Count = Field(0, title="Troops lost from the garrison")
    cost: Money = Field(0, title="Coin paid")

    @property
    def asker(self) -> Audience:
        return court(self.domain)

    def terms(self, world: World) -> list[Line]:
        fort = own_fort(world, self.domain, self.fort)
        return [
            Line("Orders", self.orders),
            *(garrison_lines(world, fort)[:1] if fort else []),
            *[Line("Troops lost", f"{self.losses:,}")] * bool(self.losses),
            *[Line("Coin paid", gp(self.cost))] * bool(self.cost),
        ]

    def exact(self, game: Game, why: str) -> list[Line]:
        fort = own_fort(game, self.domain, self.fort)
        garrison = forces_in(game, fort) if fort else []
        return Effects(coin=-self.cost, troops=-self.losses).apply(game, self.domain, why, garrison)
