"""Happenings in one system that another may care about. Systems meet nowhere else."""

from typing import Literal, NamedTuple

from demesne_rules.engine.audience import DomainId
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Region


class DomainsFounded(NamedTuple):
    """`in_play` is false for a scenario's domains, which have only what their file gives them."""

    domains: tuple[DomainId, ...]
    in_play: bool


class UnrestRose(NamedTuple):
    domain: DomainId
    points: int
    region: str


class DeedDone(NamedTuple):
    """Something a ruler did, or failed to do, that the people will hear of."""

    domain: DomainId
    deed: Literal["report_ignored", "quest_done"]


class LandChanged(NamedTuple):
    gainer: DomainId | None
    losers: tuple[DomainId, ...]
    hexes: tuple[HexId, ...]
    conquest: bool


class DisasterStruck(NamedTuple):
    domain: DomainId
    name: str


class RevoltBroke(NamedTuple):
    """One that breaks out within fall's reckoning sends none: the year-end check follows it."""

    domain: DomainId
    of_the_fall: bool = False
    """It was rolled in that reckoning, and has waited for the DM."""


class EnemyEntered(NamedTuple):
    """A force that is no friend's has come into the domain's land."""

    domain: DomainId
    at_war: bool


class FortThreatened(NamedTuple):
    """Something from the wild has come to a hex that a fort guards."""

    domain: DomainId
    hex: HexId


class Built(NamedTuple):
    """A project of this kind has been finished."""

    domain: DomainId
    kind: str


class Hosted(NamedTuple):
    """The ruler has held one of their own accord."""

    domain: DomainId
    occasion: Literal["tournament", "festival"]


class FirstShrine(NamedTuple):
    """A region has gained a work that raises confidence, and had none."""

    domain: DomainId
    hex: HexId


class RegionRenamed(NamedTuple):
    old: Region
    new: Region


class SeatMoved(NamedTuple):
    """A region has a new seat, which may have another holder than the old one."""

    seat: HexId


class Acceded(NamedTuple):
    """A player has taken over a domain that had none."""

    domain: DomainId


class PeaceMade(NamedTuple):
    one: DomainId
    other: DomainId


class MarriageBroken(NamedTuple):
    breaker: DomainId


class LandSettled(NamedTuple):
    region: Region


class Stirred(NamedTuple):
    """Something has been done to a region that its people resent."""

    region: Region
    unrest: int
    why: str


class Subjugated(NamedTuple):
    """A conquered domain has been made a vassal."""

    vassal: DomainId
    liege: DomainId


class DomainEnded(NamedTuple):
    """It has no land, coin, troops or ties left. A system lets go of whatever else it had."""

    domain: DomainId
