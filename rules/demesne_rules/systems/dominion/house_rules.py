"""What new house rules do to the events that are planned."""

from collections.abc import Iterator

from demesne_rules.engine.game import Game
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.settings import Consequence
from demesne_rules.systems.dominion.events.plans import Plan
from demesne_rules.systems.dominion.tables import DominionTables


def drop_plans(game: Game, before: World) -> Iterator[Consequence]:
    events = {row.name for row in game.tables(DominionTables).events}
    dropped = [plan for plan in game.all(Plan) if plan.name not in events]
    for plan in dropped:
        game.remove(plan)
    if dropped:
        what = f"{dropped[0].name} in {name_of(game, dropped[0].domain)}"
        if more := len(dropped) - 1:
            what += f", and {more} more"
        yield Consequence("Planned events that are called off", what)
