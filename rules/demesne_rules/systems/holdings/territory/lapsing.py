"""Losing undefended land, once its ruler has had the time to answer."""

from demesne_rules.engine.audience import court
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.world import World
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.land.tenure import transfer_land
from demesne_rules.systems.holdings.building.projects import projects_of
from demesne_rules.systems.holdings.forts.forts import Holding, some_hexes
from demesne_rules.systems.holdings.forts.maintenance import pay_overdue_maintenance
from demesne_rules.systems.holdings.territory.territory import survey_afresh, weeks_of_grace


def _last_turn(world: World, holding: Holding, key: HexId) -> int:
    """Part of the turn of the warning was gone, so the ruler's whole turn is the next."""
    return holding.warned.get(key, world.turn) + 1


def when_lost(world: World, holding: Holding, open_turn: int) -> str:
    """Of the hexes that are slipping away, as it reads while that turn is open."""
    grace = weeks_of_grace(world)
    deadlines = {
        (max(open_turn, _last_turn(world, holding, key)), max(1, grace - weeks))
        for key, weeks in holding.slipping.items()
    }
    turn, weeks = min(deadlines)
    lost = "the first is lost" if len(deadlines) > 1 else "lost"
    if weeks == 1:
        return f"{lost} when turn {turn} ends"
    if turn > open_turn:
        return f"{lost} in {counted(weeks, 'week')}, but not before turn {turn} ends"
    return f"{lost} in {counted(weeks, 'week')}"


def lapse_land(game: Game) -> None:
    exposed = {holding.domain: holding.slipping for holding in game.all(Holding)}
    # What was decided at the turn's start, or can be paid for, may yet save the land.
    pay_overdue_maintenance(game)
    survey_afresh(game)
    game.settle()
    grace = weeks_of_grace(game)
    for holding in game.all(Holding):
        before = exposed.get(holding.domain, {})
        slipping = {
            key: min(grace, weeks + (key in before)) for key, weeks in holding.slipping.items()
        }
        game.put(holding.with_(slipping=slipping))
        due = (key for key, weeks in slipping.items() if weeks == grace)
        if lost := [key for key in due if _last_turn(game, holding, key) <= game.turn]:
            _lose(game, holding, lost)


def _lose(game: Game, holding: Holding, lost: list[HexId]) -> None:
    hexes = [game.get(Hex, key) for key in lost]
    people = transfer_land(game, hexes, None, "Undefended land")[holding.domain]
    text = "No patrol has been seen there for too long, and it answers to you no more."
    lines = [Line("Lost", some_hexes(lost))]
    if people.amount:
        lines.append(people.line())
    game.tell(court(holding.domain), Report("Land is lost", text, lines, tone="bad"))
    game.log(holding.domain, f"Undefended land was lost: {some_hexes(lost)}.")


def warn_of_lapses(game: Game) -> None:
    """At the turn's end, so that the time it gives is the time that is left when it is read."""
    for holding in game.all(Holding):
        if not holding.slipping:
            continue
        when = when_lost(game, holding, game.turn + 1)
        lines = [Line("Undefended", some_hexes(holding.slipping), when)]
        lines += [
            Line("At stake", project.name)
            for project in projects_of(game, holding.domain)
            if project.hex in holding.slipping
        ]
        lines.append(Line("/fort list shows what each fort lacks."))
        game.tell(court(holding.domain), Report("Land will be lost", lines=lines, tone="bad"))
