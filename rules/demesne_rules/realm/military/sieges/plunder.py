"""Plundering land that has just been taken."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from demesne_rules.engine.audience import EVERYONE, DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import CourtEntity
from demesne_rules.engine.money import gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.system import Slot
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.country import Country
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import FAMILY, Hex, Region, hexes_of, people_in
from demesne_rules.realm.land.places import place_name
from demesne_rules.realm.military.forces import forces_of, one_force
from demesne_rules.realm.military.sieges.tables import SiegeTables
from demesne_rules.realm.money.treasury import move_cash
from demesne_rules.realm.signals import Stirred, UnrestRose
from demesne_rules.realm.subjects import Subject

USUAL_TAX = Slot[Callable[[World], int]]()
"""What a family pays in a month besides its region's resources, in copper."""


class Prize(CourtEntity, tag="war.prize"):
    """Land that was taken by holding `hex`."""

    hex: HexId
    land: tuple[HexId, ...]
    week: int
    last_turn: int
    bare_until: int = 0
    """The week before which there is nothing left to take, whoever holds it."""

    @property
    def key(self) -> str:
        return self.hex


class LandPlundered(DomainFact):
    unrest: int = 0


class WouldPlunder(DomainFact):
    plunder: LandPlundered


def open_to_plunder(game: Game, victor: DomainId, seat: HexId, land: Sequence[HexId]) -> int:
    """Until the end of the next turn. Returns what it would yield."""
    earlier = game.find(Prize, seat)
    bare = earlier.bare_until if earlier else 0
    prize = Prize(
        domain=victor, hex=seat, land=land, week=game.week, last_turn=game.turn + 1, bare_until=bare
    )
    return worth_of(game, game.put(prize))[0] if bare <= game.week else 0


def prizes_of(world: World, domain: DomainId) -> list[Prize]:
    return [
        prize
        for prize in world.where(Prize, "domain", domain)
        if world.turn <= prize.last_turn
        and (seat := world.find(Hex, prize.hex))
        and seat.holder == domain
    ]


def loyal_land(world: World, domain: DomainId) -> list[Hex]:
    """All but what it has lately conquered, where nobody will enlist."""
    since = world.week - world.tables(SiegeTables).sullen_weeks
    sullen = {
        key
        for prize in world.where(Prize, "domain", domain)
        if prize.week > since
        for key in prize.land
    }
    return [hex_ for hex_ in hexes_of(world, domain) if hex_.id not in sullen]


def worth_of(world: World, prize: Prize) -> tuple[int, str]:
    """In copper, with the working."""
    hexes = [h for key in prize.land if (h := world.find(Hex, key)) and h.holder == prize.domain]
    tax, yields = sum(of(world) for of in world.provided(USUAL_TAX)), world.tables(Country)
    terms = []
    for key in sorted({hex_.region for hex_ in hexes}):
        rate = tax + sum(yields.resource_yield[r.kind] for r in world.get(Region, key).resources)
        terms.append((people_in([h for h in hexes if h.region == key]) // FAMILY, rate))
    months = world.tables(SiegeTables).plunder_months
    working = " + ".join(
        f"{families:,} families × {gp(rate)}" for families, rate in terms if families
    )
    income = sum(families * rate for families, rate in terms)
    return income * months, f"{counted(months, 'month')} of {working}"


class Plunder(RulerOrder, tag="plunder"):
    force: str | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        prize, tables = self._prize(game, domain), game.tables(SiegeTables)
        seat = game.get(Hex, prize.hex)
        place, (coin, working) = place_name(game, seat), worth_of(game, prize)
        if game.week < prize.bare_until:
            raise Refusal(
                f"Plunder has left {place} bare until {game.calendar.date_name(prize.bare_until)}."
            )
        if not coin:
            raise Refusal(f"There is no cash income to plunder in {place}.")
        start = len(game.trail.ledger)
        game.put(prize.with_(bare_until=game.week + tables.bare_weeks))
        move_cash(game, domain.id, coin, f"Plunder of {place}", working)
        region = game.get(Region, seat.region)
        if game.has_rules_for(Subject.UNREST):
            game.signal(Stirred(region, tables.plunder_unrest, "plunder"))
        else:
            game.signal(UnrestRose(domain.id, tables.plunder_unrest, region.name))
        fact = LandPlundered(domain.id, tables.plunder_unrest, place=seat.id)
        booked = replace(fact, changes=game.trail.ledger[start:]).told_to(court(domain.id))
        game.confirm(WouldPlunder(domain.id, booked))
        game.tell(court(domain.id), booked)
        if not seat.hidden:
            game.tell(EVERYONE, fact)
        return f"{domain.name} plundered {place}."

    def _prize(self, world: World, domain: Domain) -> Prize:
        forces = forces_of(world, domain.id)
        if self.force is not None:
            forces = [one_force(world, domain.id, self.force)]
        camps = {force.hex for force in forces if force.troops}
        prizes = [prize for prize in prizes_of(world, domain.id) if prize.hex in camps]
        if not prizes:
            raise Refusal(
                "Plunder takes troops in the seat of land that you took in this turn or the last."
            )
        fresh = [prize for prize in prizes if prize.bare_until <= world.week]
        return (fresh or prizes)[0]
