"""The DM's giving one matter more time."""

from collections import Counter
from typing import NamedTuple

from demesne_rules.engine.audience import DM, DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Matter
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import counted, named
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.approvals import hours_until_automatic
from demesne_rules.realm.domains.domains import name_of


class Listed(NamedTuple):
    name: str
    matter: Matter


def open_matters(world: World) -> list[Listed]:
    """Each by its title and whose it is, and numbered where that is not enough."""
    seen: Counter[str] = Counter()
    found = []
    for matter in world.all(Matter):
        whose = "Desk" if matter.audience == DM else name_of(world, DomainId(matter.audience.key))
        name = f"{whose[:30]}: {matter.title(world)}"[:90].strip()
        seen[name] += 1
        found.append(Listed(f"{name} ({seen[name]})" if seen[name] > 1 else name, matter))
    return found


class GiveTime(DmOrder, tag="give-time"):
    matter: str

    def decree(self, game: Game) -> str:
        name, matter = named(open_matters(game), self.matter, "open matter")
        if matter.question.closes(game) is not None:
            raise Refusal(
                "The rules themselves settle that on a set date. Put off the turn instead."
            )
        last_turn = max(matter.last_turn, game.turn) + 1
        game.put(matter.with_(last_turn=last_turn))
        if hours := hours_until_automatic(game, matter):
            return f"“{name}” now waits another {counted(hours, 'hour')}."
        return f"“{name}” now has until the end of turn {last_turn}."
