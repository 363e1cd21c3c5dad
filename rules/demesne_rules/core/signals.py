"""Happenings in one system that another may care about. Systems meet nowhere else."""

from typing import Literal, NamedTuple

from demesne_rules.core.audience import DomainId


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
