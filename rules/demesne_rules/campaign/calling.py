"""One order by which the DM calls for any event or check of the systems in play."""

from pydantic import Field

from demesne_rules.engine.game import Game
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import folded, listed, named
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.calls import Call, Occasion
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.grid import HexLabel
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.systems.dominion.dm import calls as dominion
from demesne_rules.systems.encounters.dm import calls as encounters
from demesne_rules.systems.holdings.dm import calls as holdings
from demesne_rules.systems.liege.dm import calls as liege
from demesne_rules.systems.mandate.dm import calls as mandate

# The short lists come first, because Discord suggests only 25 names.
_CATALOGUES = {
    "liege": liege.occasions,
    "holdings": holdings.occasions,
    "encounters": encounters.occasions,
    "dominion": dominion.occasions,
    "mandate": mandate.occasions,
}
_MOST_ROLLS = 3


def occasions_of(world: World) -> list[Occasion]:
    lists = (catalogue(world) for system, catalogue in _CATALOGUES.items() if world.plays(system))
    return [occasion for each in lists for occasion in each]


def _occasion_meant(world: World, typed: str) -> Occasion:
    known = occasions_of(world)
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
        occasion = _occasion_meant(game, self.event)
        for option in ("hex", "creature", "month"):
            if getattr(self, option) is not None and option not in occasion.takes:
                raise Refusal(f"{occasion.name} takes no {option}. Leave it out.")
        rolled = self.roll is not None
        call = Call(self._domain(game, occasion), self.hex, self.creature, self.month, rolled)
        game.summoning = True
        if self.roll is not None:
            game.dictate(occasion.die, self.roll)
        summary = occasion.bring(game, call)
        if rolled and not game.table_rolls:
            raise Refusal(f"{occasion.name} has no die to roll here. Leave out roll.")
        rolls = game.table_rolls or [roll for roll in game.trail.rolls if roll.step == occasion.die]
        shown = list(dict.fromkeys(map(str, rolls)))
        return summary + f" ({'; '.join(shown)})" * (0 < len(shown) <= _MOST_ROLLS)

    def _domain(self, world: World, occasion: Occasion) -> Domain | None:
        """The named one, or else the hex's holder, or else the only one that there is."""
        domains = world.all(Domain)
        if self.domain is not None:
            return named(domains, self.domain, "domain")
        hex_ = world.find(Hex, self.hex) if self.hex else None
        if hex_ and hex_.holder:
            return world.get(Domain, hex_.holder)
        return domains[0] if len(domains) == 1 and not occasion.map_wide else None
