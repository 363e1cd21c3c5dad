"""What is still at large in a domain: under watch, in a lair, or unresolved."""

from enum import StrEnum

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import CourtEntity, Packed
from demesne_rules.engine.world import World
from demesne_rules.realm.incidents.foes import Foe
from demesne_rules.realm.incidents.threats import Threat
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex, hexes_of

MOST_BANDS = 5
"""A newcomer to a full lair drives out the band that has been there longest."""


class State(StrEnum):
    WATCHED = "watched"
    LAIR = "lair"
    CRISIS = "crisis"


class AtLarge(CourtEntity, tag="at-large"):
    """As known to the court that had the report."""

    id: str
    state: State
    hex: HexId
    title: str = ""
    """What it is called, if it has no foe."""
    foe: Foe | None = None
    week: int = 0
    """The last of a watch, or else the one in which it began."""
    threat: Packed[Threat] | None = None
    """What goes back to the ruler when a watch ends."""

    @property
    def key(self) -> str:
        return self.id

    @property
    def name(self) -> str:
        return str(self.foe or self.title)


class LairSettled(DomainFact):
    pass


def at_large(world: World, state: State, domain: DomainId | None = None) -> list[AtLarge]:
    found = world.all(AtLarge) if domain is None else world.where(AtLarge, "domain", domain)
    return [each for each in found if each.state is state]


def at_large_in(world: World, state: State, hex_id: HexId) -> list[AtLarge]:
    return [each for each in world.where(AtLarge, "hex", hex_id) if each.state is state]


def uncleared(world: World, domain: DomainId) -> list[Hex]:
    """Its own, and any that it has lost since a lair settled there, as a fort's land can be."""
    settled = dict.fromkeys(lair.hex for lair in at_large(world, State.LAIR, domain))
    lost = [hex_ for key in settled if (hex_ := world.find(Hex, key)) and hex_.holder is None]
    return [hex_ for hex_ in (*hexes_of(world, domain), *lost) if not hex_.cleared]


def dwellers(world: World, hex_id: HexId) -> list[AtLarge]:
    """Oldest first."""
    hex_ = world.find(Hex, hex_id)
    return at_large_in(world, State.LAIR, hex_id) if hex_ and not hex_.cleared else []


def settle_lair(game: Game, domain: DomainId, hex_id: HexId, foe: Foe) -> LairSettled:
    staying = dwellers(game, hex_id)[1 - MOST_BANDS :]
    clear_lair(game, hex_id)
    for band in staying:
        game.put(band.with_(domain=domain))
    key = game.new_id()
    game.put(AtLarge(id=key, domain=domain, state=State.LAIR, hex=hex_id, foe=foe, week=game.week))
    game.put(game.get(Hex, hex_id).with_(cleared=False))
    return LairSettled(domain, place=hex_id)


def clear_lair(game: Game, hex_id: HexId) -> None:
    for band in at_large_in(game, State.LAIR, hex_id):
        game.remove(band)
    if hex_ := game.find(Hex, hex_id):
        game.put(hex_.with_(cleared=True))
