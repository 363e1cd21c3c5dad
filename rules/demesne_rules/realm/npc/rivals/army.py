"""Keeping a standing army, of a size that income can bear."""

from collections.abc import Iterator

from demesne_rules.engine.calendar import MONTH, YEAR, Season, season_of
from demesne_rules.realm.land.hexes import people_in
from demesne_rules.realm.military.combat.tables import WarTables
from demesne_rules.realm.military.forces import Arm, Force, Unit, at_home, forces_of, musters_of
from demesne_rules.realm.military.hiring import Hire, hiring_room
from demesne_rules.realm.military.regrouping import Disband
from demesne_rules.realm.military.tables import monthly_wage
from demesne_rules.realm.military.wages import wage_rate
from demesne_rules.realm.money.treasury import Treasury
from demesne_rules.realm.npc.aims import Aim
from demesne_rules.realm.npc.moves import Counsel, Motive, Move, Reason
from demesne_rules.realm.npc.purse import income, net_income
from demesne_rules.realm.npc.rivals.neighbours import (
    dangers,
    idle_coin,
    is_council,
    is_due,
    is_threatened,
    strength_of,
    strength_to_face,
)
from demesne_rules.realm.npc.rivals.tables import RivalTables
from demesne_rules.realm.npc.surveys import own_land
from demesne_rules.realm.npc.tables import RulerTables

ARMY = "Field army"
_ARM = Arm.HEAVY_FOOT


class ArmyTooSmall(Reason):
    troops: int
    wanted: int
    hired: Unit
    threatened: bool


class ArmyTooDear(Reason):
    troops: int
    wanted: int


def army_of(counsel: Counsel) -> Force | None:
    """The household and any garrisons stay at home."""
    return next((f for f in forces_of(counsel.view, counsel.domain.id) if f.name == ARMY), None)


def is_campaign_season(week: int) -> bool:
    """Summer's last month is for the march home."""
    return season_of(week) in (Season.SPRING, Season.SUMMER) and week % YEAR < YEAR - MONTH


def _can_take_recruits(counsel: Counsel, army: Force) -> bool:
    """Those who arrive after it has marched would be left behind."""
    may_invade = Motive.CONQUEST in counsel.weights and is_campaign_season(counsel.view.week)
    is_staying = not may_invade or strength_of(counsel.view, [army]) <= _greatest_danger(counsel)
    return at_home(counsel.view, army) and not army.route and is_staying


def _greatest_danger(counsel: Counsel) -> int:
    return max((strength_to_face(counsel, each) for each in dangers(counsel)), default=0)


def _troops_for_the_edge(counsel: Counsel, wage: int) -> int:
    """Over the greatest danger, as far as its means go."""
    if not (danger := _greatest_danger(counsel)):
        return 0
    view, own, tables = counsel.view, counsel.domain.id, counsel.view.tables(RivalTables)
    needed = danger * tables.edge_percent // 100 // (view.tables(WarTables).strength[_ARM] or 1)
    savings = view.get(Treasury, own).cash // tables.arming_months
    means = max(0, income(counsel)) * tables.arming_percent // 100 + savings
    most = people_in(own_land(counsel)) // tables.people_a_recruit
    return min(needed, means // (wage * wage_rate(view, own)), most)


def _troops_wanted(counsel: Counsel, wage: int, *, threatened: bool) -> int:
    """The cap follows the share too, or in a rich land every army would stand at it."""
    view, tables = counsel.view, counsel.view.tables(RivalTables)
    greatest = max([1, *tables.wages_percent.values()])
    share = tables.wages_percent.get(counsel.temperament, 0)
    if threatened:
        share = min(share * tables.threatened_percent // 100, greatest)
    savings = idle_coin(counsel) // view.tables(RulerTables).months_of_wages
    wages = (max(0, income(counsel)) + savings) * share // 100
    most = people_in(own_land(counsel)) // tables.people_a_hireling * share // greatest
    return max(min(wages // wage, most), _troops_for_the_edge(counsel, wage))


def keep_an_army(counsel: Counsel) -> Iterator[Move]:
    view, own = counsel.view, counsel.domain.id
    if not is_due(counsel, Motive.ARMS) or musters_of(view, own):
        return
    army, threatened = army_of(counsel), is_threatened(counsel)
    wage = max(1, monthly_wage(view, [Unit(arm=_ARM, count=1)]))
    wanted = _troops_wanted(counsel, wage, threatened=threatened)
    # A player's troops go by names of the player's own.
    kept = forces_of(view, own) if is_council(counsel) else [army] if army else []
    troops = sum(force.troops for force in kept)
    count = min(wanted - troops, hiring_room(view, own), counsel.purse // wage)
    # A handful is not worth one of the turn's orders.
    if count > wanted // 10 and (army is None or _can_take_recruits(counsel, army)):
        hire = Hire(count=count, arm=_ARM, into=ARMY if army else None, name=None if army else ARMY)
        reason = ArmyTooSmall(troops, wanted, Unit(arm=_ARM, count=count), threatened)
        yield Move(hire, reason, counsel.motives(Aim.RECRUIT_AT_WAR if threatened else Aim.RECRUIT))
    elif army and _is_too_large(counsel, army, wanted, wage):
        dismissal = Disband(force=ARMY, count=army.troops - wanted)
        yield Move(dismissal, ArmyTooDear(army.troops, wanted), counsel.motives(Aim.CUT_ARMY))


def _is_too_large(counsel: Counsel, army: Force, wanted: int, wage: int) -> bool:
    """For its purse, or for a peace: what was hired against a danger goes when that has passed."""
    view, own = counsel.view, counsel.domain.id
    if view.get(Treasury, own).cash + net_income(counsel) < army.troops * wage:
        return army.troops > wanted
    spare = 100 * army.troops > wanted * view.tables(RivalTables).threatened_percent
    return spare and not is_threatened(counsel) and not is_council(counsel)
