"""Requests to rule, as they lie on the DM's desk."""

from abc import abstractmethod
from itertools import count

from pydantic import Field

from demesne_rules.engine.audience import EVERYONE, Audience, DomainId, UserId, court, player
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Request
from demesne_rules.engine.model import Entity
from demesne_rules.engine.money import Money
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Count, Keyword, Name, alike
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, called, check_room, domain_id, name_of
from demesne_rules.realm.domains.founding import establish, raise_household
from demesne_rules.realm.domains.rulers import name_if_free
from demesne_rules.realm.land.grid import HexId, HexLabel, Place
from demesne_rules.realm.land.hexes import (
    FAMILY,
    Hex,
    Location,
    Region,
    RegionId,
    Terrain,
    is_swapped,
    move_people,
    people_in,
)
from demesne_rules.realm.land.tenure import transfer_land
from demesne_rules.realm.signals import Acceded, DomainsFounded
from demesne_rules.realm.subjects import Subject

_BLANK_MAP_COLUMNS = 6
# Forts and settlements need unclaimed land to spread into: this many hexes on every side.
_ROOM_TO_GROW = 3


class CourtOpened(DomainFact):
    note: str


class BooksHandedOver(DomainFact):
    """The last thing that a new ruler is told."""


class RulerAcceded(DomainFact):
    ruler: str


class DomainFounded(DomainFact):
    terrain: Terrain | None
    """Like its place, None if all of its land is hidden."""


class LandLostToFounding(DomainFact):
    region: str
    founded: str


class Allotment(Entity, tag="allotment"):
    """The domain that a player was last given with no DM to judge it."""

    user: UserId
    name: Name

    @property
    def key(self) -> str:
        return str(self.user)


class Petition(Request):
    """Its asker may have no court yet, so a refusal reaches them directly."""

    user: UserId
    ruler: str
    character: Name | None = None
    """What the ruler is to be called in the game."""
    name: Name
    rolls: tuple[Roll, ...] = ()

    @property
    def asker(self) -> Audience:
        return player(self.user)

    @abstractmethod
    def grant(self, game: Game) -> Domain: ...

    def approve(self, game: Game) -> None:
        domain = self.grant(game)
        if self.character:
            name_if_free(game, domain.id, self.character)
        game.tell(court(domain.id), BooksHandedOver(domain.id))

    def check_fair(self, world: World) -> None:
        """Refuse what only a DM could allow."""

    def judge(self, game: Game) -> None:
        """One domain each, or a player could empty one treasury after another into their own."""
        last = game.find(Allotment, str(self.user))
        had = [called(game, last.name)] if last else []
        for domain in (*had, *(each for each in game.all(Domain) if self.user in each.players)):
            if domain and not domain.ended and not alike(domain.name, self.name):
                raise Refusal(f"With no DM, a player has one domain, and yours is {domain.name}.")
        self.check_fair(game)
        game.put(Allotment(user=self.user, name=self.name))
        self.approve(game)

    def welcome(self, game: Game, domain: Domain) -> None:
        game.tell(court(domain.id), CourtOpened(domain.id, self.note, rolls=self.rolls))


class Accession(Petition, tag="accession"):
    """For a domain that has no player."""

    def subject(self, world: World) -> str:
        return f"to rule {self.name}"

    def grant(self, game: Game) -> Domain:
        domain = called(game, self.name)
        if domain is None or domain.players or domain.ended:
            raise Refusal(f"{self.name} is no longer free to be taken over.")
        game.tell(EVERYONE, RulerAcceded(domain.id, self.ruler))
        self.welcome(game, domain)
        domain = game.put(domain.with_(players=(self.user,)))
        game.signal(Acceded(domain.id))
        return domain


class Founding(Petition):
    name: Name = Field(title="Name of the domain")
    families: Count = Field(title="Families")
    treasury: Money = Field(title="Treasury")
    overlord: DomainId | None = None

    @property
    def id(self) -> DomainId:
        return domain_id(self.name, self.user)

    @abstractmethod
    def take_land(self, game: Game) -> list[Hex]: ...

    def subject(self, world: World) -> str:
        return f"to found {self.name}"

    def grant(self, game: Game) -> Domain:
        check_room(game, self.name)
        domain = Domain(id=self.id, name=self.name, players=(self.user,), overlord=self.overlord)
        establish(game, domain, self.treasury)
        hexes = self.take_land(game)
        dry = [hex_ for hex_ in hexes if hex_.terrain is not Terrain.WATER]
        if not dry:
            raise Refusal("A domain cannot be founded on open water. Edit the request.")
        if not people_in(hexes):
            move_people(game, dry, self.families * FAMILY, "The first settlers")
        raise_household(game, domain.id)
        self.welcome(game, domain)
        game.signal(DomainsFounded((domain.id,), in_play=True))
        seen = next((hex_ for hex_ in dry if not hex_.hidden), None)
        terrain, place = (seen.terrain, seen.id) if seen else (None, None)
        game.tell(EVERYONE, DomainFounded(domain.id, terrain, place=place))
        return domain


class OnBlankMap(Founding, tag="founding.blank"):
    terrain: Keyword[Terrain] = Field(title="Terrain")
    location: Location

    def check_fair(self, world: World) -> None:
        if self.location is Location.CIVILIZED:
            raise Refusal("With no DM, new land is borderlands or wilderness.")

    def take_land(self, game: Game) -> list[Hex]:
        side = 1 + 2 * _ROOM_TO_GROW if game.has_rules_for(Subject.FORTS) else 1
        blocks = (_block(number, side) for number in count())
        block = next(
            b for b in blocks if not any(game.find(Hex, p) or game.find(Region, p) for p in b)
        )
        seat = block[len(block) // 2]
        region = Region(
            id=RegionId(seat), name=self.name, seat=seat, location=self.location, grows=side > 1
        )
        game.put(region)
        for label in block:
            game.put(
                Hex(id=label, terrain=self.terrain, region=region.id, swapped=is_swapped(game))
            )
        return [game.put(game.get(Hex, seat).with_(holder=self.id))]


def _block(number: int, side: int) -> list[HexId]:
    row, column = (side * n + 1 for n in divmod(number, _BLANK_MAP_COLUMNS))
    return [Place(column + x, row + y).id for x in range(side) for y in range(side)]


class OnTheMap(Founding, tag="founding.map"):
    """Takes the part of the hex's region that `holder` has: with None, the unclaimed part."""

    families: Count = Field(title="Families, if nobody lives there yet")
    hex: HexLabel = Field(title="Hex")
    holder: DomainId | None = None
    conquest: bool = False

    def land(self, world: World) -> list[Hex]:
        hexes = site_at(world, self.hex, self.holder)
        # Where forts claim the land, it is the first that takes any free land round it.
        return hexes[:1] if self.holder is None and world.has_rules_for(Subject.FORTS) else hexes

    def take_land(self, game: Game) -> list[Hex]:
        hexes = self.land(game)
        why = f"The founding of {self.name}"
        changes = transfer_land(game, hexes, self.id, why, conquest=self.conquest)
        region = game.get(Region, hexes[0].region)
        if not self.conquest and game.get(Hex, region.seat).holder == self.id:
            game.put(region.with_(taken=None))
        if self.holder is not None:
            lost = [changes[self.holder]]
            fact = LandLostToFounding(
                self.holder, region.name, self.name, place=self.hex, changes=lost
            )
            game.tell(court(self.holder), fact)
        return hexes


def site_at(world: World, label: HexId, holder: DomainId | None) -> list[Hex]:
    hex_ = world.find(Hex, label)
    if hex_ is None:
        raise Refusal(f"There is no hex {label} on the map.")
    if hex_.holder != holder:
        owner = "unclaimed" if hex_.holder is None else f"held by {name_of(world, hex_.holder)}"
        raise Refusal(f"Hex {label} is {owner}, so it cannot be gained in this way.")
    others = (h for h in world.where(Hex, "region", hex_.region) if h.id != label)
    return [
        hex_,
        *(other for other in others if other.holder == holder and other.hidden <= hex_.hidden),
    ]
