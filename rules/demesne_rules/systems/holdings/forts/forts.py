"""A domain's forts, and the rest of what this system knows of it."""

from collections.abc import Iterable
from contextlib import suppress

from pydantic import Field, NonNegativeInt

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.model import CourtEntity
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import alike, loose, named, one_of
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.incidents.at_large import AtLarge, State, at_large_in
from demesne_rules.realm.land.grid import HexId, read_place
from demesne_rules.realm.land.hexes import FortKind, Hex
from demesne_rules.realm.land.places import find_hex
from demesne_rules.systems.holdings import ways_out
from demesne_rules.systems.holdings.tables import FortPlan, HoldingsTables

_HEXES_LISTED = 8


class Fort(CourtEntity, tag="holdings.fort"):
    """The holder's record of the fort on a hex. Each survey brings it into line with the map."""

    hex: HexId
    kind: FortKind
    raised: str
    """Sorts by age."""
    given_name: str = ""
    exhaustion: NonNegativeInt = 0
    influence: tuple[HexId, ...] = ()
    defended: tuple[HexId, ...] = ()
    ward: tuple[HexId, ...] = ()
    """The part of its Influence that belongs to no other of the domain's forts."""

    @property
    def key(self) -> str:
        return self.hex

    @property
    def name(self) -> str:
        return f"{self.given_name or self.kind.title()} ({self.hex})"

    @property
    def spoken(self) -> str:
        """As it reads inside a sentence."""
        return self.given_name or f"the {self.kind.title()}"

    def plan(self, world: World) -> FortPlan:
        return world.tables(HoldingsTables).forts[self.kind]


class Holding(CourtEntity, tag="holdings.holding"):
    territory: tuple[HexId, ...] = ()
    old_rights: tuple[HexId, ...] = ()
    """Land that it had before these rules, or a fort, had any say in it."""
    slipping: dict[HexId, int] = Field(default_factory=dict)
    """Former territory, with the weeks for which each hex has gone undefended."""
    warned: dict[HexId, int] = Field(default_factory=dict)
    """The turn in which the ruler was told of each of those."""
    needs_survey: bool = False
    """Its territory was worked out by rules that have changed since."""
    level: NonNegativeInt = 0
    highest_level: NonNegativeInt = 0
    pays_maintenance: bool = True


def forts_of(world: World, domain: DomainId) -> list[Fort]:
    return world.where(Fort, "domain", domain)


def own_fort(world: World, domain: DomainId, hex_id: HexId) -> Fort | None:
    fort = world.find(Fort, hex_id)
    return fort if fort and fort.domain == domain else None


def warden_of(world: World, domain: DomainId, hex_id: HexId) -> Fort | None:
    return next((fort for fort in forts_of(world, domain) if hex_id in fort.ward), None)


def forts_reaching(world: World, domain: DomainId, hex_id: HexId) -> list[Fort]:
    return [fort for fort in forts_of(world, domain) if hex_id in fort.influence]


def crisis_at(world: World, fort: Fort) -> AtLarge | None:
    return next(iter(at_large_in(world, State.CRISIS, fort.hex)), None)


def crisis_over(world: World, domain: DomainId, hex_id: HexId) -> Fort | None:
    """A fort whose crisis holds back the settlements of the hex."""
    return next((f for f in forts_reaching(world, domain, hex_id) if crisis_at(world, f)), None)


def guarded_land(world: World, fort: Fort) -> list[Hex]:
    """The hexes of its ward that its domain holds."""
    hexes = (world.get(Hex, key) for key in fort.ward)
    return [hex_ for hex_ in hexes if hex_.holder == fort.domain]


def fort_meant(world: World, domain: Domain, text: str | None) -> Fort:
    forts = forts_of(world, domain.id)
    if not forts:
        raise Refusal(f"{domain.name} has no fort.", ways_out.BUILD_FORT)
    if text is None and len(forts) > 1:
        raise Refusal(f"Which fort? Name it with fort: {one_of(f.name for f in forts)}.")
    return fort_called(forts, text or forts[0].hex)


def fort_called(forts: list[Fort], text: str) -> Fort:
    return named(forts, only_fit((fort.name for fort in forts), text) or text, "fort of yours")


def only_fit(names: Iterable[str], text: str) -> str | None:
    """Of names like “Elmford (0304)”, the only one that has this hex or these words."""
    typed = loose(text)
    with suppress(ValueError):
        label = f"({read_place(text).id})"
        return next((name for name in names if name.endswith(label)), None)
    fitting = [
        name for name in names if typed in loose(name) or alike(name.rpartition(" (")[0], text)
    ]
    return fitting[0] if len(fitting) == 1 else None


def known_hex(world: World, domain: DomainId, hex_id: HexId) -> Hex | None:
    """Nothing here reaches into a hex that is hidden from the court, so nothing can betray one."""
    hex_ = world.find(Hex, hex_id)
    return hex_ if hex_ and hex_.known_to(court(domain)) else None


def hex_meant(world: World, domain: DomainId, text: str) -> Hex:
    return find_hex(world.seen_by(court(domain)), text)


def place_of(hex_: Hex) -> str:
    return f"{hex_.name} ({hex_.id})" if hex_.name else f"hex {hex_.id}"


def some_hexes(keys: Iterable[HexId]) -> str:
    every = sorted(keys)
    more = len(every) - _HEXES_LISTED
    first = ", ".join(every[:_HEXES_LISTED])
    return f"{first} and {more:,} more" if more > 0 else first
