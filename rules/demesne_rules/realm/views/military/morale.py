"""Morale: a check's line, the figure, and the page of rules."""

from collections.abc import Iterator

from demesne_rules.engine.words.reports import Line, Section
from demesne_rules.engine.words.text import signed
from demesne_rules.engine.world import World
from demesne_rules.realm.books.dials import RULING, Dial
from demesne_rules.realm.military.combat.tables import WarTables
from demesne_rules.realm.military.forces import Force, morale_figure
from demesne_rules.realm.military.morale import Check, set_morale
from demesne_rules.realm.views.figures.figure import Figure
from demesne_rules.realm.views.rulebook import Page


def check_line(check: Check) -> Line:
    upshot = f"{check.percent}% desert" if check.percent else "nobody deserts"
    return Line("Morale check", f"{check.roll.total} against {check.morale}", upshot)


def _rule(world: World) -> str:
    morale = world.tables(WarTables).morale
    return (
        f"Morale runs from 0 to {morale.highest}. Battles move it, a hungry day costs "
        f"{morale.hungry_day} and an unpaid month {morale.unpaid_month}. A week fed, paid and not "
        f"fighting moves it 1 toward {morale.resting}."
    )


def force_morale(world: World, force: Force) -> Figure:
    morale = world.tables(WarTables).morale
    inputs = [Line("It rests at", str(morale.resting))]
    if force.hungry_days:
        inputs.append(Line("Days since its last meal", str(force.hungry_days)))
    if force.unpaid:
        inputs.append(Line("Last month's wages were not met."))
    return Figure(
        f"Morale of {force.name}",
        force.morale,
        _rule(world),
        inputs,
        ledger=morale_figure(force),
        dial=Dial(
            lambda game, fix: set_morale(game, force, fix.to, RULING, fix.reason), 0, morale.highest
        ),
    )


def morale_pages(world: World) -> Iterator[Page]:
    rows = world.tables(WarTables).desertion.rows
    losses = [Line(f"Failed by {row.span[0]} or more", f"{signed(-row.loses)}%") for row in rows]
    yield Page(
        "Morale and desertion",
        f"{_rule(world)} A check passes on 2d6 at or under morale. One is made for each week in "
        "which a force went hungry, and each month whose wages were not met in full. Only troops "
        "who draw wages desert for want of them.",
        [],
        [Section("Desertion", losses)],
    )
