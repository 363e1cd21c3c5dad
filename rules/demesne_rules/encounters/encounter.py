"""What every encounter shares: the DM sees it first, and then the ruler decides."""

from demesne_rules.core.dice import Roll
from demesne_rules.core.game import Game
from demesne_rules.core.matters import Decision, Event, ask_ruler


class Encounter(Event, Decision):
    rolls: tuple[Roll, ...] = ()

    def approve(self, game: Game) -> None:
        ask_ruler(game, self)
