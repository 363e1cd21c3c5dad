"""The Hazard Die, threats and crises, when the DM calls for them."""

from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import ask_dm
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import listed
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.calls import Call, CallableEvent
from demesne_rules.systems.holdings.forts.forts import Fort, forts_of
from demesne_rules.systems.holdings.hazards.crises import has_crisis, roll_crisis
from demesne_rules.systems.holdings.hazards.hazard_die import roll_hazard_at
from demesne_rules.systems.holdings.hazards.threats import roll_threat
from demesne_rules.systems.holdings.tables import HoldingsTables


def callable_events(world: World) -> list[CallableEvent]:
    return [
        CallableEvent("Hazard", "fort", _hazard, world.tables(HoldingsTables).hazard.id, ("hex",)),
        CallableEvent("Threat", "fort", _threat, takes=("hex",)),
        CallableEvent("Crisis", "fort", _crisis, takes=("hex",)),
    ]


def _fort(world: World, call: Call) -> Fort:
    domain = call.target
    if not (forts := forts_of(world, domain.id)):
        raise Refusal(f"{domain.name} has no fort.")
    meant = [fort for fort in forts if call.hex in (None, fort.hex)]
    if len(meant) != 1:
        hexes = listed((fort.hex for fort in forts[:10]), "or")
        raise Refusal(f"Which fort of {domain.name}? Name it with hex: {hexes}.")
    return meant[0]


def _hazard(game: Game, call: Call) -> str:
    fort = _fort(game, call)
    return f"The Hazard Die at {fort.name} gives {roll_hazard_at(game, fort).capitalize()}."


def _threat(game: Game, call: Call) -> str:
    fort = _fort(game, call)
    ask_dm(game, threat := roll_threat(game, fort.domain, fort.hex, ()))
    return f"“{threat.title(game)}” is on your desk."


def _crisis(game: Game, call: Call) -> str:
    fort = _fort(game, call)
    if has_crisis(game, fort):
        raise Refusal(f"{fort.name} has a crisis already, and a fort has one at a time.")
    ask_dm(game, crisis := roll_crisis(game, fort.domain, fort.hex, ()))
    return f"“{crisis.title(game)}” is on your desk."
