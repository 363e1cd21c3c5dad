"""What a levy costs in income."""

from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.systems.dominion.economy.levies import WorkLost

words = Wording()


@words
def _work_lost(fact: WorkLost, reader: Reader) -> Report:
    if fact.share is None:
        lines = [Line("Levies earn you nothing until you send them home: /force disband.")]
    else:
        when = "for this month, and each in which they stand"
        lines = [Line("All income", f"−{float(fact.share):.1%}", when)]
    if fact.overspent:
        due = "owed in coin at the month's end"
        lines.append(Line("Services already spent", gp(fact.overspent), due))
    return Report("Work lost to levies", lines=lines)
