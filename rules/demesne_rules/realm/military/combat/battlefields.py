"""What everyone learns of a battle: who won, who lost and where."""

from collections.abc import Sequence

from demesne_rules.engine.audience import EVERYONE, DomainId
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import PublicEntity
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.land.places import place_name


class Battlefield(PublicEntity, tag="war.battlefield"):
    """The latest battle in a hex, for the map."""

    hex: HexId
    week: int
    turn: int
    winner: DomainId | None
    loser: DomainId | None

    @property
    def key(self) -> str:
        return self.hex


class BattleFought(Fact):
    """A side that is None is no domain's."""

    winner: DomainId | None
    loser: DomainId | None
    land: Sequence[HexId] = ()
    words: str = ""


def announce(game: Game, battle: BattleFought) -> None:
    """Hidden hexes are left out."""
    known = game.seen_by(EVERYONE)
    field = known.find(Hex, battle.place) if battle.place else None
    land = [key for key in battle.land if known.find(Hex, key)]
    winner, loser = battle.winner, battle.loser
    place = field.id if field else None
    game.tell(EVERYONE, BattleFought(winner, loser, land, battle.words, place=place))
    if place:
        game.put(Battlefield(hex=place, week=game.week, turn=game.turn, winner=winner, loser=loser))


def clear_battlefields(game: Game) -> None:
    """At a turn's end. Each stays on the map for the whole turn after its own."""
    for field in game.all(Battlefield):
        if field.turn < game.turn:
            game.remove(field)


def where(world: World, place: str | None) -> str:
    """“ at The Downs (hex 0101)”, or nothing for a place that is not on everyone's map."""
    hex_ = world.find(Hex, place) if place else None
    return f" at {place_name(world, hex_)}" if hex_ and not hex_.hidden else ""


def battle_summary(world: World, battle: BattleFought) -> str:
    names = [name_of(world, side) for side in (battle.winner, battle.loser) if side]
    field = where(world, battle.place)
    if battle.winner and battle.loser:
        return f"{names[0]} has beaten {names[1]}{field or ' in the field'}."
    if battle.winner:
        return f"{names[0]} has won a battle{field}."
    return f"{names[0]} has been beaten{field or ' in the field'}."
