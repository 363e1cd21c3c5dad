"""Why a ruler keeps or breaks an oath, or courts the people."""

from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Report
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.systems.dominion.npc.rivals import (
    BetterBandInReach,
    CoinLiesIdle,
    ConfidenceFailing,
    LiegeIsLosing,
    TroopsNoLongerNeeded,
    VisitOwed,
)

words = Wording()


@words
def _liege_is_losing(reason: LiegeIsLosing, reader: Reader) -> Report:
    return Report(f"Renounce {name_of(reader.view, reason.liege)}: its liege is losing a war")


@words
def _coin_lies_idle(reason: CoinLiesIdle, reader: Reader) -> Report:
    return Report(f"Hold a tournament: {gp(reason.surplus)} lies idle")


@words
def _better_band_in_reach(reason: BetterBandInReach, reader: Reader) -> Report:
    goal = f"{reason.points} more confidence by the year's end makes the land {reason.band}"
    return Report(f"Declare a holiday: {goal}, which pays more")


@words
def _visit_owed(reason: VisitOwed, reader: Reader) -> Report:
    return Report(f"Visit {name_of(reader.view, reason.liege)}: a vassal owes its liege a visit")


@words
def _troops_no_longer_needed(reason: TroopsNoLongerNeeded, reader: Reader) -> Report:
    return Report(f"Demand coin of {name_of(reader.view, reason.vassal)}: the war is over")


@words
def _confidence_failing(reason: ConfidenceFailing, reader: Reader) -> Report:
    return Report(f"Hold a tournament: at a confidence of {reason.score}, income is at risk")
