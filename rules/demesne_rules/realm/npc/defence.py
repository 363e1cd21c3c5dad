"""Meeting threats and uprisings: at good odds, or with as many hirelings as make them so."""

from collections.abc import Iterator
from fractions import Fraction
from typing import cast

from demesne_rules.engine.matters import Matter
from demesne_rules.engine.orders import Order
from demesne_rules.engine.sandbox import Sandbox
from demesne_rules.realm.desk.answers import Answer
from demesne_rules.realm.diplomacy.relations import enemies_of
from demesne_rules.realm.incidents.at_large import AtLarge
from demesne_rules.realm.incidents.sorties import Excuse, Odds, odds_against
from demesne_rules.realm.incidents.threats import Threat
from demesne_rules.realm.incidents.uprisings import UPRISINGS
from demesne_rules.realm.military.combat.sides import side_of
from demesne_rules.realm.military.field.marching import Move as March
from demesne_rules.realm.military.forces import Force, Unit, forces_of, musters_of, raise_force
from demesne_rules.realm.military.hiring import Hire, hiring_limit, hiring_room
from demesne_rules.realm.military.levies import take_the_field
from demesne_rules.realm.military.regrouping import Disband
from demesne_rules.realm.military.tables import monthly_wage
from demesne_rules.realm.money.treasury import Treasury
from demesne_rules.realm.npc.aims import Aim
from demesne_rules.realm.npc.moves import Counsel, Motives, Move, Prospect, Reason, once
from demesne_rules.realm.npc.purse import net_income
from demesne_rules.realm.npc.surveys import own_regions
from demesne_rules.realm.npc.tables import RulerTables

HIRELINGS = "Hired spears"


class OddsAreGood(Reason):
    foe: str
    chance: Fraction


class TooFewTroops(Reason):
    foe: str
    chance: Fraction
    count: int
    """To be hired."""


class OutOfReach(Reason):
    foe: str
    force: str


class HirelingsDismissed(Reason):
    force: str
    unpaid: bool


@once
def odds_on(counsel: Counsel, matter: str) -> Odds:
    """Against the foe of a threat that waits for its answer."""
    threat = cast(Threat, counsel.view.get(Matter, matter).question)
    return odds_against(counsel.view, threat.quarry())


def meet(counsel: Counsel, odds: Odds, order: Order, foe: str, aim: Aim) -> list[Move]:
    """A foe that will still be there when hirelings come. `order` sends troops against it."""
    return attack(counsel, odds, order, foe, aim) or hire(counsel, odds, foe, aim)


def attack(counsel: Counsel, odds: Odds, order: Order, foe: str, aim: Aim) -> list[Move]:
    if odds.lacking:
        return []
    return [Move(order, OddsAreGood(foe, odds.chance, place=odds.fight.hex), counsel.motives(aim))]


def hire(counsel: Counsel, odds: Odds, foe: str, aim: Aim) -> list[Move]:
    """Only if enough can be found and paid, and would be within reach of the foe."""
    view, domain, tables = counsel.view, counsel.domain.id, counsel.view.tables(RulerTables)
    if not odds.lacking or not (room := hiring_room(view, domain)):
        return []
    trial, quarry = Sandbox(view), odds.quarry
    if musters := musters_of(view, domain):
        for muster in musters:
            take_the_field(trial, muster)
        odds = odds_against(trial, quarry)
    affordable = counsel.purse // max(1, monthly_wage(view, [Unit(count=1)]))
    most = min(affordable, tables.months_of_hiring * hiring_limit(view, domain))
    busy = any(excuse is Excuse.ENGAGED for _, excuse in odds.staying)
    if busy or not 0 < odds.lacking <= most:
        return []
    raise_force(trial, domain, HIRELINGS, Unit(count=odds.lacking))
    if odds_against(trial, quarry).lacking:
        return []
    margin = odds.fight.defender.strength * tables.margin_percent // 100
    count = min(room, affordable, odds.lacking + margin)
    host = next((force.name for force in _hirelings(counsel)), None)
    order = Hire(count=count, into=host) if host else Hire(count=count, name=HIRELINGS)
    reason = TooFewTroops(foe, odds.chance, count, place=quarry.hex)
    return [Move(order, reason, _preparing(counsel, aim))]


def march_on(counsel: Counsel, odds: Odds, foe: str, aim: Aim) -> list[Move]:
    """The smallest force that is too far off to be sent, and would be enough. Not in a war."""
    view, quarry = counsel.view, odds.quarry
    if not odds.lacking or enemies_of(view, counsel.domain.id):
        return []
    if any(quarry.hex in force.route[-1:] for force, _ in odds.staying):
        return []
    far = (force for force, excuse in odds.staying if excuse is Excuse.TOO_FAR)
    enough = (force for force in far if side_of(view, [force]).strength >= odds.lacking)
    if (force := min(enough, key=lambda each: each.troops, default=None)) is None:
        return []
    reason = OutOfReach(foe, force.name, place=quarry.hex)
    return [Move(March(force=force.name, to=quarry.hex), reason, _preparing(counsel, aim))]


def _preparing(counsel: Counsel, aim: Aim) -> Motives:
    """A point below the fight that it prepares for."""
    return {motive: points - 1 for motive, points in counsel.motives(aim).items()}


def _hirelings(counsel: Counsel) -> list[Force]:
    return [f for f in forces_of(counsel.view, counsel.domain.id) if f.name.startswith(HIRELINGS)]


def meet_threats(counsel: Counsel) -> Iterator[Move]:
    """Each must be answered before any hirelings could come."""
    for matter, threat in counsel.decisions(Threat):
        ways = [each for each in threat.options(counsel.view) if threat.is_fought_by(each.id)]
        if ways and not threat.overtaken(counsel.view):
            answer = Answer(matter=matter, option=ways[0].id)
            odds = odds_on(counsel, matter)
            yield from attack(counsel, odds, answer, str(threat.foe), Aim.MEET_THREAT)


def dismiss_hirelings(counsel: Counsel) -> Iterator[Prospect]:
    if hirelings := _hirelings(counsel):
        yield Prospect(counsel.motives(Aim.DISMISS_HIRELINGS), _dismissals(counsel, hirelings))


def _dismissals(counsel: Counsel, hirelings: list[Force]) -> Iterator[Move]:
    """Once no foe is left, or their wages cannot be met."""
    unpaid = counsel.view.get(Treasury, counsel.domain.id).cash + net_income(counsel) < 0
    if unpaid or not _has_foes(counsel):
        for force in hirelings:
            reason = HirelingsDismissed(force.name, unpaid)
            yield Move(Disband(force=force.name), reason, counsel.motives(Aim.DISMISS_HIRELINGS))


def _has_foes(counsel: Counsel) -> bool:
    view, domain = counsel.view, counsel.domain.id
    return bool(
        counsel.decisions(Threat)
        or any(band.foe for band in view.where(AtLarge, "domain", domain))
        or any(region.rebels for region in own_regions(counsel))
        or any(uprising(view, domain, None) for uprising in view.provided(UPRISINGS))
    )
