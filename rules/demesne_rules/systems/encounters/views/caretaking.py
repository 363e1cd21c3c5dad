"""Why a caretaker would act, each in one line."""

from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Report
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.systems.encounters.npc.caretaking import CanBePaidOff, WorthWatching

words = Wording()


@words
def _can_be_paid_off(reason: CanBePaidOff, reader: Reader) -> Report:
    report = reason.report
    return Report(f"Buy off {report.foe}: {gp(report.threat.tribute)} ends it without a fight")


@words
def _worth_watching(reason: WorthWatching, reader: Reader) -> Report:
    return Report(f"Keep watch on {reason.report.foe}: it gives time to hire enough troops")
