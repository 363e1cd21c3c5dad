"""What a caretaker sees to under these rules: raiders whom it cannot beat, and lairs."""

from collections.abc import Iterator

from demesne_rules.realm.desk.answers import Answer
from demesne_rules.realm.incidents.at_large import State, at_large
from demesne_rules.realm.incidents.lairs import Lair
from demesne_rules.realm.incidents.sorties import odds_against
from demesne_rules.realm.npc.aims import Aim
from demesne_rules.realm.npc.defence import hire, meet, odds_on
from demesne_rules.realm.npc.moves import Counsel, Move, Reason
from demesne_rules.systems.encounters.wilderness.lairs import ClearLair
from demesne_rules.systems.encounters.wilderness.reports import PAY, WATCH, WildReport


class CanBePaidOff(Reason):
    report: WildReport


class WorthWatching(Reason):
    report: WildReport


def play_for_time(counsel: Counsel) -> Iterator[Move]:
    """A watch holds a threat off while hirelings come."""
    for matter, report in counsel.decisions(WildReport):
        if report.watched or report.overtaken(counsel.view):
            continue
        if hire(counsel, odds_on(counsel, matter), str(report.foe), Aim.KEEP_WATCH):
            reason = WorthWatching(report, place=report.place)
            yield Move(
                Answer(matter=matter, option=WATCH.id), reason, counsel.motives(Aim.KEEP_WATCH)
            )


def hire_against_watched_foes(counsel: Counsel) -> Iterator[Move]:
    for watch in at_large(counsel.view, State.WATCHED, counsel.domain.id):
        if watch.threat and not watch.threat.overtaken(counsel.view):
            odds = odds_against(counsel.view, watch.threat.quarry())
            yield from hire(counsel, odds, watch.name, Aim.MEET_WATCHED_FOE)


def pay_off_raiders(counsel: Counsel) -> Iterator[Move]:
    for matter, report in counsel.decisions(WildReport):
        if 0 < report.threat.tribute <= counsel.purse:
            reason = CanBePaidOff(report, place=report.place)
            yield Move(
                Answer(matter=matter, option=PAY.id), reason, counsel.motives(Aim.PAY_RAIDERS)
            )


def clear_lairs(counsel: Counsel) -> Iterator[Move]:
    """Only those that have been settled in play: land that was always wild is no threat."""
    view, domain = counsel.view, counsel.domain.id
    for hex_id in dict.fromkeys(band.hex for band in at_large(view, State.LAIR, domain)):
        if (lair := Lair(domain=domain, hex=hex_id)).stands(view):
            odds, order = odds_against(view, lair), ClearLair(hex=hex_id)
            yield from meet(counsel, odds, order, f"the lair in hex {hex_id}", Aim.CLEAR_LAIR)
