"""What a campaign can change. Each default is the rulebook's, or fills a gap in it."""

from pydantic import Field

from demesne_rules.engine.model import PublicEntity


class EncounterSettings(PublicEntity, tag="encounters.settings"):
    wilderness_checks: int = Field(1, ge=0, le=5, description="Wilderness checks a week.")
    civilized_checks: int = Field(1, ge=0, le=5, description="Civilized checks a week.")
    trade_checks: int = Field(
        2, ge=0, le=5, description="Extra civilized checks a week with a trade route or a port."
    )
    positive_from: int = Field(
        18, ge=1, le=21, description="The least d20 that brings an encounter; 21 for never."
    )
    unruled_domains: bool = Field(True, description="Domains without a player make checks too.")
    highest_cr: int = Field(10, ge=1, le=30, description="The strongest creature in a report.")
    plunder_percent: int = Field(
        10,
        ge=0,
        le=100,
        description="The most of a treasury that an ignored raid takes, in percent.",
    )
    watch_weeks: int = Field(4, ge=1, le=48, description="Weeks for which a watch is kept.")
    arrivals_percent: int = Field(
        0,
        ge=0,
        le=1000,
        description="Caps each group of newcomers at this percent of the people; 0 for no cap.",
    )
    answer_gifts: bool = Field(
        False, description="Ask a ruler before taking free coin or settlers."
    )
    mercenary_months: int = Field(
        3, ge=0, le=120, description="Months of service that a mercenary contract pays for."
    )
    lease_return: int = Field(
        3, ge=1, le=1000, description="Resource access pays at most this many times its price."
    )
    quest_weeks: int = Field(12, ge=1, le=480, description="Weeks allowed for a quest.")
