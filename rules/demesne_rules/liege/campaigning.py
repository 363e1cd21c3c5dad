"""A week in the field, day by day."""

from demesne_rules.core.audience import court
from demesne_rules.core.forces import Force, at_home
from demesne_rules.core.game import Game
from demesne_rules.core.land import Hex
from demesne_rules.core.reports import Report
from demesne_rules.core.troops.places import place_name
from demesne_rules.core.troops.roster import force_line
from demesne_rules.liege.halts import halt_if_challenged
from demesne_rules.liege.routes import DAY, Pace, passable
from demesne_rules.liege.supplies import WEEK, draw_stores, eat, forage_if_low, report_hunger


def march_and_eat(game: Game) -> None:
    """Within a day the oldest force moves first, so two that would cross always meet."""
    pace = Pace(game)
    for _ in range(WEEK):
        active = [f.id for f in game.all(Force) if f.route or f.delay or not at_home(game, f)]
        for key in active:
            forage_if_low(game, game.get(Force, key))
            if (force := game.get(Force, key)).route:
                draw_stores(game, force)
            _march(game, game.get(Force, key), pace)
            eat(game, game.get(Force, key))
    report_hunger(game)


def _march(game: Game, force: Force, pace: Pace) -> None:
    if force.delay:
        game.put(force.with_(delay=force.delay - 1))
        return
    if force.halted or not force.route:
        return
    force = game.put(force.with_(hours=force.hours + DAY))
    while force.route:
        here, there = game.find(Hex, force.hex), passable(game.find(Hex, force.route[0]))
        if there is None:
            force = game.put(force.with_(route=(), hours=0))
            text = f"There is no way through the next hex. It waits in hex {force.hex} for orders."
            game.tell(court(force.domain), Report(f"{force.name} is stopped", text, tone="bad"))
            return
        if (left := force.hours - pace.hours(here, there)) < 0:
            return
        rest = force.route[1:]
        force = game.put(force.with_(hex=there.id, route=rest, hours=left if rest else 0))
        if halt_if_challenged(game, force, here, there):
            return
    title = f"{force.name} reaches {place_name(game, game.get(Hex, force.hex))}"
    game.tell(court(force.domain), Report(title, lines=[force_line(game, force)]))
