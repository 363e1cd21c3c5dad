"""What a campaign can change. Each default is the rulebook's, or fills a gap in it."""

from pydantic import Field

from demesne_rules.core.model import PublicEntity


class LiegeSettings(PublicEntity, tag="liege.settings"):
    fewest_rebels: int = Field(10, ge=1, le=10_000, description="The smallest size of a revolt.")
    unrest_decay: int = Field(
        0, ge=0, le=10, description="Unrest that a region sheds after a year with no new unrest."
    )
