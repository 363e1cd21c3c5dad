"""Plague: its outbreak in winter, its spread, and its abating in fall."""

from collections import defaultdict, deque
from collections.abc import Sequence
from typing import NamedTuple

from pydantic import PositiveInt

from demesne_rules.engine.audience import DM, EVERYONE, DomainId, court
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import PublicEntity
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.phrases import deal
from demesne_rules.engine.words.text import folded
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.approvals import propose
from demesne_rules.realm.land.hexes import Region, RegionId, hexes_in, holder_of
from demesne_rules.realm.signals import DisasterStruck
from demesne_rules.systems.liege.regions import (
    inhabited_neighbours,
    inhabited_regions,
    is_hidden,
    landholders,
)
from demesne_rules.systems.liege.seasons.regional_events import RegionalEvent, Result
from demesne_rules.systems.liege.settings import LiegeSettings
from demesne_rules.systems.liege.tables import LiegeTables

OUTBREAK = "outbreak"


class Plague(PublicEntity, tag="liege.plague"):
    """The markers on a region. Like the region, it is shown only where the seat is."""

    region: RegionId
    markers: PositiveInt
    fresh: bool = False
    """It has broken out, and its spread is yet to be rolled."""
    quarantined: bool = False

    @property
    def key(self) -> str:
        return self.region


class Infection(NamedTuple):
    """A region that has gained markers."""

    region: Region
    holder: DomainId | None
    before: int
    plague: Plague


class PlagueStruck(Fact):
    """For everyone, or for the DM where the land is hidden."""

    infections: Sequence[Infection]
    is_outbreak: bool
    story: str = ""
    hidden: bool = False


class PlagueReported(DomainFact):
    infections: Sequence[Infection]
    is_outbreak: bool
    words: str
    """The DM's, if any."""


class PlagueContained(Fact): ...


def markers_on(world: World, region: Region) -> int:
    plague = world.find(Plague, region.id)
    return plague.markers if plague else 0


def deadliness(world: World, markers: int) -> int:
    """The percentage of the people whom that many markers kill."""
    return min(100, markers * world.tables(LiegeTables).sickness.percent_per_marker)


def set_markers(game: Game, region: Region, markers: int) -> None:
    """A quarantine ends with the last marker."""
    old = game.find(Plague, region.id)
    if markers <= 0:
        game.set(Plague, region.id, None)
    else:
        game.put(old.with_(markers=markers) if old else Plague(region=region.id, markers=markers))


class Outbreak(RegionalEvent, tag="liege.outbreak"):
    policy = "plague"
    nothing = "none"

    certain: bool = False
    """The DM has called for the plague itself, and not for a check."""

    def title(self, world: World) -> str:
        return "Plague breaks out" if self.affected(world) else "No plague breaks out"

    def roll_for(self, game: Game, region: Region) -> Result:
        if self.certain:
            return Result(region.id, OUTBREAK)
        row, roll = game.roll_on(game.tables(LiegeTables).plague, region.id)
        return Result(region.id, row.id, (roll,))

    def read(self, world: World, typed: str) -> str:
        if folded(typed) not in (OUTBREAK, self.nothing):
            raise Refusal(f"A region's result is {OUTBREAK} or {self.nothing}.")
        return folded(typed)

    def shown(self, world: World, value: str) -> str:
        return "an outbreak"

    def wording(self, game: Game) -> str:
        known = any(not is_hidden(game, region) for region, _ in self.affected(game))
        return deal(game, EVERYONE, game.tables(LiegeTables).news[OUTBREAK]) if known else ""

    def approve(self, game: Game) -> None:
        before, rolls = _markers(game), {}
        for region, result in self.affected(game):
            set_markers(game, region, markers_on(game, region) + 1)
            game.put(game.get(Plague, region.id).with_(fresh=True))
            rolls[region.id] = list(result.rolls)
        if rolls and not game.one(LiegeSettings).plague_delay:
            _roll_chains(game, rolls)
        for domain in _announce(game, before, rolls, self):
            game.signal(DisasterStruck(domain, "Plague"))


def roll_outbreaks(game: Game) -> None:
    outbreak = Outbreak(due=True).rolled(game, inhabited_regions(game))
    if outbreak.affected(game):
        propose(game, outbreak)


def spread_plague(game: Game) -> None:
    """Winter opens as a turn ends, so the week after an outbreak is always in the next turn."""
    for plague in game.all(Plague):
        # The DM has dissolved its region.
        if not hexes_in(game, game.get(Region, plague.region)):
            game.remove(plague)
    sources = game.where(Plague, "fresh", True)
    if not sources:
        return
    before = _markers(game)
    struck = {d for plague in sources for d in landholders(game, game.get(Region, plague.region))}
    rolls: dict[RegionId, list[Roll]] = {}
    _roll_chains(game, rolls)
    for domain in _announce(game, before, rolls):
        if domain not in struck:
            game.signal(DisasterStruck(domain, "Plague"))

    def seen(key: RegionId) -> bool:
        return not is_hidden(game, game.get(Region, key))

    worse = [key for key, markers in _markers(game).items() if markers > before.get(key, 0)]
    if any(seen(plague.region) for plague in sources) and not any(map(seen, worse)):
        game.tell(EVERYONE, PlagueContained())


def _markers(world: World) -> dict[RegionId, int]:
    return {plague.region: plague.markers for plague in world.all(Plague)}


def _roll_chains(game: Game, rolls: dict[RegionId, list[Roll]]) -> None:
    tables = game.tables(LiegeTables)
    for source in game.where(Plague, "fresh", True):
        game.put(game.get(Plague, source.region).with_(fresh=False))
        rolling = deque([game.get(Region, source.region)])
        for _ in range(tables.sickness.longest_chain):
            region = rolling[0]
            row, roll = game.roll_on(tables.plague_spread, region.id)
            rolls.setdefault(region.id, []).append(roll)
            if row.id == "spreads":
                set_markers(game, region, markers_on(game, region) + 1)
                rolling += _infect_a_neighbour(game, region)
            else:
                rolling.popleft()
            if not rolling:
                break


def _infect_a_neighbour(game: Game, region: Region) -> list[Region]:
    near = inhabited_neighbours(game, region)
    if game.get(Plague, region.id).quarantined or not near:
        return []
    neighbour = game.pick(near, "liege.plague_neighbour", region.id)
    set_markers(game, neighbour, markers_on(game, neighbour) + 1)
    return [neighbour]


def _announce(
    game: Game,
    before: dict[RegionId, int],
    rolls: dict[RegionId, list[Roll]],
    outbreak: Outbreak | None = None,
) -> list[DomainId]:
    """Tell of each region that has gained markers. Returns the domains with people there."""
    public: list[Infection] = []
    secret: list[Infection] = []
    courts: dict[DomainId, list[Infection]] = defaultdict(list)
    for plague in game.all(Plague):
        if plague.markers <= (had := before.get(plague.region, 0)):
            continue
        region = game.get(Region, plague.region)
        infection = Infection(region, holder_of(game, region), had, plague)
        (secret if is_hidden(game, region) else public).append(infection)
        for domain in landholders(game, region):
            courts[domain].append(infection)
    is_outbreak = outbreak is not None
    story, words = (outbreak.told(game), outbreak.words) if outbreak else ("", "")
    if public:
        game.tell(EVERYONE, PlagueStruck(public, is_outbreak, story))
    if secret:
        game.tell(DM, PlagueStruck(secret, is_outbreak, hidden=True))
    for domain, own in courts.items():
        dice = [roll for each in own for roll in rolls.get(each.region.id, ())]
        game.tell(court(domain), PlagueReported(domain, own, is_outbreak, words, rolls=dice))
    return list(courts)
