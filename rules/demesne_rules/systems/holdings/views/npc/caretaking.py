"""Why a caretaker would act, each in one line."""

from demesne_rules.engine.words.reports import Report
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.systems.holdings.npc.caretaking import DisasterStrikes, FortUndermanned, FortWorn

words = Wording()


@words
def _fort_worn(reason: FortWorn, reader: Reader) -> Report:
    return Report(f"Repair {reason.fort.name}: it has {reason.fort.exhaustion} Exhaustion")


@words
def _fort_undermanned(reason: FortUndermanned, reader: Reader) -> Report:
    lack = f"it has {reason.troops:,} of the {reason.least:,} troops that it needs"
    return Report(f"Man {reason.fort.name}: {lack}")


@words
def _disaster_strikes(reason: DisasterStrikes, reader: Reader) -> Report:
    return Report(f"Turn out the garrison: it averts the harm {reason.saved_in_6} times in 6")
