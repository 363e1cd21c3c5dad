"""The shape of the deck of dilemmas."""

from enum import StrEnum
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from demesne_rules.engine.model import Frozen
from demesne_rules.engine.tables.entries import (
    Heading,
    InSix,
    Label,
    OpenRows,
    Percent,
    Wording,
    blanks,
)
from demesne_rules.engine.tables.shapes import Keyed, Tables
from demesne_rules.engine.words.text import folded
from demesne_rules.realm.land.hexes import ResourceKind

Points = Annotated[int, Field(ge=-10, le=10)]
Part = Annotated[int, Field(ge=-100, le=100)]
"""In a hundred."""
Gold = Annotated[int, Field(ge=-1000, le=1000)]

_NAMES = blanks("region", "Region", "other", "third")
Story = Annotated[Wording, _NAMES]


class Party(StrEnum):
    """Which neighbour a card is about, if any."""

    NOBODY = "nobody"
    ANY = "any"
    FRIEND = "friend"
    FOE = "foe"
    AT_WAR = "at war"
    """Its enemy is the third party."""


class Ground(StrEnum):
    """Which region a card is about."""

    HOME = "home"
    BORDER = "border"
    """The ruler's own that is nearest the neighbour."""
    THEIRS = "theirs"
    """The neighbour's that touches the ruler's land."""


class Terms(Frozen):
    """What a way out does. Each figure is the ruler's own gain, or below 0 their loss."""

    result: Story | None = None
    coin: Gold = 0
    """For each family of the domain."""
    local_coin: Gold = 0
    """For each family of the region."""
    people: Part = 0
    """Of the domain's."""
    troops: Percent = 0
    """For each hundred families."""
    at_their_cost: bool = False
    """The neighbour loses what is gained, and is paid the price."""
    confidence: Points = 0
    unrest: Points = 0
    resource: ResourceKind | None = None
    land: bool = False
    """The region passes between the ruler and the neighbour."""
    regard: Points = 0
    third_regard: Points = 0


class Way(Keyed, Terms):
    name: Annotated[Heading, _NAMES]
    in_six: InSix = 0
    won: Terms | None = None
    lost: Terms | None = None

    @property
    def outcomes(self) -> list[Terms]:
        return [each for each in (self, self.won, self.lost) if each]

    @model_validator(mode="after")
    def _can_be_taken(self) -> Self:
        sequels = [each for each in (self.won, self.lost) if each]
        if sequels and not self.in_six:
            raise ValueError("a gamble needs in_six, its chance of being won")
        if self.in_six and not sequels:
            raise ValueError("in_six makes it a gamble, so it needs won or lost")
        if self.land and any(each.land for each in sequels):
            raise ValueError("its land passes already, so won and lost cannot pass it again")
        return self


class Card(Keyed):
    name: Label
    title: Annotated[Heading, _NAMES]
    story: Story
    party: Party = Party.NOBODY
    ground: Ground = Ground.HOME
    work: Annotated[Label, AfterValidator(folded)] | None = None
    """What must have been built in the region."""
    ways: tuple[Way, ...] = Field(min_length=2, max_length=5)
    """Silence takes the last."""

    @property
    def outcomes(self) -> list[Terms]:
        return [terms for way in self.ways for terms in way.outcomes]

    @property
    def _wordings(self) -> str:
        results = (terms.result or "" for terms in self.outcomes)
        return " ".join((self.title, self.story, *(way.name for way in self.ways), *results))

    @property
    def has_third(self) -> bool:
        return "{third}" in self._wordings or any(each.third_regard for each in self.outcomes)

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if len({folded(way.name) for way in self.ways}) < len(self.ways):
            raise ValueError("two of its ways have the same name")
        shared = any(each.regard or each.land or each.at_their_cost for each in self.outcomes)
        abroad = shared or self.has_third or self.ground is not Ground.HOME
        if self.party is Party.NOBODY and (abroad or "{other}" in self._wordings):
            raise ValueError("it concerns a neighbour, so it needs a party")
        gains_land = all(each.land for each in self.outcomes if each.unrest or each.resource)
        if self.ground is Ground.THEIRS and not gains_land:
            raise ValueError(
                "only a way that takes their region can change its unrest or resources"
            )
        return self


class DilemmaTables(Tables):
    section = "dilemmas"

    in_six: InSix
    reprisals_in_six: InSix
    least_size_percent: Percent
    paid_months: Annotated[int, Field(ge=0, le=120)]
    most_resources: Annotated[int, Field(ge=0, le=20)]
    fewest_regions: Annotated[int, Field(ge=1, le=1000)]
    cards: OpenRows[Card]
