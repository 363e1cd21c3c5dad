"""The settings that belong to no one system."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from pydantic import Field

from demesne_rules.engine.game import Game
from demesne_rules.engine.model import PublicEntity
from demesne_rules.engine.money import GP, Money
from demesne_rules.engine.system import Slot
from demesne_rules.engine.words.text import Count, Keyword
from demesne_rules.engine.world import World


class CampaignSettings(PublicEntity, tag="campaign.settings"):
    hex_miles: int = Field(24, ge=1, le=100, description="Miles across one hex.")
    pointy_hexes: bool = Field(
        False, description="Draw hexes point up, with their numbers giving the row first."
    )
    starting_treasury: Money = Field(1000 * GP, description="Coin of a domain founded in play.")
    letter_miles: int = Field(
        0, ge=0, le=100_000, description="Miles that a letter travels in a week; 0 for at once."
    )
    household: Count = Field(20, description="Foot in a new domain's unpaid household force.")
    battle_dice: bool = Field(
        True, description="Roll for fights. When off, each waits for the DM to name its winner."
    )
    dilemmas: Keyword[Literal["auto", "always", "never"]] = Field(
        "auto", description="Put hard choices to players: always, never, or auto (only with no DM)."
    )
    rumours: bool = Field(True, description="The gazette prints what travellers have seen.")
    proclamations: int = Field(
        2, ge=0, le=10, description="Proclamations that each ruler may make in a turn."
    )


HEX_MILES = Slot[int]()
"""The scale of a campaign that begins with this system, unless its scenario gives one."""


class Consequence(NamedTuple):
    what: str
    detail: str = ""


ON_NEW_TABLES = Slot[Callable[[Game, World], Iterable[Consequence]]]()
"""Brings a system's records in line with new house rules, or refuses them, even while it is off.

The world that it is given holds only the old tables.
"""
