"""The settings that belong to no one system."""

from pydantic import Field

from demesne_rules.engine.model import PublicEntity
from demesne_rules.engine.money import GP, Money
from demesne_rules.engine.words.text import Count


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
