"""One order by which the DM calls for any event or check of the systems in play."""

from pydantic import Field

from demesne_rules.engine.game import Game
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import folded, listed, named
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.calls import CALLS, Call, CallableEvent
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.grid import HexLabel
from demesne_rules.realm.land.hexes import Hex

_MOST_ROLLS = 3


def callable_events(world: World) -> list[CallableEvent]:
    # The short lists come first, because Discord suggests only 25 names.
    lists = sorted((calls(world) for calls in world.provided(CALLS)), key=len)
    return [event for each in lists for event in each]


def _event_meant(world: World, typed: str) -> CallableEvent:
    known = callable_events(world)
    meant = [each for each in known if folded(typed) in (folded(each.name), folded(each.label))]
    if len(meant) > 1:
        raise Refusal(f"Which one? Say {listed((each.label for each in meant), 'or')}.")
    return meant[0] if meant else named(known, typed, "event or check")


class CallEvent(DmOrder, tag="call-event"):
    event: str
    domain: str | None = None
    roll: int | None = None
    """What the dice showed at the table, before any modifier."""
    hex: HexLabel | None = None
    creature: str | None = None
    month: int | None = Field(None, ge=1, le=12)

    def if_idle(self, summary: str) -> str:
        return summary

    def decree(self, game: Game) -> str:
        event = _event_meant(game, self.event)
        for option in ("hex", "creature", "month"):
            if getattr(self, option) is not None and option not in event.takes:
                raise Refusal(f"{event.name} takes no {option}. Leave it out.")
        rolled = self.roll is not None
        call = Call(self._domain(game, event), self.hex, self.creature, self.month, rolled)
        game.called_for = True
        if self.roll is not None:
            game.dictate(event.die, self.roll)
        summary = event.bring(game, call)
        if rolled and not game.table_rolls:
            raise Refusal(f"{event.name} has no die to roll here. Leave out roll.")
        rolls = game.table_rolls or [roll for roll in game.trail.rolls if roll.step == event.die]
        shown = list(dict.fromkeys(map(str, rolls)))
        return f"{summary} ({'; '.join(shown)})" if 0 < len(shown) <= _MOST_ROLLS else summary

    def _domain(self, world: World, event: CallableEvent) -> Domain | None:
        """The named one, or else the hex's holder, or else the only one that there is."""
        domains = world.all(Domain)
        if self.domain is not None:
            return named(domains, self.domain, "domain")
        hex_ = world.find(Hex, self.hex) if self.hex else None
        if hex_ and hex_.holder:
            return world.get(Domain, hex_.holder)
        return domains[0] if len(domains) == 1 and not event.map_wide else None
