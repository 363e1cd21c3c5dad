"""The first order of every campaign, which lays out its scenario."""

from collections.abc import Sequence

from demesne_rules.campaign import ways_out
from demesne_rules.campaign.house_rules.files import check_house_rules
from demesne_rules.campaign.scenario import DomainEntry, ForceEntry, Scenario, WorkEntry
from demesne_rules.engine.audience import EVERYONE, DomainId
from demesne_rules.engine.calendar import Clock
from demesne_rules.engine.facts import Fact, Notice
from demesne_rules.engine.game import Game
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import folded
from demesne_rules.engine.world import Charter, HouseRules
from demesne_rules.maps.laying import lay_land
from demesne_rules.maps.merging import remember
from demesne_rules.realm.diplomacy.entries import relate
from demesne_rules.realm.diplomacy.relations import wars
from demesne_rules.realm.diplomacy.treaties import Sides
from demesne_rules.realm.diplomacy.war_and_peace import WarBegan
from demesne_rules.realm.domains.domains import (
    Domain,
    called,
    domain_id,
    gain_xp,
    lieges_of,
    store_supplies,
)
from demesne_rules.realm.domains.entries import OPENING, SEATING
from demesne_rules.realm.domains.founding import establish
from demesne_rules.realm.domains.rulers import Ruler
from demesne_rules.realm.land.hexes import Hex, home_of
from demesne_rules.realm.military.combat.tables import WallKind, WarTables
from demesne_rules.realm.military.field.routes import passable
from demesne_rules.realm.military.forces import Arm, Unit, check_room_for_a_force, raise_force
from demesne_rules.realm.military.morale import set_morale
from demesne_rules.realm.military.tables import capacity
from demesne_rules.realm.npc.rivals.memory import remember as remember_news
from demesne_rules.realm.npc.temperaments import Character
from demesne_rules.realm.projects.works import add_work, benefit_of, walls_of
from demesne_rules.realm.signals import DomainsFounded


class CampaignBegan(Fact):
    name: str
    domains: Sequence[DomainId]
    wars: Sequence[Sides] = ()


class Begin(DmOrder, tag="begin"):
    scenario: Scenario

    def decree(self, game: Game) -> str:
        scenario = self.scenario
        if scenario.map is not None:
            raise unfollowed_map()
        game.put(Charter(name=scenario.name, systems=scenario.systems))
        _set_the_date(game, scenario)
        if scenario.house_rules:
            game.put(HouseRules(text=check_house_rules(scenario.house_rules)))
        for settings in scenario.chosen_settings():
            game.put(settings)
        lay_land(game, scenario.hexes)
        remember(game, scenario.hexes)
        domains = seat_domains(game, scenario.domains)
        for relation in scenario.relations:
            relate(game, relation)
        _remember_wars(game)
        game.tell(EVERYONE, CampaignBegan(scenario.name, [d.id for d in domains], wars(game)))
        for opening in game.rules.provided(OPENING):
            opening.open(game, scenario)
        return f"{scenario.name} began."


def _set_the_date(game: Game, scenario: Scenario) -> None:
    if week := scenario.first_week:
        game.put(Clock(week=week, began=week))
    if (calendar := scenario.calendar_at_start()) != game.calendar:
        game.put(calendar)


def _remember_wars(game: Game) -> None:
    """The bot's rulers take a war that they do not remember for an old one, and end it at once."""
    remember_news(game, [Notice(EVERYONE, game.week, WarBegan(*sides)) for sides in wars(game)])


def unfollowed_map() -> Refusal:
    cause = "That scenario keeps its hexes in another file, and I open only what is attached."
    return Refusal(cause, ways_out.ATTACH_THE_MAP)


def seat_domains(game: Game, entries: Sequence[DomainEntry]) -> list[Domain]:
    """Set up domains without players, whose land has been laid."""
    domains = [_seat(game, entry) for entry in entries]
    for domain in domains:
        if domain.id in lieges_of(game, domain.id):
            raise Refusal(f"Fealty runs in a circle: {domain.name} is its own overlord.")
    game.signal(DomainsFounded(tuple(domain.id for domain in domains), in_play=False))
    return domains


def _seat(game: Game, entry: DomainEntry) -> Domain:
    overlord = None
    if entry.overlord:
        standing = called(game, entry.overlord)
        overlord = standing.id if standing else domain_id(entry.overlord)
    domain = Domain(id=domain_id(entry.name), name=entry.name, overlord=overlord)
    establish(game, domain, entry.treasury)
    if entry.ruler or entry.heir:
        game.put(Ruler(domain=domain.id, name=entry.ruler, heir=entry.heir))
    if entry.xp:
        gain_xp(game, domain.id, entry.xp, "Opening XP")
    if entry.stores:
        store_supplies(game, domain.id, entry.stores, "Opening stores")
    for work in entry.works:
        _build(game, domain, work)
    if walls := entry.walls:
        kind = f"{walls} walls" if walls in (WallKind.TOWN, WallKind.STONE) else walls.value
        _build(game, domain, WorkEntry(kind=kind))
    if entry.temperament:
        game.put(Character(domain=domain.id, temperament=entry.temperament))
    if entry.household:
        raise_force(game, domain.id, "Household", Unit(count=entry.household))
    for force in entry.forces:
        _field(game, domain, force)
    for seating in game.rules.provided(SEATING):
        seating.seat(game, domain, entry)
    return domain


def _build(game: Game, domain: Domain, work: WorkEntry) -> None:
    site = game.find(Hex, work.hex) if work.hex else home_of(game, domain.id)
    if site is None or site.holder != domain.id:
        raise Refusal(
            f"The {work.kind} of {domain.name} is in hex {work.hex}, which is not its own."
        )
    is_known = benefit_of(game, work.kind) or walls_of(game, work.kind)
    add_work(game, domain.id, site.id, folded(work.kind) if is_known else work.kind)


def _field(game: Game, domain: Domain, entry: ForceEntry) -> None:
    """It draws wages from the first month. What it cannot carry goes to the stores."""
    try:
        check_room_for_a_force(game, domain.id)
        at = entry.hex or home_of(game, domain.id).id
        if not passable(game.find(Hex, at)):
            raise Refusal(f"The map has no land in hex {at}.")
    except Refusal as fault:
        raise Refusal(f"{entry.name} of {domain.name} cannot take the field. {fault}") from None
    units = [
        Unit(arm=arm, count=count, wages_from=None if arm is Arm.WAGONS else game.week)
        for arm, count in entry.troops.items()
        if count
    ]
    force = raise_force(game, domain.id, entry.name, *units, at=at)
    carried = min(entry.supplies, capacity(game, force))
    game.put(force.with_(supplies=carried))
    if entry.morale is not None:
        if entry.morale > (highest := game.tables(WarTables).morale.highest):
            raise Refusal(f"The morale of {entry.name} of {domain.name} can be at most {highest}.")
        set_morale(game, force, entry.morale, "Opening morale")
    store_supplies(game, domain.id, entry.supplies - carried, f"What {force.name} could not carry")
