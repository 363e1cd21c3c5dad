"""What a scenario can say of a domain's forts."""

from collections.abc import Sequence
from typing import Self

from pydantic import Field

from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Count, Name
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.entries import Entry, no_repeats
from demesne_rules.realm.land.grid import HexLabel
from demesne_rules.realm.land.hexes import FortLabel, hexes_of
from demesne_rules.realm.subjects import Subject
from demesne_rules.systems.holdings.founding import man_fort, place_fort

MILES_ACROSS_A_HEX = 6


class FortEntry(Entry):
    kind: FortLabel
    hex: HexLabel
    garrison: Count | None = None
    """By default the least that the fort needs."""
    mounted: bool = False
    name: Name | None = None


class FortsEntry(Entry):
    forts: tuple[FortEntry, ...] = Field((), fail_fast=True)

    @classmethod
    def check_together(cls, entries: Sequence[Self]) -> None:
        no_repeats((fort.hex for entry in entries for fort in entry.forts), "fort in hex")


def fortify(game: Game, domain: Domain, entry: FortsEntry) -> None:
    """The forts that its entry lists, and those that the map gave it, with their garrisons."""
    land = {hex_.id: hex_ for hex_ in hexes_of(game, domain.id)}
    mapped = {key: FortEntry(kind=hex_.fort, hex=key) for key, hex_ in land.items() if hex_.fort}
    for fort in (mapped | {fort.hex: fort for fort in entry.forts}).values():
        if fort.hex not in land:
            raise Refusal(f"{domain.name} has a fort in hex {fort.hex}, which it does not hold.")
        place_fort(game, land[fort.hex], fort.kind, fort.name)
        if game.has_rules_for(Subject.FORTS):
            man_fort(game, fort.hex, fort.garrison, mounted=fort.mounted)
