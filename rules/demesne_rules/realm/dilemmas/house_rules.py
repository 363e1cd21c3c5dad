"""What the DM should know of a new deck before it is played."""

from collections.abc import Iterator

from demesne_rules.engine.game import Game
from demesne_rules.engine.world import World
from demesne_rules.realm.dilemmas.tables import DilemmaTables
from demesne_rules.realm.projects.tables import WorksTables
from demesne_rules.realm.settings import Consequence


def note_unlisted_works(game: Game, before: World) -> Iterator[Consequence]:
    """It may be a slip, but a ruler can also build what is not on the list."""
    listed = {plan.name for plan in game.tables(WorksTables).projects}
    cards = [c for c in game.tables(DilemmaTables).cards if c.work and c.work not in listed]
    if cards:
        what = f"{cards[0].name} needs “{cards[0].work}”"
        if more := len(cards) - 1:
            what += f", and {more} more"
        yield Consequence("Dilemmas that wait for a work which is not on the project list", what)
