"""Sightings: counted once, and stored, so that asking again tells a court nothing new."""

from collections.abc import Sequence
from fractions import Fraction

from pydantic import Field, NonNegativeInt

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import CourtEntity
from demesne_rules.engine.words.text import folded
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.military.forces import Arm, Force, Unit, by_arm, heads
from demesne_rules.realm.military.sightings.tables import ScoutTables


class Sighting(CourtEntity, tag="war.sighting"):
    """All the troops under one banner in one hex. It holds no true count."""

    banner: DomainId
    hex: HexId
    week: NonNegativeInt
    units: tuple[Unit, ...] = Field(min_length=1)
    """One for each arm, as the scouts counted them."""
    forces: tuple[str, ...]
    """Their ids, by which they are known again elsewhere. Never shown."""
    gone: bool = False
    """The hex has been seen since, without them."""
    reported: bool = False

    @property
    def key(self) -> str:
        return f"{self.domain}\n{self.banner}\n{self.hex}"

    @property
    def troops(self) -> int:
        return heads(self.units)


def sightings_of(view: World, domain: DomainId) -> list[Sighting]:
    """The freshest first."""
    return sorted(view.where(Sighting, "domain", domain), key=lambda each: (each.gone, -each.week))


def sighting_name(view: World, sighting: Sighting) -> str:
    return f"Troops of {name_of(view, sighting.banner)} in {sighting.hex}"


def sighting_named(view: World, domain: DomainId, typed: str) -> Sighting | None:
    known = sightings_of(view, domain)
    return next((s for s in known if folded(sighting_name(view, s)) == folded(typed)), None)


def truth_behind(world: World, count: int) -> tuple[int, int]:
    """The fewest and the most that could have been counted so."""
    error = world.tables(ScoutTables).error
    return -(-count * 100 // (100 + error)), count * 100 // (100 - error)


def miscounted(game: Game, truths: Sequence[int], subject: str) -> list[int]:
    """All are out by one share, so that no sum of many counts comes nearer the truth."""
    error = game.tables(ScoutTables).error
    percent = game.roll(f"d{2 * error + 1}", "war.miscount", subject).total - error - 1
    return [truth + int(Fraction(truth * percent, 100)) for truth in truths]


def sight(game: Game, observer: DomainId, forces: Sequence[Force]) -> Sighting:
    """Of one banner in one hex. An earlier count of them stands for as long as it could be true."""
    banner, hex_id = forces[0].domain, forces[0].hex
    ids = tuple(sorted(force.id for force in forces))
    truth = by_arm(unit for force in forces for unit in force.units)
    earlier = [
        each
        for each in game.where(Sighting, "domain", observer)
        if each.banner == banner and (each.hex == hex_id or not set(ids).isdisjoint(each.forces))
    ]
    earlier.sort(key=lambda each: each.hex != hex_id)
    same = next((each for each in earlier if _could_be(game, each, truth)), None)
    if same and earlier == [same] and _stands(same, hex_id, game.week, ids):
        return same
    if same:
        units = same.units
    else:
        counts = miscounted(game, list(truth.values()), f"{observer} {banner} {hex_id}")
        units = tuple(Unit(arm=arm, count=n) for arm, n in zip(truth, counts, strict=True))
    sighting = Sighting(
        domain=observer,
        banner=banner,
        hex=hex_id,
        week=game.week,
        units=units,
        forces=ids,
        reported=same is not None and same.reported and same.hex == hex_id and not same.gone,
    )
    for each in earlier:
        if each.hex != hex_id:
            left = tuple(key for key in each.forces if key not in ids)
            game.set(Sighting, each.key, each.with_(forces=left) if left else None)
    return sighting if sighting in earlier else game.put(sighting)


def _stands(sighting: Sighting, hex_id: HexId, week: int, forces: tuple[str, ...]) -> bool:
    known = sighting.hex, sighting.week, sighting.forces
    return not sighting.gone and known == (hex_id, week, forces)


def _could_be(world: World, sighting: Sighting, truth: dict[Arm, int]) -> bool:
    spans = {unit.arm: truth_behind(world, unit.count) for unit in sighting.units}
    return spans.keys() == truth.keys() and all(
        least <= truth[arm] <= most for arm, (least, most) in spans.items()
    )


def hosts_among(forces: Sequence[Force]) -> list[list[Force]]:
    """Those with troops, gathered by hex and banner."""
    hosts: dict[tuple[HexId, DomainId], list[Force]] = {}
    for force in forces:
        if force.troops:
            hosts.setdefault((force.hex, force.domain), []).append(force)
    return [hosts[key] for key in sorted(hosts)]
