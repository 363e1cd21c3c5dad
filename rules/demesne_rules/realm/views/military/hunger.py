"""A starving force, for the DM and then for its ruler."""

from demesne_rules.engine.ledger import net_lines
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.realm.military.hunger import Hunger, HungerSuffered
from demesne_rules.realm.views.military.roster import force_line

words = Wording()


@words
def _hunger(hunger: Hunger, reader: Reader) -> Report:
    view, (roll,) = reader.view, hunger.rolls
    forces = [force_line(view, force) for force in hunger.standing(view)]
    working = f"{roll.total}% of {hunger.troops:,} a week, for {counted(hunger.weeks, 'week')}"
    as_rolled = hunger.losses == hunger.suggested(roll)
    lines = [
        *(forces or [Line(f"{hunger.name} is no longer a force.")]),
        Line("Days without food", str(hunger.days)),
        Line("Troops lost", f"{hunger.losses:,}", working if as_rolled else ""),
    ]
    return Report(hunger.title(view), hunger.told(view), lines, rolls=hunger.rolls, tone="bad")


@words
def _hunger_suffered(fact: HungerSuffered, reader: Reader) -> Report:
    lost = Line("Troops lost", f"{fact.lost:,}", f"{counted(fact.days, 'day')} without food")
    lines = [lost, *net_lines(fact.changes)]
    return Report(f"Hunger in {fact.name}", fact.story, lines, tone="bad")
