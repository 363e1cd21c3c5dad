"""Levying troops from the land."""

from collections.abc import Sequence

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.calendar import date_name
from demesne_rules.engine.game import Game
from demesne_rules.engine.money import gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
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
from demesne_rules.realm.military.forces import (
    Arm,
    Force,
    Muster,
    Unit,
    finish_muster,
    forces_of,
    heads,
    levy_room,
    strength_of,
)
from demesne_rules.realm.military.hiring import check_room_for_a_force
from demesne_rules.realm.military.roster import force_line
from demesne_rules.realm.military.tables import monthly_wage
from demesne_rules.systems.liege.foraging.reach import consequences, lay_burdens
from demesne_rules.systems.liege.news import say
from demesne_rules.systems.liege.policy import pay_by_law, policy_of
from demesne_rules.systems.liege.regions import chosen_region
from demesne_rules.systems.liege.settings import LiegeSettings
from demesne_rules.systems.liege.tables import LiegeTables
from demesne_rules.systems.liege.unrest.security import toll_of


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
    region: str | None = None
    count: Count | None = None
    name: Name | None = None
    unpaid: bool = False

    def rule(self, game: Game, domain: Domain) -> str:
        grounds = recruiting_grounds(game, domain.id)
        if not grounds:
            raise Refusal(f"{domain.name} has no people to recruit from. Try /force hire.")
        region = chosen_region(grounds, self.region, "region that you can recruit from")
        if region.rebels:
            raise Refusal(f"{region.name} is in revolt, and gives no recruits until that is over.")
        check_room_for_a_force(game, domain.id)
        hexes = [hex_ for hex_ in hexes_in(game, region, domain.id) if hex_.people]
        gang = None if hexes else _press_gangs(game, domain.id)[region.id]
        hexes = [game.get(Hex, gang.hex)] if gang else hexes
        units, working = self._levy(game, domain, hexes)
        paid = policy_of(game, domain.id).paid_recruits and not self.unpaid
        price = monthly_wage(game, units) if paid else None
        due = game.week + game.tables(LiegeTables).muster_weeks
        raised = [Line("Recruits", strength_of(units), working * (gang is None))]
        if price is not None:
            raised.append(Line("Price", gp(price), "a month's wage, by your own law"))

        view = game.seen_by(court(domain.id))
        if gang or paid or toll_of(view, region, domain.id, "recruit", paid=paid).unrest:
            # How many a foreign hex would give is a count of its people.
            lines = [
                *raised * (gang is None),
                *consequences(game, domain.id, hexes, "recruit", paid=paid),
            ]
            text = f"They would be ready in {date_name(due)}."
            game.confirm(Report(f"Recruit from {region.name}?", text, lines))

        raised += pay_by_law(game, domain.id, price, f"Paying {heads(units):,} recruits")
        place = max(hexes, key=lambda hex_: hex_.people).id
        game.put(
            Muster(
                id=game.new_id(),
                domain=domain.id,
                name=self.name or "Levy",
                hex=place,
                units=units,
                due=due,
            )
        )
        lines = [*raised, Line("Ready", date_name(due), f"in hex {place}")]
        lines += lay_burdens(game, domain.id, gang, hexes, "recruit", paid=paid)
        if game.plays("dominion"):
            lines.append(Line("Levies earn you nothing until you send them home: /force disband."))
        text = say(game, "recruit", region=region.name)
        game.tell(court(domain.id), Report(f"Recruiting in {region.name}", text, lines))
        return f"{domain.name} called up {strength_of(units)} in {region.name}."

    def _levy(
        self, world: World, domain: Domain, hexes: Sequence[Hex]
    ) -> tuple[tuple[Unit, ...], str]:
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
        room, limit = levy_room(world, domain.id), "a tenth of your people"
        if room <= 0:
            raise Refusal(
                f"You have called up {limit}, which is the limit. Send some home with "
                "/force disband, or use /force hire."
            )
        working = f"{people_in(hexes):,} people ÷ {per_score}"
        if horse:
            working += f"; good country adds {tables.horse_percent}% as horse"
            working += f" and {tables.wagon_percent}% as wagons"
        wanted = min(room, self.count or room)
        if wanted < foot + horse:
            working += f"; held to {limit}" if wanted == room else f"; you asked for {wanted:,}"
            wagons = wagons * wanted // (foot + horse)
            foot, horse = share_out(wanted, [foot, horse])
        counts = {Arm.LIGHT_FOOT: foot, Arm.LIGHT_HORSE: horse, Arm.WAGONS: wagons}
        return tuple(Unit(arm=arm, count=n, levy=True) for arm, n in counts.items() if n), working


def finish_musters(game: Game) -> None:
    """A week's steps run before its date moves on."""
    for muster in game.all(Muster):
        if muster.due <= game.week + 1:
            take_the_field(game, muster)


def take_the_field(game: Game, muster: Muster) -> None:
    force = finish_muster(game, muster)
    text = "The recruits have their spears, and know one end from the other."
    report = Report(f"{force.name} has mustered", text, [force_line(game, force)], tone="good")
    game.tell(court(force.domain), report)


def scatter_musters(game: Game, lost: Hex) -> None:
    for muster in game.where(Muster, "hex", lost.id):
        if muster.domain != lost.holder:
            game.remove(muster)
            text = f"Hex {lost.id} has changed hands, and the recruits there have gone home."
            game.tell(court(muster.domain), Report(f"{muster.name} scatters", text, tone="bad"))
