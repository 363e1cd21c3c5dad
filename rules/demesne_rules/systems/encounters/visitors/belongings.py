"""Using what is on the sheet. A map is followed; anything else is crossed off."""

import re
from typing import NamedTuple

from demesne_rules.engine.audience import DM, DomainId, court
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Words, capital
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.choosing import the_one_meant
from demesne_rules.realm.domains.domains import Domain, Estate
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.incidents.incidents import announce
from demesne_rules.realm.incidents.rulings import Ruled, Ruling, is_pending

# The DM may have typed the map's name.
_MAP = re.compile(r"(?:an? |the )?(?:treasure )?map to (?:the |an? )?(.+)", re.IGNORECASE)


class _Entry(NamedTuple):
    name: str


class CrossingOff(Fact):
    item: str


class BelongingUsed(DomainFact):
    item: str
    how: str
    discarded: bool


class UseBelonging(RulerOrder, tag="use"):
    item: str | None = None
    how: Words = ""
    discard: bool = False

    def rule(self, game: Game, domain: Domain) -> str:
        owned = [_Entry(name) for name in dict.fromkeys(game.get(Estate, domain.id).belongings)]
        item = the_one_meant(domain, owned, self.item, "item").name
        if (treasure := _MAP.fullmatch(item)) and not self.discard:
            return Expedition(
                domain=domain.id,
                topic=item,
                orders=self.how or "Follow the map",
                prize=capital(treasure[1]),
            ).send(game)
        if is_pending(game, domain.id, item):
            raise Refusal("An expedition has that map. Wait for the DM's ruling on it.")
        game.confirm(CrossingOff(item))
        _cross_off(game, domain.id, item)
        fact = BelongingUsed(domain.id, item, self.how, self.discard)
        game.tell(court(domain.id), fact)
        if domain.players:
            game.tell(DM, fact)
        return f"{domain.name} {'gave up' if self.discard else 'used'}: {item}."


class Expedition(Ruling, tag="encounters.expedition"):
    """Its topic is the map."""

    def subject(self, world: World) -> str:
        return f"to follow “{self.topic}”"

    def heading_for(self, *, won: bool) -> str:
        return "The treasure is found" if won else "The expedition fails"

    def granted(self, game: Game) -> None:
        _cross_off(game, self.domain, self.topic)
        self._end(game, won=True)

    def refused(self, game: Game) -> None:
        self._end(game, won=False)

    def _end(self, game: Game, *, won: bool) -> None:
        changes = self.settle(game, "An expedition", won=won)
        fact = ExpeditionEnded(self.domain, self, won, changes=changes)
        announce(game, fact, self.heading_for(won=won))


class ExpeditionEnded(Ruled):
    ruling: Expedition


def _cross_off(game: Game, domain: DomainId, item: str) -> None:
    estate = game.get(Estate, domain)
    kept = list(estate.belongings)
    if item in kept:
        kept.remove(item)
    game.put(estate.with_(belongings=tuple(kept)))
