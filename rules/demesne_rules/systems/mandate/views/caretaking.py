"""Why a caretaker would act, each in one line."""

from demesne_rules.engine.words.reports import Report
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.systems.mandate.nations.nations import BREAKING_POINT
from demesne_rules.systems.mandate.npc.caretaking import (
    ActionsQueued,
    AttributeDamaged,
    AttributeThreatened,
    LimitHigh,
    WillpowerLow,
)

words = Wording()


@words
def _attribute_damaged(reason: AttributeDamaged, reader: Reader) -> Report:
    return Report(f"Restore {reason.attribute}: it stands at {reason.rating} of {reason.base}")


@words
def _attribute_threatened(reason: AttributeThreatened, reader: Reader) -> Report:
    what = "Refuse" if reason.by_refusing else "Ward off"
    return Report(f"{what} {reason.event}: {reason.attribute} has no dot to spare")


@words
def _limit_high(reason: LimitHigh, reader: Reader) -> Report:
    return Report(f"Keep the peace: Limit will be {reason.limit}, and breaks at {BREAKING_POINT}")


@words
def _willpower_low(reason: WillpowerLow, reader: Reader) -> Report:
    return Report(f"Hold a festival: Willpower will be down to {reason.willpower}")


@words
def _actions_queued(reason: ActionsQueued, reader: Reader) -> Report:
    return Report("Play its turn: it has been targeted, and has harm to mend")
