"""What a campaign can change. Each default is the rulebook's, or fills a gap in it."""

from typing import Annotated, Literal

from pydantic import Field

from demesne_rules.engine.model import PublicEntity
from demesne_rules.engine.money import GP, Money
from demesne_rules.engine.words.text import Count, Keyword

Points = Annotated[int, Field(ge=-10, le=10)]
Month = Annotated[int, Field(ge=0, le=12)]


class DominionSettings(PublicEntity, tag="dominion.settings"):
    large_growth: Keyword[Literal["1", "2", "3", "4", "5", "1d5"]] = Field(
        "1", description="Monthly growth in percent above 500 families: 1 to 5, or 1d5."
    )
    most_families: Count = Field(
        0, description="Families at which a region stops growing; 0 for none."
    )
    random_growth: bool = Field(True, description="Regions gain or lose 1d10 families a month.")
    settlers_only: bool = Field(
        True, description="With liege, monthly growth stops above 500 families and has no chance."
    )

    spendable_percent: int = Field(
        50, ge=20, le=100, description="Share of the opening treasury that a month may spend."
    )
    services_expire: bool = Field(True, description="Unspent services are lost at the month's end.")
    dues_in_kind: bool = Field(
        True, description="Dues come from cash and services alike; if off, from services first."
    )
    steward: bool = Field(
        True, description="A steward draws a wage, and lacking one costs confidence."
    )
    steward_wage: Money = Field(120 * GP, description="A steward's monthly wage.")
    war_wages: int = Field(2, ge=1, le=10, description="What war multiplies troops' wages by.")
    tournament_rate: Money = Field(5 * GP, description="The least cost of a tournament, a family.")
    first_church_month: Month = Field(
        3, description="Month of a church holiday, from the new year; 0 for none."
    )
    second_church_month: Month = Field(9, description="Month of the other; 0 for none.")
    kings_month: Month = Field(
        6, description="Month of the King's holiday, if he has not declared it; 0 for none."
    )

    kings_vassals: int = Field(
        3, ge=1, le=20, description="Vassals that a ruler needs to qualify as King."
    )

    events: Keyword[Literal["weighted", "raw", "manual"]] = Field(
        "weighted", description="weighted draws 1d4 a year, raw rolls every chance, manual none."
    )

    unruled_recover: bool = Field(
        True,
        description="Each new year, a domain without a player replaces its ruler if Turbulent.",
    )
    yearly_reset: bool = Field(True, description="Confidence returns to its base each new year.")
    monthly_checks: bool = Field(True, description="Check monthly below 200, or in bands H to K.")
    holiday: Points = Field(5, description="Confidence for a season's first extra holiday.")
    tournament: Points = Field(10, description="Confidence for a tournament.")
    holiday_skipped: Points = Field(-10, description="Confidence for skipping an expected holiday.")
    disaster: Points = Field(-10, description="Confidence for a disaster.")
    bad_event: Points = Field(-5, description="Confidence for any other bad event.")
    good_event: Points = Field(5, description="Confidence for a good event.")
    high_tax: Points = Field(-10, description="Confidence a month for each gp of tax above 1.")
    no_tax: Points = Field(5, description="Confidence a month for taking no tax.")
    tithe_unpaid: Points = Field(-5, description="Confidence a month for an unpaid tithe.")
    no_steward: Points = Field(-5, description="Confidence a month for lacking a needed steward.")
    unrest: Points = Field(-5, description="Confidence for each point of unrest gained.")
    report_ignored: Points = Field(-5, description="Confidence for an ignored report.")
    quest_done: Points = Field(5, description="Confidence for a finished quest.")
