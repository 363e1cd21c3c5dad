"""Posting troops to a fort, and levying them where no other rules do."""

from pydantic import Field

from demesne_rules.engine.audience import court
from demesne_rules.engine.calendar import MONTH
from demesne_rules.engine.game import Game
from demesne_rules.engine.money import gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import Count, Keyword, PositiveCount, counted, listed
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.grid import HexId, Side, read_place
from demesne_rules.realm.land.hexes import Hex, Terrain, hexes_of, people_in
from demesne_rules.realm.military.forces import (
    Arm,
    Force,
    Unit,
    called_up,
    forces_of,
    one_force,
    raise_force,
)
from demesne_rules.realm.military.hiring import check_room_for_a_force
from demesne_rules.realm.military.regrouping import Split
from demesne_rules.realm.military.tables import monthly_wage
from demesne_rules.realm.money.treasury import spend
from demesne_rules.systems.holdings.forts.forts import Fort, fort_meant, own_fort
from demesne_rules.systems.holdings.forts.garrisons import garrison_lines, garrison_of
from demesne_rules.systems.holdings.settings import HoldingsSettings
from demesne_rules.systems.holdings.territory.spreading import spread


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
        if game.plays("liege"):
            route = _way_home(game, force, fort.hex)
            game.put(force.with_(route=route, hours=0, halted=False))
            lines = [
                Line("March", counted(len(route), "hex", "hexes"), "it counts once it arrives")
            ]
        else:
            game.put(force.with_(hex=fort.hex, route=()))
            lines = garrison_lines(game, fort)
        if left:
            staying = garrison_of(game, left).troops - force.troops * game.plays("liege")
            least = garrison_of(game, left).needs.least
            lines.append(Line(f"Left in {left.name}", f"{staying:,}", f"it needs {least:,}"))
            if staying < least:
                game.confirm(Report(f"Leave {left.name} short of troops?", lines=lines, tone="bad"))
        game.tell(court(domain.id), Report(f"{force.name} is posted to {fort.name}", lines=lines))
        return f"{domain.name} posted {force.strength} to {fort.name}."

    def _force(self, world: World, fort: Fort) -> Force:
        if self.force is not None:
            force = one_force(world, fort.domain, self.force)
            if force.hex == fort.hex:
                raise Refusal(f"{force.name} is in {fort.name}, and so already its garrison.")
            return force
        others = [force for force in forces_of(world, fort.domain) if force.hex != fort.hex]
        if not others:
            levy = "/recruit" if world.plays("liege") else "/fort levy"
            raise Refusal(
                f"You have no troops outside {fort.name}. Raise more with {levy} or /force hire."
            )
        if len(others) > 1:
            examples = listed((force.name for force in others[:5]), "or")
            raise Refusal(f"Which force? Name it with force: {examples}.")
        return others[0]


def _way_home(world: World, force: Force, goal: HexId) -> tuple[HexId, ...]:
    """The fewest hexes through the domain's own land."""

    def step(_: Hex, __: Side, there: Hex) -> int | None:
        return 1 if there.holder == force.domain and there.terrain is not Terrain.WATER else None

    reach = len(hexes_of(world, force.domain))
    steps = spread(world, force.domain, world.get(Hex, goal), reach, step)
    if force.hex not in steps:
        raise Refusal(
            f"{force.name} cannot get there through your own land. March it with /force move "
            f"to:{goal}; any force that stands in a fort's hex is its garrison."
        )
    route = [force.hex]
    while route[-1] != goal:
        near = (place.id for place in read_place(route[-1]).neighbours() if place.id in steps)
        route.append(min(near, key=steps.__getitem__))
    return tuple(route[1:])


def levy_left(world: World, domain: Domain) -> int:
    people = people_in(hexes_of(world, domain.id))
    most = people * world.one(HoldingsSettings).levy_percent // 100
    return max(0, most - called_up(world, domain.id))


class Levy(RulerOrder, tag="holdings-levy"):
    count: PositiveCount
    arm: Keyword[Arm] = Arm.LIGHT_FOOT
    fort: str | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        if game.plays("liege"):
            raise Refusal("With the liege rules on, levies are raised with /recruit.")
        if self.arm is Arm.WAGONS:
            raise Refusal("Wagons are bought, with /force hire.")
        fort, room = fort_meant(game, domain, self.fort), levy_left(game, domain)
        if self.count > room:
            percent = game.one(HoldingsSettings).levy_percent
            raise Refusal(
                f"You can levy {room:,} more: {percent}% of your people in all. "
                "For others, use /force hire."
            )
        check_room_for_a_force(game, domain.id)
        unit = Unit(arm=self.arm, count=self.count, levy=True, wages_from=game.week + MONTH)
        force, wage = (
            raise_force(game, domain.id, "Levy", unit, at=fort.hex),
            monthly_wage(game, [unit]),
        )
        working = f"a month's wage: {self.count:,} × {gp(wage // self.count)}"
        paid = spend(game, domain.id, wage, f"Levying {force.strength}", working)
        lines = [change.line(f"a month's wage, {gp(wage)}") for change in paid]
        lines.append(Line("Wages", f"{gp(wage)} a month", "from next month"))
        title = f"{force.strength} muster at {fort.name}"
        game.tell(court(domain.id), Report(title, lines=[*lines, *garrison_lines(game, fort)]))
        return f"{domain.name} levied {force.strength}."
