"""Clearing out a lair that was left alone."""

from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Words, listed
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.incidents.at_large import clear_lair, uncleared
from demesne_rules.realm.incidents.incidents import announce
from demesne_rules.realm.incidents.rulings import Ruled, Ruling
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.military.forces import forces_of
from demesne_rules.systems.encounters.places import own_hex


class ClearLair(RulerOrder, tag="clear-lair"):
    hex: str | None = None
    how: Words = ""

    def rule(self, game: Game, domain: Domain) -> str:
        wild = [hex_.id for hex_ in uncleared(game, domain.id)]
        site = own_hex(game, domain, self.hex, also=wild) if self.hex else None
        if site and site.cleared:
            raise Refusal(f"There is no lair in hex {site.id}.")
        if not wild:
            raise Refusal(f"There is no lair in {domain.name}.")
        if not self.hex and len(wild) > 1:
            raise Refusal(f"Which lair? Name it with hex: {listed(wild[:5], 'or')}.")
        if not self.how and not forces_of(game, domain.id):
            raise Refusal("You have no troops to send. Raise some, or give a plan with how.")
        hex_id, orders = site.id if site else wild[0], self.how or "Send troops"
        clearing = Clearing(domain=domain.id, topic=f"lair {hex_id}", hex=hex_id, orders=orders)
        return clearing.send(game)


class Clearing(Ruling, tag="encounters.clearing"):
    hex: HexId

    def subject(self, world: World) -> str:
        return f"to clear the lair in hex {self.hex}"

    def heading_for(self, *, won: bool) -> str:
        return f"Hex {self.hex} is cleared" if won else f"The lair in hex {self.hex} holds out"

    def granted(self, game: Game) -> None:
        self._end(game, won=True)
        clear_lair(game, self.hex)

    def refused(self, game: Game) -> None:
        self._end(game, won=False)

    def _end(self, game: Game, *, won: bool) -> None:
        heading = self.heading_for(won=won)
        changes = self.settle(game, heading, won=won)
        fact = LairAssaulted(self.domain, self, won, place=self.hex, changes=changes)
        announce(game, fact, heading)


class LairAssaulted(Ruled):
    ruling: Clearing
