"""The orders to build, and all that can stand in their way."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import Keyword, Name, counted
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import (
    HAMLET_LIMIT,
    FortKind,
    FortLabel,
    Hex,
    Settlement,
    Terrain,
    hexes_of,
    home_of,
    in_revolt,
)
from demesne_rules.systems.holdings.building.projects import (
    Work,
    drivers_of,
    projects_of,
    raising_a_fort,
)
from demesne_rules.systems.holdings.building.quotes import PROJECT_LIMIT, Job, commission
from demesne_rules.systems.holdings.forts.forts import (
    Holding,
    crisis_at,
    crisis_over,
    fort_meant,
    forts_of,
    hex_meant,
    place_of,
    some_hexes,
    warden_of,
)
from demesne_rules.systems.holdings.forts.garrisons import needs_of, patrol_line
from demesne_rules.systems.holdings.settlements.development import (
    CLASSES,
    class_below,
    market_class,
    so_many,
)
from demesne_rules.systems.holdings.settlements.support import tally_for
from demesne_rules.systems.holdings.tables import HoldingsTables, Plan, RoadKind
from demesne_rules.systems.holdings.territory.influence import lack_of
from demesne_rules.systems.holdings.territory.zones import trading_with


def _begun(world: World, domain: DomainId, hex_id: HexId) -> list[Work]:
    return [project.work for project in projects_of(world, domain) if project.hex == hex_id]


def _against_revolt(world: World) -> str:
    liege = world.plays("liege")
    return "A ruler with land there can /suppress it" if liege else "Move against it with /order"


def _open_site(world: World, domain: DomainId, text: str) -> Hex:
    hex_ = hex_meant(world, domain, text)
    if hex_.holder and hex_.holder != domain:
        holder = name_of(world, hex_.holder)
        raise Refusal(f"Hex {hex_.id} is held by {holder}. /fort claim puts a claim to the DM.")
    if not hex_.cleared:
        raise Refusal(f"Hex {hex_.id} has not been cleared. Ask the DM with /fort claim.")
    if in_revolt(world, hex_):
        raise Refusal(
            f"Nothing can be built in hex {hex_.id} while its region is in revolt. "
            f"{_against_revolt(world)}."
        )
    if why := _unguarded(world, domain, hex_.id):
        raise Refusal(f"Nothing can be begun in hex {hex_.id} while {why}.")
    return hex_


def _unguarded(world: World, domain: DomainId, hex_id: HexId) -> str:
    """What is wrong with a fort that reaches the hex, if all those that do defend nothing."""
    lacks = {fort.name: lack_of(world, fort) for fort in drivers_of(world, domain, hex_id)}
    if not lacks or not all(lacks.values()):
        return ""
    return " ".join(min(lacks.items()))


class BuildFort(RulerOrder, tag="holdings-build-fort"):
    """With no hex it enlarges the domain's only fort; with no kind, by one size."""

    kind: FortLabel | None = None
    hex: str | None = None
    name: Name | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        site, plans = self._site(game, domain), game.tables(HoldingsTables).forts
        standing = plans[site.fort].price if site.fort else 0
        larger = [kind for kind in FortKind if plans[kind].price > standing]
        if site.fort and (not larger or self.kind not in (None, *larger)):
            way_out = f"Choose a {larger[0].title()} or larger" if larger else "Give another hex"
            raise Refusal(f"Hex {site.id} already has a {site.fort.title()}. {way_out}.")
        if any(isinstance(work, FortKind) for work in _begun(game, domain.id, site.id)):
            raise Refusal(f"A fort is already being built in hex {site.id}. See /build list.")
        kind = self.kind or larger[0]
        least, _, most = needs_of(game, kind)
        notes = [Line("Influence", str(plans[kind].influence), f"garrison {least:,} to {most:,}")]
        notes.append(patrol_line(game, kind))
        if site.fort:
            notes.append(Line("Replaces", site.fort.title(), "you pay the difference"))
        if warden_of(game, domain.id, site.id) is None:
            penalty = game.tables(HoldingsTables).worst_penalty
            notes.append(
                Line("Hazard", f"+{penalty}", "beyond your Influence, it rolls its own die")
            )
        plan = Plan(price=plans[kind].price - standing, clock=plans[kind].clock)
        job = Job(kind, site.id, plan, self.name)
        return commission(game, domain, f"a {kind.title()} in {place_of(site)}", [job], notes)

    def _site(self, world: World, domain: Domain) -> Hex:
        forts = forts_of(world, domain.id)
        if self.hex is None and len(forts) > 1:
            raise Refusal(
                f"Give a hex: a new site, or a fort's ({some_hexes(f.hex for f in forts)})."
            )
        key = self.hex or (forts[0].hex if forts else home_of(world, domain.id).id)
        site = _open_site(world, domain.id, key)
        if site.terrain is Terrain.WATER:
            raise Refusal(f"Hex {site.id} is open water. Choose dry land.")
        return site


class BuildSettlement(RulerOrder, tag="holdings-build-settlement"):
    """With no kind it takes the hex's next step; with no hex, it finds the best for the kind."""

    kind: Keyword[Settlement] | None = None
    hex: str | None = None
    name: Name | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        if self.hex:
            site = _open_site(game, domain.id, self.hex)
            kind = self.kind or next_step(game, domain.id, site)
        else:
            site, kind = self._best_site(game, domain)
        if why := next(obstacles(game, domain.id, site, kind), ""):
            raise Refusal(f"A {kind.title()} in {place_of(site)} {why}.")
        job = Job(kind, site.id, game.tables(HoldingsTables).settlements[kind], self.name)
        notes = []
        if market_class(kind) > market_class(Settlement.VILLAGE):
            tally = tally_for(game, domain.id, site, kind)
            job = job._replace(support=tuple(tally.free[: tally.needed]))
            supporters = so_many(tally.needed, tally.kind)
            notes.append(Line("Supported by", supporters, some_hexes(job.support)))
            if len(trading_with(game, domain.id)) > 1:
                notes.append(Line("A trading partner that finishes first may take some of these."))
        return commission(game, domain, f"a {kind.title()} in {place_of(site)}", [job], notes)

    def _best_site(self, world: World, domain: Domain) -> tuple[Hex, Settlement]:
        """The most settled hex where work can start, or else the one whose refusal says most."""
        territory = set(world.get(Holding, domain.id).territory)
        land = [hex_ for hex_ in hexes_of(world, domain.id) if hex_.id in territory]
        if not land and (forts := forts_of(world, domain.id)):
            land = [world.get(Hex, fort.hex) for fort in forts]
        if not land:
            begun = raising_a_fort(world, domain.id)
            way_out = "Its fort must be finished first" if begun else "Start with /build fort"
            raise Refusal(f"{domain.name} has no territory to settle. {way_out}.")
        too_large = market_class(self.kind or Settlement.METROPOLIS)
        land.sort(
            key=lambda h: (market_class(h.settlement) % too_large, h.hamlets, h.people),
            reverse=True,
        )
        steps = [(hex_, self.kind or next_step(world, domain.id, hex_)) for hex_ in land]
        # A map may give a hex a Village that cannot grow yet, and no Hamlets.
        steps += [(hex_, Settlement.HAMLET) for hex_ in land if self.kind is None]
        return next(
            (step for step in steps if not any(obstacles(world, domain.id, *step))), steps[0]
        )


def next_step(world: World, domain: DomainId, hex_: Hex) -> Settlement:
    if hex_.settlement in (None, Settlement.HAMLET):
        hamlets = hex_.hamlets + _begun(world, domain, hex_.id).count(Settlement.HAMLET)
        return Settlement.HAMLET if hamlets < HAMLET_LIMIT else Settlement.VILLAGE
    return CLASSES[min(market_class(hex_.settlement), len(CLASSES) - 1)]


def obstacles(world: World, domain: DomainId, hex_: Hex, kind: Settlement) -> Iterator[str]:
    """Why it cannot be begun, to follow “A Town in hex 0101”. Only the first need make sense."""
    begun, fort = _begun(world, domain, hex_.id), warden_of(world, domain, hex_.id)
    needs = world.tables(HoldingsTables).settlements[kind].needs
    if not hex_.cleared:
        yield "needs the hex cleared. Ask the DM with /fort claim"
    if in_revolt(world, hex_):
        yield f"must wait while its region is in revolt. {_against_revolt(world)}"
    if why := _unguarded(world, domain, hex_.id):
        yield f"must wait while {why}"
    if hex_.id not in world.get(Holding, domain).territory:
        why = (
            f"the garrison of {fort.name} does not reach it. /fort list shows what it lacks"
            if fort
            else "it is outside every fort's Influence. Build a fort nearer to it, or a larger one"
        )
        yield f"needs the hex in your territory, and {why}"
    if (stricken := crisis_over(world, domain, hex_.id)) and (held := crisis_at(world, stricken)):
        crisis = f"the crisis at {stricken.name} is resolved: {held.title}"
        yield f"must wait until {crisis}. See /inbox"
    if kind is Settlement.HAMLET:
        if hex_.hamlets + begun.count(kind) >= HAMLET_LIMIT:
            yield f"has no room: a hex holds {HAMLET_LIMIT} Hamlets, built or begun"
    elif hex_.settlement and market_class(hex_.settlement) >= market_class(kind):
        yield f"has no room: a {hex_.settlement.title()} stands there already"
    elif any(isinstance(w, Settlement) and w is not Settlement.HAMLET for w in begun):
        yield "must wait: the settlement there is already being enlarged"
    elif kind is Settlement.VILLAGE:
        if hex_.hamlets < needs:
            yield f"needs {needs} finished Hamlets in that hex, and it has {hex_.hamlets}"
    elif hex_.settlement is not (lower := class_below(kind)):
        yield f"needs a {lower.title()} there to grow from"
    elif shortfall := tally_for(world, domain, hex_, kind).shortfall:
        yield shortfall


class BuildRoad(RulerOrder, tag="holdings-build-road"):
    """In one hex, or in each that lacks one on the straight line to another."""

    hex: str | None = None
    to: str | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        forts = forts_of(game, domain.id)
        if self.hex is None and len(forts) > 1:
            raise Refusal("Where does it start? Give a hex.")
        start = hex_meant(game, domain.id, self.hex or fort_meant(game, domain, None).hex)
        end = hex_meant(game, domain.id, self.to or start.id)
        if start.place.steps_to(end.place) >= PROJECT_LIMIT:
            raise Refusal(f"One order builds at most {PROJECT_LIMIT} hexes of road.")
        line = [hex_meant(game, domain.id, place.id) for place in start.place.line_to(end.place)]
        jobs = [_road(game, domain.id, h.id) for h in line if _lacks_road(game, domain.id, h)]
        if not jobs:
            raise Refusal("There is a road there already, built or begun. Give another hex.")
        if len(jobs) == 1:
            return commission(game, domain, f"a {jobs[0].work} in hex {jobs[0].hex}", jobs)
        notes = [
            Line(kind.capitalize(), some_hexes(keys))
            for kind in RoadKind
            if (keys := [job.hex for job in jobs if job.work is kind])
        ]
        what = f"{counted(len(jobs), 'hex', 'hexes')} of road from {start.id} to {end.id}"
        return commission(game, domain, what, jobs, notes)


def _lacks_road(world: World, domain: DomainId, hex_: Hex) -> bool:
    return not hex_.road and not any(
        isinstance(w, RoadKind) for w in _begun(world, domain, hex_.id)
    )


def _road(world: World, domain: DomainId, hex_id: HexId) -> Job:
    hex_, tables = _open_site(world, domain, hex_id), world.tables(HoldingsTables)
    if not drivers_of(world, domain, hex_id):
        raise Refusal(
            f"Hex {hex_id} is outside every fort's Influence, so no road would ever be finished "
            "there. Build a fort nearer to it, or a larger one."
        )
    if hex_.terrain is Terrain.WATER or hex_.river:
        kind = RoadKind.OVER_WATER
    else:
        kind = RoadKind.DIFFICULT if hex_.terrain in tables.difficult else RoadKind.PLAIN
    return Job(kind, hex_id, tables.roads[kind])
