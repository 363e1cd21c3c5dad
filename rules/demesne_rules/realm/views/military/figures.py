"""The figures of a domain's forces, and of those that are mustering."""

from collections.abc import Iterator, Sequence

from demesne_rules.engine.calendar import date_name
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import capital
from demesne_rules.engine.world import World
from demesne_rules.realm.books.figures import RULING, Dial, Figure, Fix, field_dial, shifting_dial
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import share_out
from demesne_rules.realm.military.forces import (
    Arm,
    Force,
    Muster,
    Unit,
    forces_of,
    heads,
    makeup_of,
    musters_of,
    reform,
    troops_figure,
)
from demesne_rules.realm.military.tables import PerArm, TroopTables, capacity, needs_food
from demesne_rules.realm.military.wages import peacetime_wages
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.views.military.wages import wages_figure, wages_owed_figure

_TROOPS = tuple(arm for arm in Arm if arm is not Arm.WAGONS)


def force_figures(world: World, domain: Domain) -> Iterator[Figure]:
    for force in forces_of(world, domain.id):
        yield from _force(world, force)
    for muster in musters_of(world, domain.id):
        yield from _muster(world, muster)
    if not world.has_rules_for(Subject.INCOME) and (wages := peacetime_wages(world, domain.id)):
        yield wages_figure(world, domain.id, wages)
    yield wages_owed_figure(world, domain.id)


def per_arm(force: Force, rates: PerArm) -> str:
    """The working of `rates.total`."""
    terms = (
        (force.foot, "foot", rates.foot),
        (force.horse, "horse", rates.horse),
        (force.wagons, "wagons", rates.wagons),
    )
    return " + ".join(f"{count:,} {kind} × {rate:,}" for count, kind, rate in terms if count)


def _force(world: World, force: Force) -> Iterator[Figure]:
    yield Figure(
        f"Troops in {force.name}",
        force.troops,
        "All who have been raised, hired or taken in, less those lost, dismissed or split off. "
        "Wagons are not troops.",
        [_unit_line(world, unit) for unit in force.units],
        label=force.name,
        ledger=troops_figure(force),
        dial=_strength(force, _TROOPS),
    )
    for arm in Arm:
        yield Figure(
            f"{capital(arm)} in {force.name}",
            force.number_of(arm),
            "Losses fall on a force's units in the order in which they joined it, never on wagons.",
            [_unit_line(world, unit) for unit in force.units if unit.arm is arm],
            dial=_strength(force, [arm]),
            minor=True,
        )
    room, carries = capacity(world, force), world.tables(TroopTables).carries
    yield Figure(
        f"Supplies of {force.name}",
        force.supplies,
        "What it has foraged or drawn from your stores, less what it has eaten away from home.",
        [Line("It can carry", f"{room:,}", per_arm(force, carries))],
        label=force.name,
        dial=field_dial(force, "supplies", 0, room),
        minor=not (force.supplies or needs_food(world)),
    )


def _unit_line(world: World, unit: Unit) -> Line:
    pay = "no wages"
    if unit.wages_from is not None:
        pay = f"in pay from {date_name(unit.wages_from)}"
    return Line(capital(unit.arm), f"{unit.count:,}", f"levies, {pay}" if unit.levy else pay)


def _resized(units: Sequence[Unit], arms: Sequence[Arm], total: int) -> tuple[Unit, ...]:
    """Units keep their terms. Troops of an arm that is new to them draw no wages."""
    chosen = [unit for unit in units if unit.arm in arms]
    if not chosen:
        return (*units, Unit(arm=arms[0] if len(arms) == 1 else Arm.LIGHT_FOOT, count=total))
    counts = iter(share_out(total, [unit.count for unit in chosen]))
    resized = (unit.with_(count=next(counts)) if unit.arm in arms else unit for unit in units)
    return tuple(unit for unit in resized if unit.count)


def _strength(force: Force, arms: Sequence[Arm]) -> Dial:
    def turn(game: Game, fix: Fix) -> None:
        new = force.with_(units=_resized(force.units, arms, fix.to))
        reform(game, new.with_(supplies=min(new.supplies, capacity(game, new))), RULING, fix.reason)

    return Dial(turn)


def _muster(world: World, muster: Muster) -> Iterator[Figure]:
    def resize(game: Game, fix: Fix) -> None:
        units = _resized(muster.units, _TROOPS, fix.to)
        game.set(Muster, muster.id, muster.with_(units=units) if units else None)

    yield Figure(
        f"Recruits of {muster.name}",
        heads(muster.units),
        "Those who were called up. They count against your levy from that day.",
        [Line("Mustering", makeup_of(muster.units), f"in hex {muster.hex}")],
        label=muster.name,
        dial=Dial(resize),
    )
    yield Figure(
        f"Weeks until {muster.name} musters",
        muster.due - world.week,
        "Recruits become a force when their muster is over.",
        [Line("Ready", date_name(muster.due))],
        label=muster.name,
        dial=shifting_dial(muster, "due"),
    )
