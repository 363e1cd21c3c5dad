"""What a campaign can change. Each default is the rulebook's, or fills a gap in it."""

from pydantic import Field

from demesne_rules.core.model import PublicEntity


class DominionSettings(PublicEntity, tag="dominion.settings"):
    large_growth: int = Field(
        1, ge=1, le=5, description="Monthly growth in percent of a region above 500 families."
    )
    random_growth: bool = Field(True, description="Regions gain or lose 1d10 families a month.")
    spendable_percent: int = Field(
        50, ge=20, le=100, description="Share of the opening treasury that a month may spend."
    )
    yearly_reset: bool = Field(True, description="Confidence returns to its base each new year.")
    holiday: int = Field(5, ge=0, le=10, description="Confidence for a season's first holiday.")
    unrest: int = Field(-5, ge=-10, le=0, description="Confidence for each point of unrest gained.")
    report_ignored: int = Field(-5, ge=-10, le=0, description="Confidence for an ignored report.")
    quest_done: int = Field(5, ge=0, le=10, description="Confidence for a finished quest.")
