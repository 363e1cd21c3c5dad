"""The checks and encounters that the DM can call for."""

from functools import partial

from demesne_rules.core.game import Game
from demesne_rules.core.occasions import Call, Occasion
from demesne_rules.core.text import capital
from demesne_rules.core.world import World
from demesne_rules.encounters.checks import CIVILIZED_STEP, WILDERNESS_STEP, is_positive
from demesne_rules.encounters.summons import Summon, encounter_kinds

_TAKES = ("hex", "creature")


def occasions(world: World) -> list[Occasion]:
    checks = ("Wilderness", WILDERNESS_STEP, "report"), ("Civilized", CIVILIZED_STEP, "visitor")
    return [
        *(
            Occasion(f"{name} check", "encounter", partial(_check, step, kind), step, _TAKES)
            for name, step, kind in checks
        ),
        *(
            Occasion(capital(kind.name), kind.family, partial(_summon, kind.name), kind.die, _TAKES)
            for kind in encounter_kinds(world)
        ),
    ]


def _check(step: str, kind: str, game: Game, call: Call) -> str:
    if is_positive(game, call.target.id, step):
        return _summon(kind, game, call)
    return f"The check brings nothing to {call.target.name}."


def _summon(kind: str, game: Game, call: Call) -> str:
    order = Summon(domain=call.target.name, kind=kind, hex=call.hex, creature=call.creature)
    return order.decree(game)
