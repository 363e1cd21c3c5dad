"""What every encounter shares: the dice that drew it, and the favour that bent them."""

from abc import abstractmethod
from typing import Self

from pydantic import Field

from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Option
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.forms import blanks
from demesne_rules.engine.world import World
from demesne_rules.realm.incidents.incidents import Incident
from demesne_rules.realm.land.hexes import hexes_of
from demesne_rules.systems.encounters.draw import NO_WISH, Draw, Wish
from demesne_rules.systems.encounters.visitors.favours import FavourKind, owe_favour
from demesne_rules.systems.encounters.wilderness.bestiary import Band

ACCEPT = Option("accept", "Accept")
DECLINE = Option("decline", "Decline")


class Encounter(Incident):
    policy = "encounters"

    as_rolled: tuple[str, ...] = ()
    """The editable figures before any edit. Once they differ, the dice no longer explain them."""
    wish: Wish = Field(default_factory=lambda: NO_WISH)
    favour: FavourKind | None = None
    """The favour that was spent on it."""

    @abstractmethod
    def another(self, draw: Draw) -> "Encounter":
        """A new roll from the same check."""

    @abstractmethod
    def in_short(self, world: World) -> str:
        """As one of two to choose from."""

    def gist(self, world: World) -> str:
        """For the activity log."""
        return self.in_short(world)

    def bands(self) -> list[Band]:
        """Its creatures, whose strength only the DM is told."""
        return []

    @property
    def is_edited(self) -> bool:
        return self._figures() != self.as_rolled

    def overtaken(self, world: World) -> str:
        return "" if hexes_of(world, self.domain) else f"{self.realm(world)} has no land."

    def drawn(self, draw: Draw) -> Self:
        rolls = list(draw.shown)
        for made in draw.game.table_rolls:
            # A draw shows its rolls under labels of its own, which do not say who made them.
            same = [r for r in rolls if (r.expression, r.total) == (made.expression, made.total)]
            rolls = [made, *(roll for roll in rolls if roll not in same[:1])]
        return self.with_(rolls=tuple(rolls), as_rolled=self._figures(), wish=draw.wish)

    def publish(self, game: Game) -> None:
        game.log(self.domain, f"{self.title(game)}. {self.gist(game)}.")
        super().publish(game)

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
