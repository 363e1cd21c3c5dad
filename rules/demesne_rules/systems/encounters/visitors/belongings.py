"""Using what is on the sheet. A map is followed; anything else is crossed off."""

import re
from typing import NamedTuple

from demesne_rules.engine.audience import DM, DomainId, court
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import Words, capital
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.choosing import the_one_meant
from demesne_rules.realm.domains.domains import Domain, Estate
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.systems.encounters.news import announce
from demesne_rules.systems.encounters.rulings import Venture, is_pending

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


class Expedition(Venture, tag="encounters.expedition"):
    """Its topic is the map."""

    def subject(self, world: World) -> str:
        return f"to follow “{self.topic}”"

    def present(self, world: World) -> Report:
        return self.for_the_desk(
            world,
            f"Ruling: an expedition from {self.realm(world)}",
            [Line("Following", self.topic)],
            Line("Approve if the treasure is found. If you refuse, they keep the map."),
        )

    def granted(self, game: Game) -> None:
        _cross_off(game, self.domain, self.topic)
        lines = [Line("Crossed off", self.topic), *self.settle(game, "An expedition", won=True)]
        text = self.account(game, "expedition", won=True)
        announce(game, self.domain, Report("The treasure is found", text, lines, tone="good"))

    def refused(self, game: Game) -> None:
        lines = [Line("Kept", self.topic), *self.settle(game, "An expedition", won=False)]
        text = self.account(game, "expedition", won=False)
        announce(game, self.domain, Report("The expedition fails", text, lines, tone="bad"))


def _cross_off(game: Game, domain: DomainId, item: str) -> None:
    estate = game.get(Estate, domain)
    kept = list(estate.belongings)
    if item in kept:
        kept.remove(item)
    game.put(estate.with_(belongings=tuple(kept)))
