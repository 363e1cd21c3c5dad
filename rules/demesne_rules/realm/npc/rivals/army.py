"""Keeping a standing army, of a size that income can bear."""

from collections.abc import Iterator

from demesne_rules.engine.calendar import MONTH, YEAR, Season, season_of
from demesne_rules.realm.diplomacy.relations import enemies_of
from demesne_rules.realm.land.hexes import hexes_of, people_in
from demesne_rules.realm.military.forces import Arm, Force, Unit, at_home, forces_of, musters_of
from demesne_rules.realm.military.hiring import Hire, hiring_room
from demesne_rules.realm.military.regrouping import Disband
from demesne_rules.realm.military.tables import monthly_wage
from demesne_rules.realm.money.treasury import Treasury
from demesne_rules.realm.npc.aims import Aim
from demesne_rules.realm.npc.moves import Counsel, Motive, Move, Reason
from demesne_rules.realm.npc.purse import coin_income, net_income
from demesne_rules.realm.npc.rivals.neighbours import is_due
from demesne_rules.realm.npc.rivals.tables import RivalTables

ARMY = "Field army"
_ARM = Arm.HEAVY_FOOT


class ArmyTooSmall(Reason):
    troops: int
    wanted: int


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
    return at_home(counsel.view, army) and not (army.route or may_invade)


def keep_an_army(counsel: Counsel) -> Iterator[Move]:
    view, own = counsel.view, counsel.domain.id
    if not is_due(counsel, Motive.ARMS) or musters_of(view, own):
        return
    tables, army = view.tables(RivalTables), army_of(counsel)
    wage = max(1, monthly_wage(view, [Unit(arm=_ARM, count=1)]))
    budget = max(0, coin_income(view, own)) * tables.wages_percent.get(counsel.temperament, 0)
    most = people_in(hexes_of(view, own)) // tables.people_a_hireling
    troops, wanted = army.troops if army else 0, min(budget // 100 // wage, most)
    count = min(wanted - troops, hiring_room(view, own), counsel.purse // wage)
    # A handful is not worth one of the turn's orders.
    if count > wanted // 10 and (army is None or _can_take_recruits(counsel, army)):
        hire = Hire(count=count, arm=_ARM, into=ARMY if army else None, name=None if army else ARMY)
        aim = Aim.RECRUIT_AT_WAR if enemies_of(view, own) else Aim.RECRUIT
        yield Move(hire, ArmyTooSmall(troops, wanted), counsel.motives(aim))
    elif troops > wanted and view.get(Treasury, own).cash + net_income(view, own) < troops * wage:
        dismissal = Disband(force=ARMY, count=troops - wanted)
        yield Move(dismissal, ArmyTooDear(troops, wanted), counsel.motives(Aim.CUT_ARMY))
