"""Lairs that were left alone, and clearing them out."""

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import CourtEntity
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import Words, listed
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex, hexes_of
from demesne_rules.realm.military.forces import forces_of
from demesne_rules.systems.encounters.news import announce
from demesne_rules.systems.encounters.places import own_hex
from demesne_rules.systems.encounters.rulings import Venture
from demesne_rules.systems.encounters.wilderness.bestiary import Band, challenge

MOST_BANDS = 5
"""A newcomer to a full lair drives out the band that has been there longest."""


class Lair(CourtEntity, tag="encounters.lair"):
    """What lives in an uncleared hex, as known to the court that had the report."""

    hex: HexId
    bands: tuple[Band, ...]

    @property
    def key(self) -> str:
        return self.hex


def uncleared(world: World, domain: DomainId) -> list[Hex]:
    """Its own, and any that it has lost since a lair settled there, as happens with holdings."""
    settled = (world.find(Hex, lair.hex) for lair in world.where(Lair, "domain", domain))
    lost = [hex_ for hex_ in settled if hex_ and hex_.holder is None]
    return [hex_ for hex_ in (*hexes_of(world, domain), *lost) if not hex_.cleared]


def dwellers(world: World, hex_id: HexId) -> tuple[Band, ...]:
    lair, hex_ = world.find(Lair, hex_id), world.find(Hex, hex_id)
    return lair.bands if lair and hex_ and not hex_.cleared else ()


def settle_lair(game: Game, domain: DomainId, hex_id: HexId, band: Band) -> Line:
    bands = (*dwellers(game, hex_id), band)[-MOST_BANDS:]
    game.put(Lair(domain=domain, hex=hex_id, bands=bands))
    game.put(game.get(Hex, hex_id).with_(cleared=False))
    return Line(f"Hex {hex_id}", "no longer cleared", "/domain clear-lair to take it back")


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


class Clearing(Venture, tag="encounters.clearing"):
    hex: HexId

    def subject(self, world: World) -> str:
        return f"to clear the lair in hex {self.hex}"

    def present(self, world: World) -> Report:
        moot = all(hex_.id != self.hex for hex_ in uncleared(world, self.domain))
        return self.for_the_desk(
            world,
            f"Ruling: {self.realm(world)} would clear hex {self.hex}",
            [Line("Against", str(b), challenge(b.creature)) for b in dwellers(world, self.hex)],
            *[Line("The hex has since been cleared, or is no longer theirs.")] * moot,
            Line("Approve if the hex is cleared. Edit first to set losses or loot."),
        )

    def granted(self, game: Game) -> None:
        title = f"Hex {self.hex} is cleared"
        lines = self.settle(game, title, won=True)
        game.set(Lair, self.hex, None)
        if hex_ := game.find(Hex, self.hex):
            game.put(hex_.with_(cleared=True))
        text = self.account(game, "lair", won=True)
        announce(game, self.domain, Report(title, text, lines, tone="good"))

    def refused(self, game: Game) -> None:
        title = f"The lair in hex {self.hex} holds out"
        lines = self.settle(game, title, won=False)
        text = self.account(game, "lair", won=False)
        announce(game, self.domain, Report(title, text, lines, tone="bad"))
