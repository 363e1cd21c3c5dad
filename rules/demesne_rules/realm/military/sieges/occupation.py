"""Taking land by holding its seat, or its walls, with no defender there."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from pydantic import NonNegativeInt

from demesne_rules.engine.audience import EVERYONE, Audience, DomainId, court
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import Entity
from demesne_rules.engine.system import Slot
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.conquest import has_fallen
from demesne_rules.realm.diplomacy.parties import tell_parties
from demesne_rules.realm.diplomacy.relations import are_enemies
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex, Region, hexes_in, holder_of
from demesne_rules.realm.land.places import place_name
from demesne_rules.realm.land.tenure import transfer_land
from demesne_rules.realm.military.combat.sides import BattleDecided, side_of
from demesne_rules.realm.military.field.meeting import fighting_for
from demesne_rules.realm.military.forces import Force, at_home
from demesne_rules.realm.military.sieges.plunder import open_to_plunder
from demesne_rules.realm.military.sieges.pressing import review_sieges, waits_for_a_battle
from demesne_rules.realm.military.sieges.sieges import is_besieged
from demesne_rules.realm.military.sieges.tables import SiegeTables
from demesne_rules.realm.military.sieges.walls import walls_at
from demesne_rules.realm.signals import PeaceMade

GUARDED = Slot[Callable[[World, Hex], Iterable[Hex]]]()
"""The land of its holder that stands or falls with the fort on a hex."""


class Occupation(Entity, tag="war.occupation"):
    hex: HexId
    occupier: DomainId
    holder: DomainId
    weeks: NonNegativeInt = 0
    """Counted as each begins, like a siege's."""

    @property
    def key(self) -> str:
        return self.hex

    @property
    def sides(self) -> tuple[DomainId, DomainId]:
        return self.occupier, self.holder

    def known_to(self, viewer: Audience) -> bool:
        return viewer in map(court, self.sides)


class SeatOccupied(Fact):
    occupation: Occupation
    weeks: int


class LandTaken(Fact):
    victor: DomainId
    loser: DomainId
    hexes: Sequence[HexId]
    plunder: int = 0
    """What it would yield, for the victor's court."""


def is_cut_off(world: World, hex_id: HexId) -> bool:
    """Besieged or occupied, so that no troops can be raised there."""
    return is_besieged(world, hex_id) or world.find(Occupation, hex_id) is not None


def seat_of(world: World, domain: DomainId, region: Region) -> HexId:
    """Where another holds the region's seat, the domain's most peopled hex there stands for it."""
    if holder_of(world, region) == domain:
        return region.seat
    return max(hexes_in(world, region, domain), key=lambda hex_: hex_.people).id


def is_a_seat(world: World, hex_: Hex) -> bool:
    region = world.get(Region, hex_.region)
    return hex_.holder is not None and seat_of(world, hex_.holder, region) == hex_.id


def can_be_taken(world: World, hex_: Hex) -> bool:
    return is_a_seat(world, hex_) or walls_at(world, hex_) is not None


def falls_with(world: World, held: Hex, holder: DomainId) -> list[Hex]:
    """Other walls that are still manned hold out, with the land that they guard."""
    region = world.get(Region, held.region)
    land = hexes_in(world, region, holder) if is_a_seat(world, held) else [held]
    manned = [
        hex_
        for hex_ in _garrisoned(world, holder)
        if hex_.id != held.id and walls_at(world, hex_) is not None
    ]
    kept = _with_what_they_guard(world, manned).keys() - {held.id}
    taken = _with_what_they_guard(world, [hex_ for hex_ in land if hex_.id not in kept])
    return [hex_ for key, hex_ in sorted(taken.items()) if key not in kept]


def _garrisoned(world: World, holder: DomainId) -> list[Hex]:
    return [hex_ for hex_ in _camps(world) if hex_.holder == holder and _defended(world, hex_)]


def _defended(world: World, hex_: Hex) -> bool:
    return hex_.holder is not None and bool(fighting_for(world, hex_.holder, hex_.id))


def _camps(world: World) -> list[Hex]:
    return [world.get(Hex, key) for key in sorted({force.hex for force in world.all(Force)})]


def _with_what_they_guard(world: World, hexes: Sequence[Hex]) -> dict[HexId, Hex]:
    wards = (each for ward in world.provided(GUARDED) for h in hexes for each in ward(world, h))
    return {hex_.id: hex_ for hex_ in (*hexes, *wards)}


def _occupations(world: World) -> Iterator[Occupation]:
    """As things stand. Of two enemies in one hex the first to come holds it, or the stronger."""
    abroad = {force.hex for force in world.all(Force) if not at_home(world, force)}
    for hex_ in world.find_all(Hex, sorted(abroad)):
        if (holder := hex_.holder) is None:
            continue
        here = [force for force in world.where(Force, "hex", hex_.id) if force.troops]
        foes = sorted({f.domain for f in here if are_enemies(world, f.domain, holder)})
        foes = [foe for foe in foes if not has_fallen(world, foe)]
        if not foes or not can_be_taken(world, hex_):
            continue
        if any(fighting_for(world, holder, hex_.id, against=foe) for foe in foes):
            continue
        old = world.find(Occupation, hex_.id)
        if old and old.holder == holder and old.occupier in foes:
            yield old
        elif not waits_for_a_battle(world, hex_.id):
            strength = {
                foe: side_of(world, [f for f in here if f.domain == foe]).strength for foe in foes
            }
            yield Occupation(
                hex=hex_.id, occupier=max(foes, key=strength.__getitem__), holder=holder
            )


def review_occupations(game: Game) -> list[Occupation]:
    """Returns those that no battle holds up."""
    standing = list(_occupations(game))
    for old in game.all(Occupation):
        if old not in standing:
            game.remove(old)
    for occupation in standing:
        passing = all(force.route for force in game.where(Force, "hex", occupation.hex))
        if game.find(Occupation, occupation.hex) is None and not passing:
            weeks = game.tables(SiegeTables).weeks_to_take
            fact = SeatOccupied(game.put(occupation), weeks, place=occupation.hex)
            tell_parties(game, occupation.sides, fact)
    return [each for each in game.all(Occupation) if not waits_for_a_battle(game, each.hex)]


def hold_seats(game: Game) -> None:
    """Before the week's marches."""
    for occupation in review_occupations(game):
        game.put(occupation.with_(weeks=occupation.weeks + 1))


def take_seats(game: Game) -> None:
    """After them."""
    for occupation in review_occupations(game):
        hex_ = game.get(Hex, occupation.hex)
        if occupation.weeks >= game.tables(SiegeTables).weeks_to_take:
            game.remove(occupation)
            # It may have gone with another seat this week.
            if hex_.holder == occupation.holder:
                _take(game, hex_, *occupation.sides)


def _take(game: Game, seat: Hex, victor: DomainId, loser: DomainId) -> None:
    land = falls_with(game, seat, loser)
    keys = [hex_.id for hex_ in land]
    if not seat.hidden:
        seen = [hex_.id for hex_ in land if not hex_.hidden]
        game.tell(EVERYONE, LandTaken(victor, loser, seen, place=seat.id))
    news = f"{name_of(game, victor)} took {place_name(game, seat)} from {name_of(game, loser)}."
    people = transfer_land(game, land, victor, "Conquest", conquest=True)
    plunder = {victor: open_to_plunder(game, victor, seat.id, keys), loser: 0}
    for side, coin in plunder.items():
        fact = LandTaken(victor, loser, keys, coin, place=seat.id, changes=[people[side]])
        game.tell(court(side), fact)
        game.log(side, news)


def take_stock(game: Game, event: BattleDecided | PeaceMade) -> None:
    """Either can end a siege or an occupation at once. A sortie at home can end neither."""
    if isinstance(event, BattleDecided) and not event.fight.is_between_domains:
        return
    review_sieges(game)
    review_occupations(game)
