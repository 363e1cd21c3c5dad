"""What a campaign can change. Each default is the rulebook's, or fills a gap in it."""

from typing import Literal

from pydantic import Field

from demesne_rules.engine.model import PublicEntity
from demesne_rules.engine.words.text import Keyword
from demesne_rules.systems.mandate.tables import Span


class MandateSettings(PublicEntity, tag="mandate.settings"):
    round: Keyword[Span] = Field("season", description="A round is a season, year or decade.")
    brisk: bool = Field(False, description="A round of any length closes at each new season.")
    five_seasons: bool = Field(
        False, description="With no other system on, five seasons make a Mandate year."
    )
    actions: int = Field(3, ge=1, le=9, description="Actions in a nation's turn.")
    events: int = Field(1, ge=0, le=9, description="Events in a nation's turn.")
    event_source: Keyword[Literal["rivals", "random", "dm"]] = Field(
        "rivals", description="Who picks Events: rivals (or else the dice), random, or dm alone."
    )
    cooldowns: bool = Field(True, description="An action succeeds once in the span of its speed.")
    difficulty: int = Field(
        0, ge=-5, le=5, description="Added to the difficulty of actions and Events."
    )
    ability_cap: bool = Field(True, description="No Ability is built or bought above Magnitude.")
    channel_limit: int = Field(1, ge=0, le=5, description="Limit for channelling a Virtue.")
    botch_limit: int = Field(0, ge=0, le=5, description="Limit for botching an action.")
    harsh_break: bool = Field(
        True, description="In a Break turn, Events come first and cannot be refused."
    )
    harsh_events: bool = Field(
        False, description="Events get the Internal modifier, and strike far more often."
    )
    easy_agreement: bool = Field(
        True, description="A Diplomatic action that its target has agreed to has difficulty 1."
    )
    treaty_consent: bool = Field(False, description="A new treaty needs a player's consent.")
    pressure_once: bool = Field(False, description="Each client can be pressured once a turn.")
    sail_wastes: bool = Field(False, description="Deserts and ice are crossed by Sail, not Ride.")
    legitimacy_roll: bool = Field(
        True, description="Sorcerers roll for legitimacy each round; if off, the DM grants it."
    )
    legitimacy_willpower: bool = Field(
        False, description="Legitimacy is rolled against Willpower as well as Magnitude."
    )
