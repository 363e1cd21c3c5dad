"""The map of a world that a worker cannot read from the database, since it is not saved."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from demesne_bot.render.pictures.atlas import draw_map
from demesne_bot.render.pictures.canvas import Picture
from demesne_rules.campaign.rules import RULES
from demesne_rules.engine.model import Entity
from demesne_rules.engine.world import World
from demesne_rules.maps.merging import LastImport
from demesne_rules.maps.views.marks import marks_on
from demesne_rules.realm.land.hexes import Hex, Region
from demesne_rules.realm.land.marks import Mark

_MANY_HEXES = 10_000
_SKETCH_PIXELS = 1200
"""With so many hexes, only the lie of the land can be checked at any width."""


class UnsavedMap(NamedTuple):
    """Small enough to copy between processes, as a large world's entities are not."""

    lines: dict[str, bytes]
    """The entities by their tag, each as a line of JSON."""
    marks: Sequence[Mark]

    @classmethod
    def of(cls, world: World) -> Self:
        lines = {}
        for tag, kind in RULES.kinds(Entity).items():
            if entities := _drawn(world, kind):
                write = kind.__pydantic_serializer__.to_json
                lines[tag] = b"\n".join([write(each, exclude_defaults=True) for each in entities])
        return cls(lines, marks_on(world))

    def draw(self) -> Picture:
        kinds = RULES.kinds(Entity)
        entities: list[Entity] = []
        for tag, lines in self.lines.items():
            entities += map(kinds[tag].__pydantic_validator__.validate_json, lines.split(b"\n"))
        world = World(entities, RULES)
        pixels = _SKETCH_PIXELS if len(world.all(Hex)) > _MANY_HEXES else None
        return draw_map(world, marks=self.marks, pixels=pixels)


def _drawn(world: World, kind: type[Entity]) -> Sequence[Entity]:
    if kind is Region:
        # Every hex can be a region of its own, which shows only through its marks.
        return [region for region in world.all(Region) if not region.unnamed]
    return () if kind is LastImport else world.all(kind)
