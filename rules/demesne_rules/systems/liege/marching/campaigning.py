"""Forces in the field: their week, day by day, and where a turn leaves them."""

from demesne_rules.engine.audience import court
from demesne_rules.engine.calendar import TurnLength
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.reports import Report, Tone
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.land.places import place_name
from demesne_rules.realm.military.forces import Force, at_home, forces_of
from demesne_rules.realm.military.tables import days_of_food
from demesne_rules.realm.views.military.roster import force_line
from demesne_rules.systems.liege.marching.halts import halt_if_challenged
from demesne_rules.systems.liege.marching.marching import forecast
from demesne_rules.systems.liege.marching.routes import DAY, Pace, passable
from demesne_rules.systems.liege.marching.supplies import WEEK, draw_stores, eat, forage_if_low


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


def report_the_field(game: Game, length: TurnLength) -> None:
    """Tell each court where its forces are, and warn of any whose food cannot last a turn."""
    days = length.weeks * WEEK
    for domain in game.all(Domain):
        afield = [f for f in forces_of(game, domain.id) if f.route or not at_home(game, f)]
        if not afield:
            continue
        view = game.seen_by(court(domain.id))
        short = {
            force: fed
            for force in afield
            if (fed := days_fed(view, force)) is not None and fed < days
        }
        warnings = [_warning(force, fed) for force, fed in short.items()]
        if any(short.values()):
            warnings.append(f"A turn is {days} days.")
        if short:
            order = ", give a /force standing-order," * any(not f.forages_when_low for f in short)
            warnings.append(f"Use /forage{order} or come home with /force move to:{domain.name}.")
        tone: Tone = "bad" if warnings else "plain"
        lines = [force_line(game, force) for force in afield]
        title = f"Forces of {domain.name} in the field"
        game.tell(court(domain.id), Report(title, " ".join(warnings), lines, tone=tone))


def days_fed(view: World, force: Force) -> int | None:
    """None if, on its present orders, it will never go hungry. Wagons alone never do."""
    if not force.troops:
        return None
    if force.route and not force.halted and all(view.find(Hex, key) for key in force.route):
        hungry = forecast(view, force).hungry
        return hungry and hungry - 1
    return None if at_home(view, force) else days_of_food(view, force)


def _warning(force: Force, fed: int) -> str:
    if not fed:
        return f"{force.name} has no food left."
    unless = ", unless it finds forage" * force.forages_when_low
    return f"{force.name} will run out of food in {counted(fed, 'day')}{unless}."
