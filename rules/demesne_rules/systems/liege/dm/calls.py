"""The rolls of this system that the DM can call for."""

from functools import partial

from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Event, ask_dm
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.calls import Call, CallableEvent
from demesne_rules.realm.land.hexes import Hex, Region, hexes_in, people_in, regions_of
from demesne_rules.systems.liege.dm.population_roll import Census
from demesne_rules.systems.liege.regions import inhabited_regions
from demesne_rules.systems.liege.seasons.plague import Outbreak
from demesne_rules.systems.liege.seasons.regional_events import RegionalEvent
from demesne_rules.systems.liege.seasons.weather import Harvest, LocalWinter, winter_of
from demesne_rules.systems.liege.tables import LiegeTables
from demesne_rules.systems.liege.unrest.revolts import REBELS_STEP, REVOLT_STEP, Rising


def callable_events(world: World) -> list[CallableEvent]:
    tables = world.tables(LiegeTables)
    entry = partial(CallableEvent, family="countryside", takes=("hex",), map_wide=True)
    return [
        entry("Weather", bring=_weather, die=tables.weather.id),
        entry("Harvest", bring=partial(_roll, Harvest()), die=tables.harvest.id),
        entry("Population", bring=partial(_roll, Census()), die=tables.population.id),
        entry("Plague check", bring=partial(_roll, Outbreak()), die=tables.plague.id),
        entry("Plague", bring=_plague),
        entry("Revolt check", bring=partial(_roll, Rising()), die=REVOLT_STEP),
        entry("Revolt", bring=_revolt, die=REBELS_STEP),
    ]


def _regions(world: World, call: Call) -> list[Region]:
    """The hex's region, or else the domain's, or else all."""
    if call.hex is not None:
        if (hex_ := world.find(Hex, call.hex)) is None:
            raise Refusal(f"Hex {call.hex} is not on the map.")
        regions = [world.get(Region, hex_.region)]
    else:
        regions = regions_of(world, call.domain.id) if call.domain else inhabited_regions(world)
    if peopled := [region for region in regions if people_in(hexes_in(world, region))]:
        return peopled
    raise Refusal("Nobody lives there. Name another hex or domain.")


def _one_place(world: World, call: Call) -> list[Region]:
    if call.hex is None and call.domain is None:
        raise Refusal("Say where, with hex or domain.")
    return _regions(world, call)


def _table(game: Game, event: Event) -> str:
    ask_dm(game, event)
    return f"“{event.title(game)}” is on your desk."


def _roll(blank: RegionalEvent, game: Game, call: Call) -> str:
    event = blank.rolled(game, _regions(game, call))
    if event.affected(game):
        return _table(game, event)
    if not any(result.rolls for result in event.results):
        raise Refusal("No die is rolled: that takes a region with unrest that has not yet risen.")
    return "Nothing comes of it."


def _weather(game: Game, call: Call) -> str:
    if call.hex or call.domain:
        return _roll(LocalWinter(), game, call)
    return _table(game, winter_of(game, due=False))


def _plague(game: Game, call: Call) -> str:
    return _table(game, Outbreak(certain=True).rolled(game, _one_place(game, call)))


def _revolt(game: Game, call: Call) -> str:
    if all(region.rebels for region in _one_place(game, call)):
        raise Refusal("They are in revolt already.")
    return _roll(Rising(certain=True), game, call)
