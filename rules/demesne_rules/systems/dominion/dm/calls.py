"""The events and the check of this system that the DM can call for."""

from functools import partial

from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import ask_dm
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.calls import Call, CallableEvent
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.systems.dominion.confidence.checks import SLUMP_STEP, roll_check
from demesne_rules.systems.dominion.events.odds import chances, draw_weighted, in_play
from demesne_rules.systems.dominion.events.plans import CHANCE_STEP, add_event
from demesne_rules.systems.dominion.tables import DominionTables, EventRow


def callable_events(world: World) -> list[CallableEvent]:
    rows = in_play(world, world.tables(DominionTables).events)
    return [
        CallableEvent("Confidence check", "dominion", _check, SLUMP_STEP),
        CallableEvent("Any event", "dominion", _any, takes=("month",)),
        *(
            CallableEvent(row.name, "dominion", partial(_event, row), CHANCE_STEP, ("month",))
            for row in rows
        ),
    ]


def _check(game: Game, call: Call) -> str:
    domain = call.target.id
    check = roll_check(game, domain, f"Confidence check in {name_of(game, domain)}")
    ask_dm(game, check)
    return f"“{check.title(game)}” is on your desk."


def _any(game: Game, call: Call) -> str:
    row = draw_weighted(game, call.target.id, chances(game, call.target.id))
    return add_event(game, call.target, row, call.month, certain=False)


def _event(row: EventRow, game: Game, call: Call) -> str:
    """A roll from the table is the d100 against the event's chance. Without one, it happens."""
    domain = call.target
    chance = dict(chances(game, domain.id)).get(row)
    if call.rolled and chance is not None:
        roll = game.roll("d100", CHANCE_STEP, domain.id)
        if roll.total > chance:
            return f"{row.name} does not happen in {domain.name}: its chance is {chance}%."
    return add_event(game, domain, row, call.month, certain=True)
