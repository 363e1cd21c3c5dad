"""A ruler's wars: tribute demanded in winter, invasion in spring, and home by fall."""

from collections.abc import Iterator
from fractions import Fraction

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.calendar import Season
from demesne_rules.engine.money import GP
from demesne_rules.realm.desk.answers import Answer
from demesne_rules.realm.diplomacy.alliances import JOIN, CallToDefend
from demesne_rules.realm.diplomacy.conquest import VASSAL, Conquered
from demesne_rules.realm.diplomacy.demands import ProposeTribute
from demesne_rules.realm.diplomacy.relations import enemies_of, friends_of
from demesne_rules.realm.diplomacy.tribute import tributes_between
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.land.hexes import Hex, grid_place, hexes_of, regions_of
from demesne_rules.realm.military.field.attacking import Attack
from demesne_rules.realm.military.field.marching import Move as March
from demesne_rules.realm.military.field.routes import passable
from demesne_rules.realm.military.forces import Force, at_home, is_engaged
from demesne_rules.realm.military.sieges.occupation import Occupation, seat_of
from demesne_rules.realm.military.sieges.orders import LiftSiege
from demesne_rules.realm.military.sieges.plunder import Plunder, prizes_of
from demesne_rules.realm.military.sieges.sieges import Siege
from demesne_rules.realm.military.sightings.odds import known_odds
from demesne_rules.realm.military.sightings.sightings import sighting_name, sightings_of
from demesne_rules.realm.npc.aims import Aim
from demesne_rules.realm.npc.moves import Counsel, Motive, Move, Reason, Speech, Spoken
from demesne_rules.realm.npc.purse import coin_income
from demesne_rules.realm.npc.rivals.army import ARMY, army_of, is_campaign_season
from demesne_rules.realm.npc.rivals.neighbours import (
    feelings,
    in_reach,
    is_due,
    neighbours_of,
    outmatches,
    recalls,
    scaled_to,
    strength_of,
    supposed_strength,
)
from demesne_rules.realm.npc.rivals.tables import Act, RivalTables


class Mismatch(Reason):
    other: DomainId
    own: int
    theirs: int
    """Their strength, as it is supposed to be."""


class WeakEnoughToPay(Mismatch):
    pass


class WeakEnoughToInvade(Mismatch):
    pass


class InvaderBeatable(Reason):
    other: DomainId
    chance: Fraction


class CampaignOver(Reason):
    by_the_season: bool


class LandToPlunder(Reason):
    pass


class VassalWanted(Reason):
    other: DomainId


class AllyInNeed(Reason):
    other: DomainId


def _demand(counsel: Counsel, other: DomainId) -> int:
    income = scaled_to(counsel, other, coin_income(counsel.view, counsel.domain.id))
    return max(0, income * counsel.view.tables(RivalTables).demand_percent // 100 // GP * GP)


def _pays_enough(counsel: Counsel, other: DomainId) -> bool:
    """Half will do. A token sum buys nothing."""
    tributes = tributes_between(counsel.view, counsel.domain.id, other)
    paid = sum(each.monthly for each in tributes if each.payer == other and not each.overdue)
    return paid > 0 and 2 * paid >= _demand(counsel, other)


def _nearest_seat(counsel: Counsel, army: Force, other: DomainId) -> Hex | None:
    view = counsel.view
    if (camp := view.find(Hex, army.hex)) is None:
        return None
    seats = (view.get(Hex, seat_of(view, other, region)) for region in regions_of(view, other))
    near = (seat for seat in seats if in_reach(view, camp, seat))
    return min(near, key=lambda seat: camp.place.steps_to(seat.place), default=None)


def _prey(counsel: Counsel) -> Iterator[tuple[DomainId, Hex, int, int]]:
    """Each with its nearest seat, the army's strength and its own. It rests after a peace, and
    leaves alone a domain that has a war already.
    """
    view, own, army = counsel.view, counsel.domain.id, army_of(counsel)
    if army is None or enemies_of(view, own) or recalls(counsel, Act.PEACE):
        return
    strength, friends = strength_of(view, [army]), friends_of(view, own)
    for other in (each.id for each in neighbours_of(counsel) if each.id not in friends):
        if enemies_of(view, other):
            continue
        theirs, seat = supposed_strength(counsel, other), _nearest_seat(counsel, army, other)
        if seat and outmatches(view, strength, theirs) and not _pays_enough(counsel, other):
            yield other, seat, strength, theirs


def demand_tribute(counsel: Counsel) -> Iterator[Move]:
    if not is_due(counsel, Motive.TRIBUTE, Season.WINTER) or recalls(counsel, Act.THREATENED):
        return
    for other, _, own, theirs in _prey(counsel):
        regard, monthly = counsel.regard.get(other, 0), _demand(counsel, other)
        if tributes_between(counsel.view, counsel.domain.id, other):
            continue
        order = ProposeTribute(to=name_of(counsel.view, other), tribute=monthly, they_pay=True)
        motives = {**counsel.motives(Aim.DEMAND_TRIBUTE), Motive.GRUDGE: -regard}
        reason = WeakEnoughToPay(other, own, theirs)
        yield Move(order, reason, motives, Spoken(Speech.DEMAND, other))


def start_a_war(counsel: Counsel) -> Iterator[Move]:
    """It takes a grievance, such as tribute that is refused or too small."""
    if not is_due(counsel, Motive.CONQUEST, Season.SPRING) or recalls(counsel, Act.PLOTTED):
        return
    for other, seat, own, theirs in _prey(counsel):
        grudge = -counsel.regard.get(other, 0)
        tributes = tributes_between(counsel.view, counsel.domain.id, other)
        if grudge > 0 or any(each.payer == other for each in tributes):
            motives = {**counsel.motives(Aim.START_WAR), Motive.GRUDGE: grudge}
            reason = WeakEnoughToInvade(other, own, theirs, place=seat.id)
            yield Move(Attack(target=seat.id, force=ARMY), reason, motives, betrays=other)


def wage_war(counsel: Counsel) -> Iterator[Move]:
    view, own = counsel.view, counsel.domain.id
    army = army_of(counsel) if Motive.ARMS in counsel.weights else None
    if army is None or is_engaged(view, army) or not hexes_of(view, own):
        return
    if any(p.hex == army.hex and p.bare_until <= view.week for p in prizes_of(view, own)):
        yield Move(Plunder(force=ARMY), LandToPlunder(), counsel.motives(Aim.PLUNDER))
    in_season, siege = is_campaign_season(view.week), view.find(Siege, army.hex)
    if siege and siege.besieger == own:
        if not in_season:
            yield Move(LiftSiege(at=army.hex), CampaignOver(True), counsel.motives(Aim.GO_HOME))
        return
    holding = view.find(Occupation, army.hex)
    if holding and holding.occupier == own:
        return
    if army.marching:
        goal = view.find(Hex, army.route[-1])
        if in_season or (goal and goal.holder == own):
            return
    attacks = [*_repel(counsel, army), *(_invade(counsel, army) if in_season else ())]
    yield from attacks
    if army.marching or not (at_home(view, army) or any(counsel.score(m) > 0 for m in attacks)):
        home = March(force=ARMY, to=_nearest_own_hex(counsel, army))
        yield Move(home, CampaignOver(not in_season), counsel.motives(Aim.GO_HOME))


def _nearest_own_hex(counsel: Counsel, army: Force) -> str:
    land = [hex_ for hex_ in hexes_of(counsel.view, counsel.domain.id) if passable(hex_)]
    camp = grid_place(counsel.view, army.hex)
    return min(land, key=lambda hex_: camp.steps_to(hex_.place)).id if land else army.hex


def _repel(counsel: Counsel, army: Force) -> Iterator[Move]:
    view, own = counsel.view, counsel.domain.id
    enemies, least = enemies_of(view, own), view.tables(RivalTables).least_chance
    for seen in sightings_of(view, own) if enemies else ():
        hex_ = view.find(Hex, seen.hex)
        if seen.banner in enemies and hex_ and hex_.holder == own:
            odds = known_odds(view, [army], seen.hex, seen.banner)
            if odds and 100 * odds.low >= least:
                attack = Attack(target=sighting_name(view, seen), force=ARMY)
                reason = InvaderBeatable(seen.banner, odds.low, place=seen.hex)
                yield Move(attack, reason, counsel.motives(Aim.REPEL))


def _invade(counsel: Counsel, army: Force) -> Iterator[Move]:
    view = counsel.view
    for enemy in enemies_of(view, counsel.domain.id):
        if recalls(counsel, Act.LAND_WON, enemy):
            continue
        own, theirs = strength_of(view, [army]), supposed_strength(counsel, enemy)
        if outmatches(view, own, theirs) and (seat := _nearest_seat(counsel, army, enemy)):
            reason = WeakEnoughToInvade(enemy, own, theirs, place=seat.id)
            yield Move(Attack(target=seat.id, force=ARMY), reason, counsel.motives(Aim.INVADE))


def answer_for_wars(counsel: Counsel) -> Iterator[Move]:
    for matter, fall in counsel.decisions(Conquered):
        answer = Answer(matter=matter, option=VASSAL.id)
        yield Move(answer, VassalWanted(fall.loser), counsel.motives(Aim.TAKE_VASSAL))
    for matter, call in counsel.decisions(CallToDefend):
        motives = {**counsel.motives(Aim.DEFEND_ALLY), **feelings(counsel, call.defender)}
        yield Move(Answer(matter=matter, option=JOIN.id), AllyInNeed(call.defender), motives)
