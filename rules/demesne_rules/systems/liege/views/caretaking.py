"""Why a caretaker would act, each in one line."""

from demesne_rules.engine.words.reports import Report
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.realm.books.odds import percent
from demesne_rules.systems.liege.npc.caretaking import (
    PlagueIsSpent,
    PlagueMaySpread,
    RegionHungry,
    RegionRestless,
)

words = Wording()


@words
def _plague_may_spread(reason: PlagueMaySpread, reader: Reader) -> Report:
    return Report(f"Quarantine {reason.region}: its plague has yet to spread")


@words
def _plague_is_spent(reason: PlagueIsSpent, reader: Reader) -> Report:
    return Report(f"Lift the quarantine on {reason.region}: its plague can spread no further")


@words
def _region_restless(reason: RegionRestless, reader: Reader) -> Report:
    risk = f"unrest {reason.unrest}, and its chance of revolt is {percent(reason.revolt_odds)}"
    return Report(f"Relieve {reason.region}: {risk} in fall")


@words
def _region_hungry(reason: RegionHungry, reader: Reader) -> Report:
    return Report(f"Open the stores to {reason.region}: its harvest was bad")
