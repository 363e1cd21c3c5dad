"""What other tools and other DMs call terrain and settlements."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from demesne_rules.engine.words.text import folded
from demesne_rules.realm.land.hexes import Settlement, Terrain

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
    Settlement.CITY: "city cities capital",
    Settlement.TOWN: "town port",
    Settlement.VILLAGE: "village",
    Settlement.HAMLET: "hamlet thorp thorpe",
}
# Text Mapper's backgrounds. One gives the terrain of a hex that has no other word for it.
_COLOURS = {
    Terrain.WATER: "blue",
    Terrain.PLAINS: "green grey gray white black brown yellow red orange purple rock empty blank",
}
_ORNAMENT = (
    "light dark large small big heavy dense deep shallow high low flat land classic cliff mixed "
    "deciduous snowcapped dormant extinct rocky cold dead settlement and with of"
)

_KNOWN = {
    word
    for words in (*_TERRAIN.values(), *_SETTLEMENTS.values(), *_COLOURS.values(), _ORNAMENT)
    for word in words.split()
}


class Meaning(NamedTuple):
    terrain: Terrain | None
    settlement: Settlement | None
    background: Terrain | None
    understood: bool
    """Whether it holds anything but unknown words."""


@lru_cache(maxsize=4096)
def meaning_of(phrase: str) -> Meaning:
    """Of a description such as `fir-forest`, `Classic/Hills Grassland` or `Large Town`."""
    words = {
        form
        for word in re.findall(r"[^\W\d_]+", folded(phrase))
        for form in (word, word.removesuffix("s"), word.removesuffix("es"))
    }
    terrain = next((kind for kind, names in _TERRAIN.items() if _among(words, names)), None)
    settlement = next((kind for kind, names in _SETTLEMENTS.items() if _among(words, names)), None)
    background = next((kind for kind, names in _COLOURS.items() if _among(words, names)), None)
    if background is Terrain.WATER and "green" in words:
        background = Terrain.SWAMP
    ornament = all(word in _KNOWN for word in re.findall(r"[^\W\d_]+", folded(phrase)))
    return Meaning(terrain, settlement, background, bool(terrain or settlement or ornament))


def _among(words: Iterable[str], names: str) -> bool:
    return not _as_set(names).isdisjoint(words)


@cache
def _as_set(names: str) -> frozenset[str]:
    return frozenset(names.split())
