"""What the DM has written of a hex. It is kept apart from the hex, which players can read."""

from demesne_rules.engine.game import Game
from demesne_rules.engine.model import Entity
from demesne_rules.engine.world import World
from demesne_rules.realm.land.grid import HexId


class HexNotes(Entity, tag="map.hex-notes"):
    hex: HexId
    text: str

    @property
    def key(self) -> str:
        return self.hex


def notes_on(world: World, hex_: HexId) -> str:
    notes = world.find(HexNotes, hex_)
    return notes.text if notes else ""


def set_notes(game: Game, hex_: HexId, text: str) -> None:
    if text:
        game.put(HexNotes(hex=hex_, text=text))
    elif notes := game.find(HexNotes, hex_):
        game.remove(notes)
