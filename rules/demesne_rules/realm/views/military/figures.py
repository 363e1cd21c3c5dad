"""The figures of a domain's forces, and of those that are mustering."""

from collections.abc import Iterator, Sequence

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import capital
from demesne_rules.engine.world import World
from demesne_rules.realm.books.dials import RULING, Dial, Fix, field_dial, shifting_dial
from demesne_rules.realm.land.hexes import share_out
from demesne_rules.realm.military.forces import (
    Arm,
    Force,
    Muster,
    Unit,
    heads,
    makeup_of,
    reform,
    troops_figure,
)
from demesne_rules.realm.military.hiring import count_as_hired, hired_this_month, hiring_limit
from demesne_rules.realm.military.tables import PerArm, TroopTables, capacity, needs_food
from demesne_rules.realm.views.figures.figure import Figure
from demesne_rules.realm.views.military.morale import force_morale

_TROOPS = tuple(arm for arm in Arm if arm is not Arm.WAGONS)


def per_arm(force: Force, rates: PerArm) -> str:
    """The working of `rates.total`."""
    terms = (
        (force.foot, "foot", rates.foot),
        (force.horse, "horse", rates.horse),
        (force.wagons, "wagons", rates.wagons),
    )
    return " + ".join(f"{count:,} {kind} × {rate:,}" for count, kind, rate in terms if count)


def force_figure(world: World, force: Force, note: str) -> Figure:
    return Figure(
        f"Troops in {force.name}",
        force.troops,
        "All who have been raised, hired or taken in, less those lost, dismissed or split off. "
        "Wagons are not troops.",
        lambda: (_unit_line(world, unit) for unit in force.units),
        label=force.name,
        reads=force.makeup,
        note=note,
        beside=lambda: _within(world, force),
        ledger=troops_figure(force),
        dial=_strength(force, _TROOPS),
    )


def _within(world: World, force: Force) -> Iterator[Figure]:
    yield force_morale(world, force)
    for arm in Arm:
        yield Figure(
            f"{capital(arm)} in {force.name}",
            force.number_of(arm),
            "Losses are shared in proportion among a force's arms, and never fall on wagons.",
            [_unit_line(world, unit) for unit in force.units if unit.arm is arm],
            dial=_strength(force, [arm]),
            minor=True,
        )
    room, carries = capacity(world, force), world.tables(TroopTables).carries
    yield Figure(
        f"Supplies of {force.name}",
        force.supplies,
        "What it has foraged, bought or drawn from your stores, less what it has eaten abroad.",
        [Line("It can carry", f"{room:,}", per_arm(force, carries))],
        dial=field_dial(force, "supplies", 0, room),
        minor=not (force.supplies or needs_food(world)),
    )


def _unit_line(world: World, unit: Unit) -> Line:
    pay = "no wages"
    if unit.wages_from is not None:
        pay = f"in pay from {world.calendar.date_name(unit.wages_from)}"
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


def muster_figure(world: World, muster: Muster) -> Figure:
    def resize(game: Game, fix: Fix) -> None:
        units = _resized(muster.units, _TROOPS, fix.to)
        game.set(Muster, muster.id, muster.with_(units=units) if units else None)

    when = f"mustering in hex {muster.hex} until {world.calendar.date_name(muster.due)}"
    weeks = Figure(
        f"Weeks until {muster.name} musters",
        muster.due - world.week,
        "Recruits become a force when their muster is over.",
        dial=shifting_dial(muster, "due"),
    )
    return Figure(
        f"Recruits of {muster.name}",
        heads(muster.units),
        "Those who were called up. They count against your levy from that day."
        if muster.is_levy
        else "Those who were hired, and are on their way.",
        lambda: (_unit_line(world, unit) for unit in muster.units),
        label=muster.name,
        reads=makeup_of(muster.units),
        note=f"{when}, and cannot march before",
        beside=lambda: [weeks],
        dial=Dial(resize),
    )


def hiring_figure(world: World, domain: DomainId) -> Figure:
    hiring, limit = world.tables(TroopTables).hiring, hiring_limit(world, domain)
    return Figure(
        "Hired this month",
        hired_this_month(world, domain),
        f"In a month a domain finds one hireling for each {hiring.people_for_one:,} of its people, "
        f"or {hiring.at_least:,} if that is more. People lately conquered do not count. "
        "Dismissing them makes no room for others.",
        [Line("It can find", f"{limit:,}")],
        dial=Dial(lambda game, fix: count_as_hired(game, domain, fix.to)),
        minor=True,
    )
