"""The checks and encounters that the DM can call for."""

from functools import partial

from demesne_rules.engine.game import Game
from demesne_rules.engine.words.text import capital
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.calls import Call, CallableEvent
from demesne_rules.systems.encounters.checks import (
    CIVILIZED_STEP,
    WILDERNESS_STEP,
    civilized_check,
    wilderness_check,
)
from demesne_rules.systems.encounters.dm.encounters import (
    Summon,
    encounter_kinds,
    put_on_desk,
    wish_for,
)

_TAKES = ("hex", "creature")
_CHECKS = {WILDERNESS_STEP: wilderness_check, CIVILIZED_STEP: civilized_check}


def callable_events(world: World) -> list[CallableEvent]:
    return [
        *(
            CallableEvent(name, "encounter", partial(_check, step), step, _TAKES)
            for name, step in (
                ("Wilderness check", WILDERNESS_STEP),
                ("Civilized check", CIVILIZED_STEP),
            )
        ),
        *(
            CallableEvent(
                capital(kind.name),
                kind.family,
                partial(_summon, kind.name),
                kind.die,
                _TAKES if kind.may_have_a_creature else ("hex",),
            )
            for kind in encounter_kinds(world)
        ),
    ]


def _check(step: str, game: Game, call: Call) -> str:
    wish = wish_for(game, call.target, call.hex, call.creature)
    if encounter := _CHECKS[step](game, call.target.id, wish):
        return put_on_desk(game, encounter)
    return f"The check brings nothing to {call.target.name}."


def _summon(kind: str, game: Game, call: Call) -> str:
    order = Summon(domain=call.target.name, kind=kind, hex=call.hex, creature=call.creature)
    return order.decree(game)
