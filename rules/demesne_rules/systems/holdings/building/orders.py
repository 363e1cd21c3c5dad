"""The orders to build, and all that can stand in their way."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Keyword, Name, capital, counted, with_article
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
from demesne_rules.realm.projects.starting import check_calm
from demesne_rules.realm.ways_out import against_revolt
from demesne_rules.systems.holdings import ways_out
from demesne_rules.systems.holdings.building.projects import (
    Clock,
    Work,
    clocks_of,
    drivers_of,
    raising_a_fort,
)
from demesne_rules.systems.holdings.building.quotes import Job, NewFort, commission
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
from demesne_rules.systems.holdings.forts.garrisons import needs_of
from demesne_rules.systems.holdings.forts.maintenance import maintenance_of, monthly_maintenance
from demesne_rules.systems.holdings.settlements.development import (
    CLASSES,
    class_below,
    level_of,
    market_class,
)
from demesne_rules.systems.holdings.settlements.support import tally_for
from demesne_rules.systems.holdings.tables import HoldingsTables, Plan, RoadKind
from demesne_rules.systems.holdings.territory.influence import Obstacle, lack_of
from demesne_rules.systems.holdings.territory.zones import trading_with


def _begun(world: World, domain: DomainId, hex_id: HexId) -> list[Work]:
    return [p.terms.work for p in clocks_of(world, domain) if p.hex == hex_id]


def _open_site(world: World, domain: DomainId, text: str) -> Hex:
    hex_ = hex_meant(world, domain, text)
    if hex_.holder and hex_.holder != domain:
        holder = name_of(world, hex_.holder)
        raise Refusal(f"Hex {hex_.id} is held by {holder}.", ways_out.CLAIM)
    if not hex_.cleared:
        raise Refusal(f"Hex {hex_.id} has not been cleared.", ways_out.CLAIM)
    check_calm(world, hex_)
    if why := _unguarded(world, domain, hex_.id):
        raise Refusal(f"Nothing can be begun in hex {hex_.id} while {why.cause}.", why.way_out)
    return hex_


def _unguarded(world: World, domain: DomainId, hex_id: HexId) -> Obstacle | None:
    """What is wrong with a fort that reaches the hex, if all those that do defend nothing."""
    forts = drivers_of(world, domain, hex_id)
    lacks = {fort.name: lack for fort in forts if (lack := lack_of(world, fort))}
    if not forts or len(lacks) < len(forts):
        return None
    name, lack = min(lacks.items())
    return Obstacle(f"{name} {lack.cause}", lack.way_out)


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
            way_out = (
                f"Choose {with_article(larger[0].title())} or larger"
                if larger
                else "Give another hex"
            )
            raise Refusal(
                f"Hex {site.id} already has {with_article(site.fort.title())}. {way_out}."
            )
        if any(isinstance(work, FortKind) for work in _begun(game, domain.id, site.id)):
            raise Refusal(f"A fort is already being built in hex {site.id}.", ways_out.SEE_PROJECTS)
        kind = self.kind or larger[0]
        with_least = game.tables(HoldingsTables).penalties[level_of(game, domain.id).land][0]
        fort = NewFort(
            needs_of(game, kind),
            maintenance_of(game, kind),
            monthly_maintenance(game, kind, with_least),
            replaces=site.fort,
            beyond_influence=warden_of(game, domain.id, site.id) is None,
        )
        plan = Plan(price=plans[kind].price - standing, clock=plans[kind].clock)
        job = Job(kind, site.id, plan, self.name)
        return commission(
            game, domain, f"{with_article(kind.title())} in {place_of(site)}", [job], fort=fort
        )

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
        what = f"{kind.title()} in {place_of(site)}"
        if why := next(obstacles(game, domain.id, site, kind), None):
            raise Refusal(f"{capital(with_article(what))} {why.cause}.", why.way_out)
        job = Job(kind, site.id, game.tables(HoldingsTables).settlements[kind], self.name)
        if market_class(kind) > market_class(Settlement.VILLAGE):
            tally = tally_for(game, domain.id, site, kind)
            job = job._replace(support=tuple(tally.free[: tally.needed]))
        trades = len(trading_with(game, domain.id)) > 1
        return commission(game, domain, with_article(what), [job], shares_support=trades)

    def _best_site(self, world: World, domain: Domain) -> tuple[Hex, Settlement]:
        """The most settled hex where work can start, or else the one whose refusal says most."""
        territory = set(world.get(Holding, domain.id).territory)
        land = [hex_ for hex_ in hexes_of(world, domain.id) if hex_.id in territory]
        if not land and (forts := forts_of(world, domain.id)):
            land = [world.get(Hex, fort.hex) for fort in forts]
        if not land:
            cause = f"{domain.name} has no territory to settle."
            if raising_a_fort(world, domain.id):
                raise Refusal(f"{cause} Its fort must be finished first.")
            raise Refusal(cause, ways_out.BUILD_FORT)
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


def obstacles(world: World, domain: DomainId, hex_: Hex, kind: Settlement) -> Iterator[Obstacle]:
    """Why it cannot be begun, to follow “A Town in hex 0101”. Only the first need make sense."""
    begun, fort = _begun(world, domain, hex_.id), warden_of(world, domain, hex_.id)
    needs = world.tables(HoldingsTables).settlements[kind].needs
    if not hex_.cleared:
        yield Obstacle("needs the hex cleared", ways_out.CLAIM)
    if in_revolt(world, hex_):
        yield Obstacle("must wait while its region is in revolt", against_revolt(world))
    if why := _unguarded(world, domain, hex_.id):
        yield Obstacle(f"must wait while {why.cause}", why.way_out)
    if hex_.id not in world.get(Holding, domain).territory:
        cause = "needs the hex in your territory, and"
        if fort:
            short = f"{cause} the garrison of {fort.name} does not reach it"
            yield Obstacle(short, ways_out.SEE_FORTS)
        else:
            advice = "Build a fort nearer to it, or a larger one"
            yield Obstacle(f"{cause} it is outside every fort's Influence. {advice}")
    if (stricken := crisis_over(world, domain, hex_.id)) and (held := crisis_at(world, stricken)):
        crisis = f"the crisis at {stricken.name} is resolved: {held.title}"
        yield Obstacle(f"must wait until {crisis}", ways_out.SEE_CRISIS)
    if kind is Settlement.HAMLET:
        if hex_.hamlets + begun.count(kind) >= HAMLET_LIMIT:
            yield Obstacle(f"has no room: a hex holds {HAMLET_LIMIT} Hamlets, built or begun")
    elif hex_.settlement and market_class(hex_.settlement) >= market_class(kind):
        yield Obstacle(f"has no room: {with_article(hex_.settlement.title())} stands there already")
    elif any(isinstance(w, Settlement) and w is not Settlement.HAMLET for w in begun):
        yield Obstacle("must wait: the settlement there is already being enlarged")
    elif kind is Settlement.VILLAGE:
        if hex_.hamlets < needs:
            yield Obstacle(f"needs {needs} finished Hamlets in that hex, and it has {hex_.hamlets}")
    elif hex_.settlement is not (lower := class_below(kind)):
        yield Obstacle(f"needs {with_article(lower.title())} there to grow from")
    elif shortfall := tally_for(world, domain, hex_, kind).shortfall:
        yield Obstacle(shortfall, ways_out.SEE_ZONE)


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
        if start.place.steps_to(end.place) >= Clock.limit:
            raise Refusal(f"One order builds at most {Clock.limit} hexes of road.")
        line = [hex_meant(game, domain.id, place.id) for place in start.place.line_to(end.place)]
        jobs = [_road(game, domain.id, h.id) for h in line if _lacks_road(game, domain.id, h)]
        if not jobs:
            raise Refusal("There is a road there already, built or begun. Give another hex.")
        if len(jobs) == 1:
            return commission(
                game, domain, f"{with_article(jobs[0].work)} in hex {jobs[0].hex}", jobs
            )
        what = f"{counted(len(jobs), 'hex')} of road from {start.id} to {end.id}"
        return commission(game, domain, what, jobs)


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
