"""A ruler's wars, once begun: the invasion, the defence, and home by fall."""

from collections.abc import Iterator
from fractions import Fraction

from demesne_rules.engine.audience import DomainId
from demesne_rules.realm.desk.answers import Answer
from demesne_rules.realm.diplomacy.alliances import JOIN, CallToDefend
from demesne_rules.realm.diplomacy.conquest import VASSAL, Conquered
from demesne_rules.realm.diplomacy.relations import enemies_of
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex, grid_place, hexes_of, holder_of, regions_of
from demesne_rules.realm.land.settling import holders_beside
from demesne_rules.realm.military.field.attacking import Attack
from demesne_rules.realm.military.field.marching import Move as March
from demesne_rules.realm.military.field.routes import passable
from demesne_rules.realm.military.field.stances import TakeStance
from demesne_rules.realm.military.forces import Force, ForceStance, at_home, is_engaged
from demesne_rules.realm.military.sieges.occupation import Occupation
from demesne_rules.realm.military.sieges.orders import LiftSiege
from demesne_rules.realm.military.sieges.plunder import Plunder, prizes_of
from demesne_rules.realm.military.sieges.sieges import Siege
from demesne_rules.realm.military.sightings.odds import known_odds
from demesne_rules.realm.military.sightings.sightings import sighting_name, sightings_of
from demesne_rules.realm.npc.aims import Aim
from demesne_rules.realm.npc.moves import Counsel, Motive, Move, Reason
from demesne_rules.realm.npc.rivals.army import ARMY, army_of, is_campaign_season
from demesne_rules.realm.npc.rivals.memory import recalled
from demesne_rules.realm.npc.rivals.neighbours import (
    dangers,
    dares,
    dreads,
    feelings,
    is_council,
    is_due,
    outmatches,
    recalls,
    sighted_near,
    strength_of,
    strength_to_face,
    supposed_strength,
)
from demesne_rules.realm.npc.rivals.peace import has_taken_enough
from demesne_rules.realm.npc.rivals.prey import WeakEnoughToInvade, nearest_seat
from demesne_rules.realm.npc.rivals.tables import Act, RivalTables


class InvaderBeatable(Reason):
    other: DomainId
    chance: Fraction


class LostLandUnguarded(Reason):
    other: DomainId


class StanceWanted(Reason):
    stance: ForceStance


class CampaignOver(Reason):
    by_the_season: bool


class LandToPlunder(Reason):
    pass


class VassalWanted(Reason):
    other: DomainId


class AllyInNeed(Reason):
    other: DomainId


def wage_war(counsel: Counsel) -> Iterator[Move]:
    view, own = counsel.view, counsel.domain.id
    army = army_of(counsel) if Motive.ARMS in counsel.weights else None
    if army is None or is_engaged(view, army) or not hexes_of(view, own):
        return
    if any(p.hex == army.hex and p.bare_until <= view.week for p in prizes_of(view, own)):
        yield Move(Plunder(force=ARMY), LandToPlunder(), counsel.motives(Aim.PLUNDER))
    lost, siege = _lost_seats(counsel), view.find(Siege, army.hex)
    at_bay = any(recalls(counsel, Act.TYRANNY, enemy) for enemy in enemies_of(view, own))
    in_season = at_bay or is_campaign_season(view.week)
    if siege and siege.besieger == own:
        if not (in_season or army.hex in lost):
            yield Move(LiftSiege(at=army.hex), CampaignOver(True), counsel.motives(Aim.GO_HOME))
        return
    holding = view.find(Occupation, army.hex)
    if holding and holding.occupier == own:
        return
    if army.marching:
        goal = view.find(Hex, army.route[-1])
        if in_season or (goal and (goal.holder == own or goal.id in lost)):
            return
    attacks = [*_repel(counsel, army), *_retake(counsel, army, lost)]
    attacks += _invade(counsel, army) if in_season else ()
    yield from attacks
    if army.marching or not (at_home(view, army) or any(counsel.score(m) > 0 for m in attacks)):
        home = March(force=ARMY, to=_nearest_own_hex(counsel, army))
        yield Move(home, CampaignOver(not in_season), counsel.motives(Aim.GO_HOME))


def take_a_stance(counsel: Counsel) -> Iterator[Move]:
    """A turn is long enough to lose a realm in, so its army must not wait for the next."""
    view, army = counsel.view, army_of(counsel) if is_due(counsel, Motive.ARMS) else None
    if army is None or is_council(counsel) or not dangers(counsel):
        return
    theirs = max(supposed_strength(counsel, each) for each in dangers(counsel))
    is_outmatched = outmatches(view, theirs, strength_of(view, [army]))
    stance = ForceStance.HOLD if is_outmatched else ForceStance.ENGAGE
    if stance is not army.stance:
        order = TakeStance(force=ARMY, stance=stance)
        yield Move(order, StanceWanted(stance), counsel.motives(Aim.TAKE_STANCE))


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


def _lost_seats(counsel: Counsel) -> dict[HexId, DomainId]:
    """Those beside its land that its enemies have taken in this war, and who has each."""
    view, own = counsel.view, counsel.domain.id
    return {
        region.seat: enemy
        for enemy in enemies_of(view, own)
        if recalls(counsel, Act.LAND_TAKEN, enemy) and (war := recalled(view, own, Act.WAR, enemy))
        for region in regions_of(view, enemy)
        if (region.taken or -1) >= war.week and holder_of(view, region) == enemy
        if own in holders_beside(view, region)
    }


def _retake(counsel: Counsel, army: Force, lost: dict[HexId, DomainId]) -> Iterator[Move]:
    """In any season, the nearest by which no stronger troops have been seen."""
    view, camp = counsel.view, grid_place(counsel.view, army.hex)
    for seat in sorted(lost, key=lambda key: camp.steps_to(grid_place(view, key))):
        if strength_of(view, [army]) > sighted_near(counsel, lost[seat], view.get(Hex, seat)):
            reason = LostLandUnguarded(lost[seat], place=seat)
            yield Move(Attack(target=seat, force=ARMY), reason, counsel.motives(Aim.RETAKE))
            return


def _invade(counsel: Counsel, army: Force) -> Iterator[Move]:
    view = counsel.view
    for enemy in enemies_of(view, counsel.domain.id):
        if has_taken_enough(counsel, enemy):
            continue
        own, theirs = strength_of(view, [army]), strength_to_face(counsel, enemy)
        if dares(counsel, enemy, own, theirs) and (seat := nearest_seat(counsel, army, enemy)):
            reason = WeakEnoughToInvade(enemy, own, theirs, place=seat.id)
            aims = [Aim.INVADE, Aim.CURB] if dreads(counsel, enemy) else [Aim.INVADE]
            yield Move(Attack(target=seat.id, force=ARMY), reason, counsel.motives(*aims))


def answer_for_wars(counsel: Counsel) -> Iterator[Move]:
    for matter, fall in counsel.decisions(Conquered):
        answer = Answer(matter=matter, option=VASSAL.id)
        motives = counsel.motives(Aim.TAKE_VASSAL)
        yield Move(answer, VassalWanted(fall.loser), motives, returns=fall.seized)
    for matter, call in counsel.decisions(CallToDefend):
        motives = {**counsel.motives(Aim.DEFEND_ALLY), **feelings(counsel, call.defender)}
        yield Move(Answer(matter=matter, option=JOIN.id), AllyInNeed(call.defender), motives)
