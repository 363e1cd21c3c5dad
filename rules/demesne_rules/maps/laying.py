"""Making the land as a file or a command says, with the ledger kept true."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Spellings, counted, folded
from demesne_rules.engine.world import World
from demesne_rules.maps.formats.intake import check_count
from demesne_rules.maps.formats.plots import Plot, pooled
from demesne_rules.maps.notes import set_notes
from demesne_rules.maps.regions import grouped, open_regions, references, settle_regions
from demesne_rules.realm.domains.domains import DOMAIN_LIMIT, Domain, domain_id
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import (
    Hex,
    Region,
    RegionId,
    Terrain,
    hexes_of,
    is_swapped,
    people_in,
)
from demesne_rules.realm.land.tenure import keep_secrets, transfer_land

WHY = "The DM changed the map"


class LandRedrawn(DomainFact):
    hexes_before: int
    hexes_after: int


def lay_land(game: Game, plots: Sequence[Plot]) -> list[str]:
    """Apply all that the plots say, and return the names of the holders that are not domains yet.

    Those have their land and a name. The caller must open their books.
    """
    plots, start = _respelt(game, plots), len(game.trail.ledger)
    new = {plot.hex: plot for plot in plots if game.find(Hex, plot.hex) is None}
    check_count(len(game.all(Hex)) + len(new))
    before = {domain: _holdings(game, domain.id) for domain in game.all(Domain)}
    swapped = _choose_grid(game, plots)
    names = grouped(game, [plot for plot in new.values() if plot.region is None], swapped=swapped)
    standing = {hex_.region for hex_ in game.all(Hex)}
    older = {region.id for region in game.all(Region)}
    region_of = open_regions(game, {p.hex: p.region for p in plots if p.region} | names)

    blank = Hex(id=HexId(""), terrain=Terrain.PLAINS, region=RegionId(""), swapped=swapped)
    # Given every field, so that its copies share the record of which were given.
    blank = blank.with_(**vars(blank))
    # In the file's order, which sorts many times quicker than a set's.
    touched: dict[RegionId, None] = {}
    members: dict[RegionId, list[Plot]] = defaultdict(list)
    for plot in plots:
        hex_ = game.find(Hex, plot.hex) or blank
        region = region_of[plot.hex] if hex_ is blank else region_of.get(plot.hex, hex_.region)
        laid = game.put(_laid(hex_, plot, region))
        if plot.notes is not None:
            set_notes(game, plot.hex, plot.notes)
        # A region that has just been opened has its seat, and is no secret unless a hex is.
        if region in older or laid.hidden:
            touched[region] = None
        if hex_ is not blank:
            touched[hex_.region] = None
        # A hex that joins a standing region takes its type and resources, and does not set them.
        describes = plot.type or plot.resources is not None
        if describes and (
            region not in standing or (plot.hex not in new and region == hex_.region)
        ):
            members[region].append(plot)
    for key, said in members.items():
        _describe(game, game.get(Region, key), said)
    for domain, (_, people) in before.items():
        game.record(domain.id, "people", people, _holdings(game, domain.id)[1], WHY)
    settle_regions(game, touched)

    founded = _hand_over(game, plots)
    keep_secrets(game, (key for key in touched if game.find(Region, key)))
    for domain, holdings in before.items():
        _tell_of_change(game, domain, holdings, game.trail.ledger[start:])
    return founded


def _choose_grid(game: Game, plots: Sequence[Plot]) -> bool:
    """Whether the map is swapped. What any plot says goes for every hex."""
    said = {plot.swapped for plot in plots if plot.swapped is not None}
    if len(said) > 1:
        raise Refusal("A map is swapped in all its hexes or in none, and this one says both.")
    swapped = said.pop() if said else is_swapped(game)
    if swapped != is_swapped(game):
        for hex_ in game.all(Hex):
            game.put(hex_.with_(swapped=swapped))
    return swapped


def _respelt(world: World, plots: Sequence[Plot]) -> list[Plot]:
    """A holder or a region that looks like another is that one."""
    as_domain = cache(Spellings(domain.name for domain in world.all(Domain)).adopt)
    as_region = cache(Spellings(each.name for each in world.all(Region) if not each.unnamed).adopt)

    def respelt(plot: Plot) -> Plot:
        domain = plot.domain and as_domain(plot.domain)
        region = plot.region and as_region(plot.region)
        if domain == plot.domain and region == plot.region:
            return plot
        return plot._replace(domain=domain, region=region)

    return [respelt(plot) if plot.domain or plot.region else plot for plot in plots]


def _laid(old: Hex, plot: Plot, region: RegionId) -> Hex:
    fields: dict[str, Any] = {"id": plot.hex, "region": region}
    for name in ("terrain", "name", "people", "hidden"):
        if (value := getattr(plot, name)) is not None:
            fields[name] = value
    if plot.settlement is not None:
        fields["settlement"] = plot.settlement or None
    if plot.fort is not None:
        fields["fort"] = plot.fort or None
    if plot.road is not None:
        fields |= {"road": plot.road is not False, "road_sides": plot.road or ()}
    if plot.river is not None:
        fields |= {"river": plot.river is not False, "river_sides": plot.river or ()}
    laid = old.with_(**fields)
    if plot.hamlets is not None:
        return laid.with_hamlets(plot.hamlets)
    # Hamlets that have been counted keep their number when only the largest settlement changes.
    return laid.with_hamlets(old.hamlets if laid.settlement else 0) if old.lesser_hamlets else laid


def _describe(game: Game, region: Region, plots: Sequence[Plot]) -> None:
    location, resources = pooled(plots)
    if location is not None:
        region = game.put(region.with_(location=location))
    if resources is not None:
        game.put(region.with_(resources=resources))


def _hand_over(game: Game, plots: Sequence[Plot]) -> list[str]:
    known = {folded(domain.name): domain.id for domain in game.all(Domain)}
    founded: dict[str, str] = {}
    claims: dict[str, list[Hex]] = defaultdict(list)
    for plot in plots:
        if plot.domain is not None:
            claims[name := folded(plot.domain)].append(game.get(Hex, plot.hex))
            if name and name not in known:
                founded.setdefault(name, plot.domain)
    if len(known) + len(founded) > DOMAIN_LIMIT:
        raise Refusal(f"A campaign holds at most {DOMAIN_LIMIT} domains.")
    for name, hexes in claims.items():
        if name in known:
            transfer_land(game, hexes, known[name], WHY)
    # A new domain's land is given up first, and then is its own from the start, as at a founding.
    freed = [hex_ for name, hexes in claims.items() if name not in known for hex_ in hexes]
    transfer_land(game, freed, None, WHY)
    for name, spelling in founded.items():
        domain = game.put(Domain(id=domain_id(spelling), name=spelling))
        for hex_ in claims[name]:
            game.put(game.get(Hex, hex_.id).with_(holder=domain.id))
    return list(founded.values())


def _holdings(world: World, domain: DomainId) -> tuple[int, int]:
    hexes = hexes_of(world, domain)
    return len(hexes), people_in(hexes)


def _tell_of_change(
    game: Game, domain: Domain, before: tuple[int, int], changes: Sequence[Change]
) -> None:
    after = _holdings(game, domain.id)
    if after == before:
        return
    land, people = counted(after[0], "hex"), counted(after[1], "person")
    game.log(domain.id, f"{WHY}, leaving {domain.name} with {land} and {people}.")
    if domain.players:
        game.tell(court(domain.id), LandRedrawn(domain.id, before[0], after[0], changes=changes))


def erase_land(game: Game, keys: Iterable[HexId]) -> list[HexId]:
    """Remove the hexes that the game has no use for. Returns the others, which stay."""
    hexes = [game.get(Hex, key) for key in keys]
    used = references(game)
    seats = {region.seat for region in game.all(Region) if region.rebels or region.id in used}
    kept = {hex_.id for hex_ in hexes if hex_.holder or hex_.id in used or hex_.id in seats}
    gone = [hex_ for hex_ in hexes if hex_.id not in kept]
    for hex_ in gone:
        game.remove(hex_)
        set_notes(game, hex_.id, "")
    # A region that was left empty earlier still points at its old seat.
    orphans = {r.id for r in game.all(Region) if game.find(Hex, r.seat) is None}
    touched = {hex_.region for hex_ in gone} | orphans
    settle_regions(game, touched)
    keep_secrets(game, (key for key in touched if game.find(Region, key)))
    return sorted(kept)
