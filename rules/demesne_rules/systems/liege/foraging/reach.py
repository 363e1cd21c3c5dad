"""The land within a force's reach, and word to those who suffer there."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from demesne_rules.engine.audience import DM, DomainId, court
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import are_enemies
from demesne_rules.realm.diplomacy.war_and_peace import act_of_war
from demesne_rules.realm.domains.domains import realm_of
from demesne_rules.realm.land.grid import ids_within, read_place
from demesne_rules.realm.land.hexes import Hex, Region, grid_place, holder_of
from demesne_rules.realm.military.combat.sides import side_of
from demesne_rules.realm.military.field.meeting import fighting_for
from demesne_rules.realm.military.forces import Force, at_home, forces_of, is_engaged, one_force
from demesne_rules.realm.settings import CampaignSettings
from demesne_rules.systems.liege import ways_out
from demesne_rules.systems.liege.pacts.pacts import Pact, pacts_between
from demesne_rules.systems.liege.settings import LiegeSettings
from demesne_rules.systems.liege.tables import Deed, LiegeTables
from demesne_rules.systems.liege.unrest.security import Burdened, Toll, burden, changes_of, toll_of


class Victim(NamedTuple):
    domain: DomainId
    same_realm: bool
    pacts: Sequence[Pact]
    means_war: bool


class Consequences(NamedTuple):
    """What a deed would bring, as far as its doer can know."""

    deed: Deed
    tolls: Mapping[str, Toll]
    """By the region's name."""
    victims: Sequence[Victim]


class LandRaided(DomainFact):
    """Told to the victim."""

    deed: Deed
    regions: Sequence[str]
    burdens: Sequence[Burdened]
    trespassed: bool
    """Its own hexes suffered, and not only another's part of a region that it holds."""
    culprit: DomainId | None
    paid: bool


class PactBetrayed(Fact):
    doer: DomainId
    victim: DomainId
    deed: Deed
    regions: Sequence[str]
    pacts: Sequence[Pact]


class RaidGivenUp(Fact):
    force: str
    deed: Deed


def chosen_force(world: World, domain: DomainId, name: str | None) -> Force:
    """The force that forages or burns. Several that stand together count as one."""
    armed = [force for force in forces_of(world, domain) if force.troops]
    together = name is None and len({force.hex for force in armed}) == 1
    force = armed[0] if together else one_force(world, domain, name)
    if not force.troops:
        raise Refusal(f"{force.name} is only wagons.", ways_out.GIVE_TROOPS)
    return force


def reach_in_miles(world: World, force: Force) -> int:
    tables = world.tables(LiegeTables)
    return tables.forage_miles_with_horse if force.horse else tables.forage_miles


def _reach(world: World, force: Force) -> int:
    return reach_in_miles(world, force) // world.one(CampaignSettings).hex_miles


def farms_in_reach(world: World, force: Force, *, over_border: bool) -> list[Hex]:
    """Peopled hexes that its ruler knows of. From home, a force keeps to its own side unasked."""
    near = ids_within(grid_place(world, force.hex), _reach(world, force))
    stays_in = at_home(world, force) and not over_border
    return [
        hex_
        for hex_ in world.find_all(Hex, near)
        if hex_.people
        if hex_.id == force.hex or hex_.known_to(court(force.domain))
        if hex_.holder == force.domain or not stays_in
    ]


def within_its_power(world: World, force: Force, hexes: Sequence[Hex]) -> list[Hex]:
    """Those that its camp has the soldiers to strip, nearest first, and the strength to enter.

    It reads people and troops that the court cannot see, so it comes after any warning.
    """
    camp = [each for each in forces_of(world, force.domain) if each.hex == force.hex]
    per_soldier = world.tables(LiegeTables).people_per_raider
    cowed, here = sum(each.troops for each in camp) * per_soldier, grid_place(world, force.hex)
    taken = set()
    for hex_ in sorted(hexes, key=lambda hex_: (here.steps_to(hex_.place), hex_.id)):
        if hex_.holder and hex_.holder != force.domain:
            defenders = fighting_for(world, hex_.holder, hex_.id, against=force.domain)
            defenders += [f for f in forces_of(world, hex_.holder) if _fights_in(world, f, hex_)]
            defenders = [each for each in defenders if each.domain != force.domain]
            guarded = (
                defenders and side_of(world, defenders).strength >= side_of(world, camp).strength
            )
            if guarded or hex_.people > cowed:
                continue
            cowed -= hex_.people
        taken.add(hex_.id)
    return [hex_ for hex_ in hexes if hex_.id in taken]


def give_up(game: Game, force: Force, deed: Deed) -> str:
    """It costs the day. A refusal would let a preview count hidden people and troops."""
    game.put(force.with_(delay=force.delay + 1))
    game.tell(court(force.domain), RaidGivenUp(force.name, deed, place=force.hex))
    return f"{force.name} was too weak to {deed}."


def _fights_in(world: World, force: Force, hex_: Hex) -> bool:
    return force.hex == hex_.id and is_engaged(world, force)


def _is_warlike(world: World, deed: Deed) -> bool:
    """Where raiders are never named, there is nobody to be at war with."""
    return deed != "recruit" and world.one(LiegeSettings).name_raiders != "never"


def regions_touched(world: World, hexes: Sequence[Hex]) -> list[Region]:
    return [world.get(Region, key) for key in dict.fromkeys(hex_.region for hex_ in hexes)]


def recognises(world: World, victim: DomainId, force: Force) -> bool:
    """Whether the victim learns whose troops they were."""
    here = grid_place(world, force.hex)
    seen = any(
        here.steps_to(read_place(own.hex)) <= _reach(world, own) for own in forces_of(world, victim)
    )
    setting = world.one(LiegeSettings).name_raiders
    return setting == "always" or (setting == "seen" and seen)


def _victims(domain: DomainId, hexes: Sequence[Hex]) -> list[DomainId]:
    return [each for each in dict.fromkeys(h.holder for h in hexes) if each and each != domain]


def consequences(
    world: World, domain: DomainId, hexes: Sequence[Hex], deed: Deed, *, paid: bool = False
) -> Consequences:
    """For a warning. It reads the court's view, so that asking and backing out tells nothing."""
    view = world.seen_by(court(domain))
    regions, realm = regions_touched(world, hexes), realm_of(world, domain)
    return Consequences(
        deed,
        {region.name: toll_of(view, region, domain, deed, paid=paid) for region in regions},
        [
            Victim(
                victim,
                victim in realm,
                pacts_between(world, domain, victim),
                _is_warlike(world, deed) and not are_enemies(world, domain, victim),
            )
            for victim in _victims(domain, hexes)
        ],
    )


def lay_burdens(
    game: Game,
    domain: DomainId,
    force: Force | None,
    hexes: Sequence[Hex],
    deed: Deed,
    *,
    paid: bool = False,
) -> list[Burdened]:
    """Count the deed once for each region, and tell its victims. Returns what the doer knows."""
    own: list[Burdened] = []
    told: dict[DomainId, list[Burdened]] = defaultdict(list)
    where: dict[DomainId, list[str]] = defaultdict(list)
    for region in regions_touched(game, hexes):
        toll = toll_of(game, region, domain, deed, paid=paid)
        borne = burden(game, region, deed, toll)
        holder = holder_of(game, region)
        if holder == domain:
            own.append(borne)
        else:
            own.append(Burdened(region.name, toll))
            if holder:
                told[holder].append(borne)
        struck = [game.get(Hex, region.seat), *(h for h in hexes if h.region == region.id)]
        for victim in _victims(domain, struck):
            where[victim].append(region.name)

    trespassed = _victims(domain, hexes)
    for victim, names in where.items():
        raider = force if victim in trespassed else None
        if raider and (pacts := pacts_between(game, domain, victim)):
            game.tell(DM, PactBetrayed(domain, victim, deed, names, pacts))
        known = raider is not None and (_is_warlike(game, deed) or recognises(game, victim, raider))
        fact = LandRaided(
            victim,
            deed,
            names,
            told[victim],
            trespassed=raider is not None,
            culprit=domain if known else None,
            paid=paid,
            place=next((hex_.id for hex_ in hexes if hex_.holder == victim), None),
            changes=changes_of(told[victim]),
        )
        game.tell(court(victim), fact)
        if raider and _is_warlike(game, deed):
            act_of_war(game, domain, victim)
    return own
