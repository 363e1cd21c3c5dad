"""Warnings that come with a picture."""

from dataclasses import dataclass

from demesne_rules.engine.words.reports import Report
from demesne_rules.engine.world import World


@dataclass(frozen=True, kw_only=True)
class Pictured(Report):
    """A warning that is shown with the map of `world`. For the DM alone."""

    world: World
