"""Heavy work on a campaign's world. A worker reads it from the database, sparing the bot a copy."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from demesne_bot.render.pictures.atlas import draw_map
from demesne_bot.render.pictures.canvas import Picture
from demesne_bot.storage.database import read_apart
from demesne_bot.storage.tables import worlds
from demesne_rules.campaign.rules import RULES
from demesne_rules.campaign.scenario import Scenario
from demesne_rules.campaign.trial import tried
from demesne_rules.campaign.views.scenario import scenario_report
from demesne_rules.engine.audience import Audience
from demesne_rules.engine.words.reports import Report
from demesne_rules.engine.world import World
from demesne_rules.maps.formats.plots import Survey
from demesne_rules.systems.holdings.views.marks import reach_overlay, zone_overlay

T = TypeVar("T")


def on_view(database: Path, campaign_id: int, viewer: Audience, work: Callable[[World], T]) -> T:
    with read_apart(database, campaign_id) as db:
        world = World(worlds.stream(db, campaign_id), RULES)
    return work(world.seen_by(viewer))


def map_picture(
    view: World, centre: str | None, radius: int | None, reach: str | None, zone: str | None
) -> Picture:
    if reach:
        return draw_map(view, centre, radius, reach_overlay(view, reach))
    return draw_map(view, centre, radius, zone_overlay(view, zone) if zone else None)


def opening(scenario: Scenario, survey: Survey) -> tuple[Report, Picture | None]:
    """Of a campaign that has not been made."""
    world = tried(scenario)
    return scenario_report(scenario, survey, world), draw_map(world) if survey.plots else None
