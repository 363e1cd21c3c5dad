"""Levying troops from the land."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Count, Name
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.hexes import (
    Hex,
    Region,
    hexes_in,
    people_in,
    regions_of,
    share_out,
)
from demesne_rules.realm.military import ways_out
from demesne_rules.realm.military.forces import (
    Arm,
    Force,
    Unit,
    forces_of,
    heads,
    makeup_of,
)
from demesne_rules.realm.military.levies import call_up, check_levy_room, levy_room
from demesne_rules.realm.military.tables import monthly_wage
from demesne_rules.systems.liege.foraging.reach import Consequences, consequences, lay_burdens
from demesne_rules.systems.liege.policy import pay_by_law, policy_of
from demesne_rules.systems.liege.regions import chosen_region
from demesne_rules.systems.liege.settings import LiegeSettings
from demesne_rules.systems.liege.tables import LiegeTables
from demesne_rules.systems.liege.unrest.security import Burdened, toll_of


class Yield(NamedTuple):
    """How the number of recruits was come by."""

    people: int
    good_country: bool
    asked: int | None
    """If the ruler asked for fewer than there were."""
    at_the_limit: bool


class Recruited(Fact):
    """These rules' terms on a levy."""

    region: str
    source: Yield | None
    """None abroad, where it would be a count of another ruler's people."""
    price: int | None
    toll: Sequence[Burdened]


class RecruitingAsked(Fact):
    region: str
    units: Sequence[Unit]
    """Empty abroad, likewise."""
    source: Yield | None
    price: int | None
    due: int
    consequences: Consequences


def _press_gangs(world: World, domain: DomainId) -> dict[str, Force]:
    """By region, a force that stands on land which is not its own."""
    if not world.one(LiegeSettings).recruit_abroad:
        return {}
    camps = (
        (world.find(Hex, force.hex), force) for force in forces_of(world, domain) if force.troops
    )
    return {camp.region: force for camp, force in camps if camp and camp.holder != domain}


def recruiting_grounds(world: World, domain: DomainId) -> list[Region]:
    own = [r for r in regions_of(world, domain) if people_in(hexes_in(world, r, domain))]
    abroad = (world.get(Region, key) for key in _press_gangs(world, domain))
    return own + [region for region in abroad if region not in own]


class Recruit(RulerOrder, tag="recruit"):
    # Its own warning has all the unrest that its court can foresee. More would betray an enemy.
    warned_at_the_door = False

    region: str | None = None
    count: Count | None = None
    name: Name | None = None
    unpaid: bool = False

    def rule(self, game: Game, domain: Domain) -> str:
        grounds = recruiting_grounds(game, domain.id)
        if not grounds:
            raise Refusal(f"{domain.name} has no people to recruit from.", ways_out.HIRE)
        region = chosen_region(grounds, self.region, "region that you can recruit from")
        if region.rebels:
            raise Refusal(f"{region.name} is in revolt, and gives no recruits until that is over.")
        hexes = [hex_ for hex_ in hexes_in(game, region, domain.id) if hex_.people]
        gang = None if hexes else _press_gangs(game, domain.id)[region.id]
        hexes = [game.get(Hex, gang.hex)] if gang else hexes
        units, source = self._levy(game, domain, hexes)
        paid = policy_of(game, domain.id).paid_recruits and not self.unpaid
        price = monthly_wage(game, units) if paid else None
        weeks = game.tables(LiegeTables).muster_weeks

        view = game.seen_by(court(domain.id))
        if gang or paid or toll_of(view, region, domain.id, "recruit", paid=paid).unrest:
            ahead = consequences(game, domain.id, hexes, "recruit", paid=paid)
            asked = RecruitingAsked(region.name, units, source, price, game.week + weeks, ahead)
            if gang:
                asked = replace(asked, units=(), source=None, price=None)
            game.confirm(asked, blind=gang is not None)

        payment = pay_by_law(game, domain.id, price, f"Paying {heads(units):,} recruits")
        place = max(hexes, key=lambda hex_: hex_.people).id
        levy = call_up(game, domain.id, self.name or "Levy", place, units, weeks)
        toll = lay_burdens(game, domain.id, gang, hexes, "recruit", paid=paid)
        terms = [Recruited(region.name, None if gang else source, price, toll), *levy.terms]
        game.tell(court(domain.id), replace(levy, terms=terms, changes=[*payment, *levy.changes]))
        return f"{domain.name} called up {makeup_of(units)} in {region.name}."

    def _levy(
        self, world: World, domain: Domain, hexes: Sequence[Hex]
    ) -> tuple[tuple[Unit, ...], Yield]:
        tables = world.tables(LiegeTables)
        per_score = tables.people_per_score
        good = people_in([hex_ for hex_ in hexes if hex_.terrain in tables.good_country])
        foot = people_in(hexes) // per_score
        horse = good * tables.horse_percent // (100 * per_score)
        wagons = good * tables.wagon_percent // (100 * per_score)
        if not foot:
            raise Refusal(
                f"It takes {per_score} people to spare one recruit, and fewer live there."
            )
        if self.count == 0:
            raise Refusal("Ask for at least 1 recruit, or leave out the count to take them all.")
        check_levy_room(world, domain.id, 1)
        room = levy_room(world, domain.id)
        wanted = min(room, self.count or room)
        fewer = wanted < foot + horse
        asked = wanted if fewer and wanted < room else None
        source = Yield(people_in(hexes), bool(horse), asked, fewer and wanted == room)
        if fewer:
            wagons = wagons * wanted // (foot + horse)
            foot, horse = share_out(wanted, [foot, horse])
        counts = {Arm.LIGHT_FOOT: foot, Arm.LIGHT_HORSE: horse, Arm.WAGONS: wagons}
        return tuple(Unit(arm=arm, count=n) for arm, n in counts.items() if n), source
