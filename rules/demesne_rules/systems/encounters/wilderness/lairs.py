"""Clearing out a lair that was left alone."""

from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Words, one_of
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.incidents.at_large import clear_lair, uncleared
from demesne_rules.realm.incidents.incidents import announce
from demesne_rules.realm.incidents.lairs import Lair, lair_heading
from demesne_rules.realm.incidents.rulings import Ruled, Ruling
from demesne_rules.realm.incidents.sorties import JUDGED_ALONE, odds_against, send_troops
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.places import own_hex
from demesne_rules.realm.military.forces import Force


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
            raise Refusal(f"Which lair? Name it with hex: {one_of(wild)}.")
        hex_id = site.id if site else wild[0]
        if self.how:
            topic = f"lair {hex_id}"
            return Clearing(domain=domain.id, topic=topic, hex=hex_id, orders=self.how).send(game)
        send_troops(game, Lair(domain=domain.id, hex=hex_id))
        return f"{domain.name} sends troops against the lair in hex {hex_id}."


class Clearing(Ruling, tag="encounters.clearing"):
    """A plan in the ruler's own words."""

    hex: HexId

    def subject(self, world: World) -> str:
        return f"to clear the lair in hex {self.hex}"

    @property
    def lair(self) -> Lair:
        return Lair(domain=self.domain, hex=self.hex)

    def engaged(self, world: World) -> list[Force]:
        return odds_against(world, self.lair).forces

    def gap(self, world: World) -> str:
        return JUDGED_ALONE

    def granted(self, game: Game) -> None:
        self._end(game, won=True)
        clear_lair(game, self.hex)

    def refused(self, game: Game) -> None:
        self._end(game, won=False)

    def _end(self, game: Game, *, won: bool) -> None:
        heading = lair_heading(self.hex, won=won)
        changes = self.settle(game, heading, won=won)
        fact = LairAssaulted(self.domain, self, won, place=self.hex, changes=changes)
        announce(game, fact, heading)


class LairAssaulted(Ruled):
    ruling: Clearing
