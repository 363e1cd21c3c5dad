"""What other tools and other DMs call terrain, settlements and forts."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import NamedTuple, TypeVar

from demesne_rules.engine.words.text import folded
from demesne_rules.realm.land.hexes import FortKind, Settlement, Terrain

# Where a description fits several, the first wins: forested hills are hills.
_TERRAIN = {
    Terrain.MOUNTAINS: "mountain mountainous mtn peak volcano volcanic alpine",
    Terrain.HILLS: "hill hilly foothill highland upland downs badland broken mesa canyon",
    Terrain.SWAMP: "swamp swampy marsh marshland bog fen wetland mire moor mud mangrove",
    Terrain.JUNGLE: "jungle rainforest",
    Terrain.FOREST: "forest forested wood woods wooded woodland tree fir pine taiga evergreen",
    Terrain.COAST: "coast coastal coastline beach shore island isle",
    Terrain.WATER: "water sea ocean lake reef shoal kelp bay",
    Terrain.DESERT: "desert sand sandy dune waste wasteland barren cactus oasis dust",
    Terrain.TUNDRA: "tundra snow snowfield ice icy glacier arctic",
    Terrain.PLAINS: "plain grass grassy grassland farm farmland field meadow clear open steppe "
    "prairie savanna savannah bush brush brushland scrub scrubland shrub shrubland heath "
    "grazing pasture cultivated soil lowland valley",
}
_SETTLEMENTS = {
    Settlement.METROPOLIS: "metropolis",
    Settlement.CITY: "city cities",
    Settlement.TOWN: "town",
    Settlement.VILLAGE: "village",
    Settlement.HAMLET: "hamlet thorp thorpe",
}
# These give the size only where no other word does: a capital village is a village.
_ROLES = {Settlement.CITY: "capital", Settlement.TOWN: "port"}
_FORTS = {
    FortKind.MAJOR_CASTLE: "citadel",
    FortKind.MINOR_CASTLE: "castle",
    FortKind.STRONGHOLD: "stronghold keep fortress",
    FortKind.STONE_TOWER: "tower watchtower",
    FortKind.MANORHOUSE: "manor manorhouse",
    FortKind.WOODEN_FORT: "fort hillfort stockade palisade outpost",
}
_RUINED = "ruin ruined abandoned"
WAYS = {
    **dict.fromkeys(("road", "roads", "trail", "path", "track", "highway"), "road"),
    **dict.fromkeys(("river", "rivers", "stream", "creek", "canal"), "river"),
}
# Text Mapper's backgrounds. One gives the terrain of a hex that has no other word for it.
_COLOURS = {
    Terrain.WATER: "blue",
    Terrain.PLAINS: "green grey gray white black brown yellow red orange purple rock empty blank",
}
_ORNAMENT = (
    "light dark large small big heavy dense deep shallow high low flat land classic cliff mixed "
    "deciduous snowcapped dormant extinct rocky cold dead settlement and with of "
    "military major minor stone wooden market walled n ne e se s sw w nw"
)

_TABLES = (_TERRAIN, _SETTLEMENTS, _ROLES, _FORTS, _COLOURS)
_KNOWN = " ".join([*(names for table in _TABLES for names in table.values()), _ORNAMENT])

K = TypeVar("K")


class Meaning(NamedTuple):
    terrain: Terrain | None
    settlement: Settlement | None
    fort: FortKind | None
    background: Terrain | None
    ruined: bool
    unknown: tuple[str, ...]
    """Its words that mean none of these."""


@lru_cache(maxsize=4096)
def meaning_of(phrase: str) -> Meaning:
    """Of a description such as `fir-forest`, `Classic/Hills Grassland` or `Large Town`."""
    words = {form for word in words_in(phrase) for form in _forms(word)}
    background, fort, ruined = (
        _first(_COLOURS, words),
        _first(_FORTS, words),
        _among(words, _RUINED),
    )
    if background is Terrain.WATER and "green" in words:
        background = Terrain.SWAMP
    if fort is FortKind.MINOR_CASTLE and _among(words, "major large big"):
        fort = FortKind.MAJOR_CASTLE
    return Meaning(
        terrain=_first(_TERRAIN, words),
        settlement=_first(_SETTLEMENTS, words) or _first(_ROLES, words),
        fort=None if ruined else fort,
        background=background,
        ruined=ruined,
        unknown=tuple(word for word in words_in(phrase) if not _among(_forms(word), _KNOWN)),
    )


def words_in(phrase: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", folded(phrase))


def _forms(word: str) -> tuple[str, ...]:
    return word, word.removesuffix("s"), word.removesuffix("es")


def _first(table: Mapping[K, str], words: set[str]) -> K | None:
    return next((kind for kind, names in table.items() if _among(words, names)), None)


def _among(words: Iterable[str], names: str) -> bool:
    return not _as_set(names).isdisjoint(words)


@cache
def _as_set(names: str) -> frozenset[str]:
    return frozenset(names.split())
