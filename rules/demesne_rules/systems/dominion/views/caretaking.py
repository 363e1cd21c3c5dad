"""Why a caretaker would act, each in one line."""

from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Report
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.systems.dominion.npc.caretaking import (
    GuestsTooDear,
    HolidayExpected,
    StewardWanted,
)

words = Wording()


@words
def _steward_wanted(reason: StewardWanted, reader: Reader) -> Report:
    return Report("Appoint a steward: each month without one costs confidence")


@words
def _holiday_expected(reason: HolidayExpected, reader: Reader) -> Report:
    name, cost = f"the {reason.holiday.patron}'s holiday", gp(reason.holiday.cost)
    if reason.affordable:
        return Report(f"Keep {name}: it costs {cost}, and to skip it costs confidence")
    return Report(f"Skip {name}: {cost} is more than the month can bear")


@words
def _guests_too_dear(reason: GuestsTooDear, reader: Reader) -> Report:
    return Report(f"Turn the guests away: {gp(reason.cost)} is more than the month can bear")
