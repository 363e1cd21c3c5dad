"""Posting troops to a fort, and levying them there."""

from dataclasses import replace

from pydantic import Field

from demesne_rules.engine.audience import court
from demesne_rules.engine.calendar import MONTH
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.money import gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Count, Keyword, PositiveCount, one_of
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.grid import HexId, Side
from demesne_rules.realm.land.hexes import Hex, Terrain, grid_place, hexes_of
from demesne_rules.realm.military.forces import (
    Arm,
    Force,
    Muster,
    Unit,
    forces_of,
    makeup_of,
    one_force,
)
from demesne_rules.realm.military.levies import call_up, check_direct_levy
from demesne_rules.realm.military.regrouping import Split
from demesne_rules.realm.military.tables import monthly_wage, moves_at_once
from demesne_rules.realm.money.treasury import spend
from demesne_rules.systems.holdings import ways_out
from demesne_rules.systems.holdings.forts.forts import Fort, fort_meant, own_fort
from demesne_rules.systems.holdings.forts.garrisons import Defence, defence_of, garrison_of
from demesne_rules.systems.holdings.settings import HoldingsSettings
from demesne_rules.systems.holdings.territory.spreading import spread


class FortManned(Fact):
    name: str
    defence: Defence


class FortLeft(Fact):
    name: str
    staying: int
    least: int


class GarrisonPosted(Fact):
    force: Force
    """With a route, if it has to march there."""
    fort: FortManned
    left: FortLeft | None


def _manned(world: World, fort: Fort) -> FortManned:
    return FortManned(fort.name, defence_of(world, fort))


class PostGarrison(RulerOrder, tag="holdings-garrison"):
    fort: str | None = None
    force: str | None = None
    count: Count | None = Field(None, ge=1)

    def rule(self, game: Game, domain: Domain) -> str:
        fort = fort_meant(game, domain, self.fort)
        force = self._force(game, fort)
        left = own_fort(game, domain.id, force.hex)
        if self.count is not None and self.count != force.troops:
            Split(force=force.name, count=self.count, name="Garrison").rule(game, domain)
            force = forces_of(game, domain.id)[-1]
        leaving = None
        if left:
            garrison = garrison_of(game, left)
            leaving = FortLeft(left.name, garrison.troops - force.troops, garrison.needs.least)
        if moves_at_once(game, force):
            force = game.put(force.stopped().with_(hex=fort.hex))
        else:
            force = game.put(force.sent_along(_way_home(game, force, fort)))
        if leaving and leaving.staying < leaving.least:
            game.confirm(leaving)
        game.tell(
            court(domain.id), GarrisonPosted(force, _manned(game, fort), leaving, place=fort.hex)
        )
        return f"{domain.name} posted {force.makeup} to {fort.name}."

    def _force(self, world: World, fort: Fort) -> Force:
        if self.force is not None:
            force = one_force(world, fort.domain, self.force)
            if force.hex == fort.hex:
                raise Refusal(f"{force.name} is in {fort.name}, and so already its garrison.")
            return force
        others = [force for force in forces_of(world, fort.domain) if force.hex != fort.hex]
        if not others:
            raise Refusal(f"You have no troops outside {fort.name}.", ways_out.more_troops(world))
        if len(others) > 1:
            examples = one_of(force.name for force in others)
            raise Refusal(f"Which force? Name it with force: {examples}.")
        return others[0]


def _way_home(world: World, force: Force, fort: Fort) -> tuple[HexId, ...]:
    """The fewest hexes through the domain's own land."""

    def step(_: Hex, __: Side, there: Hex) -> int | None:
        return 1 if there.holder == force.domain and there.terrain is not Terrain.WATER else None

    goal, reach = fort.hex, len(hexes_of(world, force.domain))
    steps = spread(world, force.domain, world.get(Hex, goal), reach, step)
    if force.hex not in steps:
        raise Refusal(
            f"{force.name} cannot get there through your own land.", ways_out.march_to(goal)
        )
    route = [force.hex]
    while route[-1] != goal:
        near = (
            place.id for place in grid_place(world, route[-1]).neighbours() if place.id in steps
        )
        route.append(min(near, key=steps.__getitem__))
    return tuple(route[1:])


def levy_limit(world: World) -> int:
    return world.one(HoldingsSettings).levy_percent


def levy_terms(game: Game, muster: Muster) -> FortManned | None:
    """A levy that takes the field in a fort is part of its garrison."""
    fort = own_fort(game, muster.domain, muster.hex)
    return _manned(game, fort) if fort and muster.due == game.week else None


class Levy(RulerOrder, tag="holdings-levy"):
    count: PositiveCount
    arm: Keyword[Arm] = Arm.LIGHT_FOOT
    fort: str | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        check_direct_levy(game)
        if self.arm is Arm.WAGONS:
            raise Refusal("Wagons cannot be levied.", ways_out.BUY_WAGONS)
        fort = fort_meant(game, domain, self.fort)
        # The price is this month's wage, so the monthly ones start with the next.
        unit = Unit(arm=self.arm, count=self.count, wages_from=game.week + MONTH)
        levy = call_up(game, domain.id, "Levy", fort.hex, [unit])
        troops, wage = makeup_of([unit]), monthly_wage(game, [unit])
        working = f"a month's wage: {self.count:,} × {gp(wage // self.count)}"
        paid = spend(game, domain.id, wage, f"Levying {troops}", working)
        game.tell(court(domain.id), replace(levy, changes=[*levy.changes, *paid]))
        return f"{domain.name} levied {troops}."
