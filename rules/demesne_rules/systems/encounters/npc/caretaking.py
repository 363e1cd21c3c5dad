"""What a caretaker sees to under these rules: raiders whom it cannot beat, and lairs."""

from collections.abc import Iterator

from demesne_rules.realm.desk.answers import Answer
from demesne_rules.realm.incidents.at_large import State, at_large
from demesne_rules.realm.incidents.lairs import Lair
from demesne_rules.realm.incidents.sorties import odds_against
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.npc.aims import Aim
from demesne_rules.realm.npc.defence import hire, meet, odds_on
from demesne_rules.realm.npc.moves import Counsel, Move, Prospect, Reason
from demesne_rules.systems.encounters.wilderness.lairs import ClearLair
from demesne_rules.systems.encounters.wilderness.reports import PAY, WATCH, WildReport


class CanBePaidOff(Reason):
    report: WildReport


class WorthWatching(Reason):
    report: WildReport


def play_for_time(counsel: Counsel) -> Iterator[Prospect]:
    """A watch holds a threat off while hirelings come."""
    for matter, report in counsel.decisions(WildReport):
        yield Prospect(counsel.motives(Aim.KEEP_WATCH), _watch(counsel, matter, report))


def _watch(counsel: Counsel, matter: str, report: WildReport) -> Iterator[Move]:
    if report.watched or report.overtaken(counsel.view):
        return
    if hire(counsel, odds_on(counsel, matter), str(report.foe), Aim.KEEP_WATCH):
        answer = Answer(matter=matter, option=WATCH.id)
        reason = WorthWatching(report, place=report.place)
        yield Move(answer, reason, counsel.motives(Aim.KEEP_WATCH))


def hire_against_watched_foes(counsel: Counsel) -> Iterator[Move]:
    for watch in at_large(counsel.view, State.WATCHED, counsel.domain.id):
        if watch.threat and not watch.threat.overtaken(counsel.view):
            odds = odds_against(counsel.view, watch.threat.quarry())
            yield from hire(counsel, odds, watch.name, Aim.MEET_WATCHED_FOE)


def pay_off_raiders(counsel: Counsel) -> Iterator[Prospect]:
    for matter, report in counsel.decisions(WildReport):
        yield Prospect(counsel.motives(Aim.PAY_RAIDERS), _pay(counsel, matter, report))


def _pay(counsel: Counsel, matter: str, report: WildReport) -> Iterator[Move]:
    if 0 < report.threat.tribute <= counsel.purse:
        reason = CanBePaidOff(report, place=report.place)
        yield Move(Answer(matter=matter, option=PAY.id), reason, counsel.motives(Aim.PAY_RAIDERS))


def clear_lairs(counsel: Counsel) -> Iterator[Prospect]:
    """Only those that have been settled in play: land that was always wild is no threat."""
    lairs = at_large(counsel.view, State.LAIR, counsel.domain.id)
    for hex_id in dict.fromkeys(band.hex for band in lairs):
        yield Prospect(counsel.motives(Aim.CLEAR_LAIR), _clear(counsel, hex_id))


def _clear(counsel: Counsel, hex_id: HexId) -> Iterator[Move]:
    if (lair := Lair(domain=counsel.domain.id, hex=hex_id)).stands(counsel.view):
        odds, order = odds_against(counsel.view, lair), ClearLair(hex=hex_id)
        yield from meet(counsel, odds, order, f"the lair in hex {hex_id}", Aim.CLEAR_LAIR)
