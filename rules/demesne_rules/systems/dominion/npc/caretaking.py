"""What a caretaker sees to under these rules: the steward, holidays, guests, militia."""

from collections.abc import Iterator

from demesne_rules.realm.desk.answers import Answer
from demesne_rules.realm.incidents.sorties import odds_against
from demesne_rules.realm.incidents.uprisings import Suppress
from demesne_rules.realm.npc.aims import Aim
from demesne_rules.realm.npc.defence import meet
from demesne_rules.realm.npc.moves import Counsel, Move, Reason
from demesne_rules.realm.npc.purse import means
from demesne_rules.systems.dominion.confidence.militia import militia_against
from demesne_rules.systems.dominion.court.holidays import OBSERVE, SKIP, ExpectedHoliday
from demesne_rules.systems.dominion.court.visits import TURN_AWAY, Guests
from demesne_rules.systems.dominion.economy.government import AppointSteward, needs_steward
from demesne_rules.systems.dominion.vassals.lordship import Government

_STEWARDS = ("Maud Ferrar", "Osric Penn", "Hild Marlow", "Col Wystan", "Ede Harrow")


class StewardWanted(Reason):
    pass


class HolidayExpected(Reason):
    holiday: ExpectedHoliday
    affordable: bool


class GuestsTooDear(Reason):
    cost: int


def keep_a_steward(counsel: Counsel) -> Iterator[Move]:
    view, domain = counsel.view, counsel.domain.id
    if not view.get(Government, domain).steward and needs_steward(view, domain):
        name = _STEWARDS[(view.week + len(domain)) % len(_STEWARDS)]
        yield Move(AppointSteward(name=name), StewardWanted(), counsel.motives(Aim.APPOINT_STEWARD))


def keep_court(counsel: Counsel) -> Iterator[Move]:
    for matter, holiday in counsel.decisions(ExpectedHoliday):
        affordable = holiday.cost <= means(counsel)
        answer = Answer(matter=matter, option=(OBSERVE if affordable else SKIP).id)
        aim = Aim.KEEP_HOLIDAY if affordable else Aim.SKIP_HOLIDAY
        yield Move(answer, HolidayExpected(holiday, affordable), counsel.motives(aim))
    for matter, guests in counsel.decisions(Guests):
        if (cost := guests.party.cost(counsel.view)) > means(counsel):
            answer = Answer(matter=matter, option=TURN_AWAY.id)
            yield Move(answer, GuestsTooDear(cost), counsel.motives(Aim.TURN_GUESTS_AWAY))


def disperse_militia(counsel: Counsel) -> Iterator[Move]:
    if militia := militia_against(counsel.view, counsel.domain.id):
        odds, name = odds_against(counsel.view, militia), militia.name(counsel.view)
        yield from meet(counsel, odds, Suppress(), name, Aim.DISPERSE_MILITIA)
