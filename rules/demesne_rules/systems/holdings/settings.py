"""What a campaign can change. Each default is the rulebook's, or fills a gap in it."""

from typing import Annotated

from pydantic import Field

from demesne_rules.engine.model import PublicEntity
from demesne_rules.engine.money import GP, Money
from demesne_rules.engine.world import World
from demesne_rules.realm.land.hexes import FortKind, FortLabel


class HoldingsSettings(PublicEntity, tag="holdings.settings"):
    span_weeks: int = Field(1, ge=1, le=48, description="Weeks in a Span.")
    coin: Annotated[Money, Field(ge=1, le=1000 * GP)] = Field(
        GP, description="What 1d of the rulebook is worth."
    )
    squad: int = Field(10, ge=1, le=10_000, description="Troops in a Squad.")
    regiment: int = Field(50, ge=1, le=10_000, description="Troops in a Regiment.")
    company: int = Field(250, ge=1, le=10_000, description="Troops in a Company.")
    first_fort: FortLabel = Field(
        FortKind.WOODEN_FORT, description="The fort of a domain founded in play."
    )
    laborer_fee: int = Field(30, ge=0, le=10_000, description="d paid once to an outside laborer.")
    steady_spans: int = Field(
        0, ge=0, le=48, description="Projects tick every so many Spans; 0 for on each Locality."
    )
    crisis_spans: int = Field(
        0, ge=0, le=480, description="A crisis blows over after so many Spans; 0 for never."
    )
    lapse_spans: int = Field(4, ge=1, le=480, description="Spans before undefended land is lost.")
    old_rights: bool = Field(
        True, description="Land that a domain had before it had a fort needs no defending."
    )
    levy_percent: int = Field(
        10, ge=0, le=100, description="The share of people who can be levied."
    )
    unruled_domains: bool = Field(True, description="Forts of domains without a player roll too.")


def in_copper(world: World, d: int) -> int:
    return d * world.one(HoldingsSettings).coin
