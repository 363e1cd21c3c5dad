"""The Events that the DM can make loom over a nation."""

from functools import partial

from demesne_rules.engine.game import Game
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.calls import Call, CallableEvent
from demesne_rules.systems.mandate.events.events import PickEvent
from demesne_rules.systems.mandate.tables import MandateTables


def callable_events(world: World) -> list[CallableEvent]:
    events = world.tables(MandateTables).events
    return [CallableEvent(event.name, "mandate", partial(_loom, event.name)) for event in events]


def _loom(event: str, game: Game, call: Call) -> str:
    summary = PickEvent(nation=call.target.name, event=event).decree(game)
    return f"{summary} It has the nation's first Event slot."
