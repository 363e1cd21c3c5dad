"""What every encounter shares: the DM sees it first, and then the ruler decides."""

from abc import abstractmethod
from typing import ClassVar, Self

from pydantic import Field

from demesne_rules.engine.audience import DM
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Decision, Event, Option, ask_ruler
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.forms import blanks
from demesne_rules.engine.words.reports import Line, Report, Section, Tone
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.land.hexes import hexes_of
from demesne_rules.systems.encounters.draw import Draw, Wish
from demesne_rules.systems.encounters.news import in_brief
from demesne_rules.systems.encounters.visitors.favours import FavourKind, owe_favour

ACCEPT = Option("accept", "Accept")
DECLINE = Option("decline", "Decline")


class Encounter(Event, Decision):
    policy = "encounters"
    tone: ClassVar[Tone] = "plain"

    rolls: tuple[Roll, ...] = ()
    as_rolled: tuple[str, ...] = ()
    """The editable figures before any edit. Once they differ, the dice no longer explain them."""
    wish: Wish = Field(default_factory=Wish)
    favour: FavourKind | None = None
    """The favour that was spent on it."""
    published: bool = False

    @abstractmethod
    def details(self, world: World) -> list[Line]: ...

    @abstractmethod
    def another(self, draw: Draw) -> "Encounter":
        """A new roll from the same check."""

    def sections(self, world: World) -> list[Section]:
        return []

    def gist(self, world: World) -> str:
        """For the activity log."""
        return in_brief(self.details(world))

    def in_short(self, world: World) -> str:
        """As one of two to choose from."""
        return self.title(world)

    def advice(self, world: World) -> list[Line]:
        """What only the DM reads."""
        return ([Line(gap)] if (gap := self.gap(world)) else []) + self.ratings()

    def ratings(self) -> list[Line]:
        """How strong its creatures are."""
        return []

    def overtaken(self, world: World) -> str:
        """Why it can no longer happen, if so."""
        return "" if hexes_of(world, self.domain) else f"{self.realm(world)} has no land."

    def realm(self, world: World) -> str:
        return name_of(world, self.domain)

    def drawn(self, draw: Draw) -> Self:
        rolls = list(draw.shown)
        for made in draw.game.table_rolls:
            # A draw shows its rolls under labels of its own, which do not say who made them.
            same = [r for r in rolls if (r.expression, r.total) == (made.expression, made.total)]
            rolls = [made, *(roll for roll in rolls if roll not in same[:1])]
        return self.with_(rolls=tuple(rolls), as_rolled=self._figures(), wish=draw.wish)

    def headline(self, world: World) -> str:
        return self.title(world)

    def present(self, world: World) -> Report:
        aside = [] if self.published else [Section("For you alone", self.advice(world))]
        return Report(
            self.title(world),
            self.told(world),
            self.details(world),
            self.sections(world) + aside,
            self.rolls if self._figures() == self.as_rolled else (),
            self.tone,
        )

    def approve(self, game: Game) -> None:
        if why := self.overtaken(game):
            self.veto(game)
            game.tell(DM, Report(self.title(game), f"{why} Nothing was published."))
        else:
            self.publish(game)

    def publish(self, game: Game) -> None:
        game.log(self.domain, f"{self.title(game)}. {self.gist(game)}")
        ask_ruler(game, self.with_(published=True))

    def veto(self, game: Game) -> None:
        """A favour was paid for, so it waits for the next check."""
        if self.favour:
            owe_favour(game, self.domain, self.favour)

    def reroll(self, game: Game) -> "Encounter":
        if not hexes_of(game, self.domain):
            raise Refusal(f"{self.realm(game)} has no land to roll for. Drop this instead.")
        return self.another(Draw(game, self.domain, self.wish)).with_(favour=self.favour)

    def _figures(self) -> tuple[str, ...]:
        return tuple(blank.value for blank in blanks(self) if blank.path != "words")
