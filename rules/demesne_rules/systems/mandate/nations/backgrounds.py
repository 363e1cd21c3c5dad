"""The backgrounds that change other parts of a sheet: Patron and Might."""

from demesne_rules.engine.audience import Audience, DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import CourtEntity
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.systems.mandate.nations.nations import Nation, Pool, magnitude
from demesne_rules.systems.mandate.nations.points import (
    credited,
    virtue_bounds,
    withdrawn,
    within_cap,
)
from demesne_rules.systems.mandate.nations.traits import LEGENDARY, MIGHT, VIRTUES
from demesne_rules.systems.mandate.tables import MandateTables


class Patronage(CourtEntity, tag="mandate.patronage"):
    """Kept under the client, and known to its patron too."""

    dots: int
    patron: DomainId | None = None
    offstage: str = ""
    """The name of a patron that has no sheet. A nation that the DM allows that name takes over."""

    def known_to(self, viewer: Audience) -> bool:
        return viewer in (court(self.domain), self.patron and court(self.patron))

    def patron_name(self, world: World) -> str:
        return name_of(world, self.patron) if self.patron else self.offstage or "a distant power"


def patron_dots(world: World, client: DomainId) -> int:
    patronage = world.find(Patronage, client)
    return patronage.dots if patronage else 0


def patron_of(world: World, client: DomainId) -> DomainId | None:
    patronage = world.find(Patronage, client)
    return patronage.patron if patronage else None


def clients_of(world: World, patron: DomainId) -> list[DomainId]:
    return [patronage.domain for patronage in world.where(Patronage, "patron", patron)]


def dots_from(world: World, patron: DomainId, client: DomainId, *, direct: bool) -> int:
    """What a patron's support, or its direct backing, is worth."""
    gap = magnitude(world, patron) - magnitude(world, client)
    return min(LEGENDARY, gap + 1 if direct else gap - 1)


def set_patronage(game: Game, patronage: Patronage) -> None:
    """Its bonus points follow its dots. Two nations that patronise each other get one dot each."""
    client, patron = patronage.domain, patronage.patron
    dots = max(0, patronage.dots)
    if dots and patron and patron_of(game, patron) == client:
        dots = 1
        _rate(game, game.get(Patronage, patron).with_(dots=1))
    _rate(game, patronage.with_(dots=dots))


def cut_patronage(game: Game, client: DomainId, dots: int) -> None:
    if patronage := game.find(Patronage, client):
        _rate(game, patronage.with_(dots=max(0, patronage.dots - dots)))


def _rate(game: Game, patronage: Patronage) -> None:
    nation = game.get(Nation, patronage.domain)
    gained = patronage.dots - patron_dots(game, nation.domain)
    points = gained * game.tables(MandateTables).points.patron
    if points < 0:
        game.put(withdrawn(nation, Pool.PATRON, -points))
    else:
        game.put(credited(nation, Pool.PATRON, points))
    game.set(Patronage, patronage.key, patronage if patronage.dots else None)


def with_might(world: World, nation: Nation, might: int) -> Nation:
    """The Virtues move with their free dots, and stay within their new maximum."""
    (old, _), (free, most) = virtue_bounds(world, nation.base(MIGHT)), virtue_bounds(world, might)
    virtues = {virtue: max(1, min(most, nation.base(virtue) + free - old)) for virtue in VIRTUES}
    return within_cap(nation.with_(dots=nation.dots | virtues | {MIGHT: might}), VIRTUES, most)
