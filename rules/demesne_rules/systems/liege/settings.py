"""What a campaign can change. Each default is the rulebook's, or fills a gap in it."""

from typing import Literal

from pydantic import Field

from demesne_rules.engine.model import PublicEntity


class LiegeSettings(PublicEntity, tag="liege.settings"):
    local_weather: bool = Field(False, description="Each region rolls its own winter weather.")
    plague_delay: bool = Field(
        True, description="An outbreak spreads a turn later, which leaves time to quarantine it."
    )
    plague_unrest: bool = Field(True, description="Deaths from plague add unrest.")
    fewest_rebels: int = Field(10, ge=1, le=10_000, description="The smallest size of a revolt.")
    unrest_decay: int = Field(
        0, ge=0, le=10, description="Unrest that a region sheds after a year with no new unrest."
    )
    secure_weeks: int = Field(
        12, ge=0, le=480, description="Weeks before a region that changed hands is held securely."
    )
    name_raiders: Literal["seen", "always", "never"] = Field(
        "seen",
        description="When a victim learns who it was: seen (or named by a war), always or never.",
    )
    recruit_abroad: bool = Field(
        False, description="A force may press recruits from land that is not its ruler's."
    )
    npc_suggestions: bool = Field(
        True, description="No longer has any effect: rulers without a player act for themselves."
    )
