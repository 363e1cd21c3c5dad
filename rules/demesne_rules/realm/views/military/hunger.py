"""A starving force, for the DM and then for its ruler."""

from demesne_rules.engine.ledger import net_lines
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.realm.military.field.homeward import TurnedBackForFood
from demesne_rules.realm.military.forces import without_morale_of_the_lost
from demesne_rules.realm.military.hunger import Hunger, HungerSuffered
from demesne_rules.realm.views.military.morale import check_line
from demesne_rules.realm.views.military.roster import force_line, hex_name

words = Wording()


@words
def _hunger(hunger: Hunger, reader: Reader) -> Report:
    view = reader.view
    forces = [force_line(view, force) for force in hunger.standing(view)]
    share = f"of {hunger.troops:,}; if fewer are left when you approve, the same share of them"
    lines = [
        *(forces or [Line(f"{hunger.name} is no longer a force.")]),
        Line("Days without food", str(hunger.days)),
        *map(check_line, hunger.checks(view)),
        Line("Troops lost", f"{hunger.losses:,}", share),
    ]
    return Report(hunger.title(view), hunger.told(view), lines, rolls=hunger.rolls, tone="bad")


@words
def _hunger_suffered(fact: HungerSuffered, reader: Reader) -> Report:
    lost = Line("Troops lost", f"{fact.lost:,}", f"{counted(fact.days, 'day')} without food")
    lines = [
        *map(check_line, fact.checks),
        lost,
        *net_lines(without_morale_of_the_lost(fact.changes)),
    ]
    if fact.lost:
        return Report(f"Hunger in {fact.name}", fact.story, lines, tone="bad")
    text = fact.story or reader.aside(["Belts are tightened, and the ranks hold."])
    return Report(f"Hunger in {fact.name}", text, lines, tone="bad", result="Nobody has deserted")


@words
def _turned_back(fact: TurnedBackForFood, reader: Reader) -> Report:
    force = fact.force
    lines = [
        Line("Food left", counted(fact.food, "day")),
        Line("March", counted(fact.march, "day"), f"to {hex_name(reader.view, force.route[-1])}"),
    ]
    text = f"Its packs are light, and there is no forage that it may take in hex {force.hex}."
    return Report(f"{force.name} turns for home", text, lines, result="It is short of food")
