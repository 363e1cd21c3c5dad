"""What a campaign can change. Each default is the rulebook's, or fills a gap in it."""

from pydantic import Field

from demesne_rules.core.model import PublicEntity


class EncounterSettings(PublicEntity, tag="encounters.settings"):
    positive_from: int = Field(
        18, ge=1, le=21, description="The least d20 that brings an encounter; 21 for never."
    )
    trade_checks: int = Field(
        2, ge=0, le=5, description="Extra civilized checks a week with a trade route."
    )
    highest_cr: int = Field(10, ge=1, le=30, description="The strongest creature in a report.")
    quest_weeks: int = Field(12, ge=1, le=480, description="Weeks allowed for a quest.")
