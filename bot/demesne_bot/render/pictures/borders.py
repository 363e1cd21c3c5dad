"""The edges of domains, and of regions that have more than one hex."""

from collections import Counter
from collections.abc import Iterator

from demesne_bot.render.pictures.canvas import FAINT_INK, INK, Canvas, Point
from demesne_bot.render.pictures.scene import Scene, between
from demesne_rules.realm.land.grid import Side
from demesne_rules.realm.land.hexes import hexes_of

_SMALLEST_WITH_REGIONS = 7


def region_edges(scene: Scene) -> Iterator[tuple[Point, Point]]:
    if scene.radius < _SMALLEST_WITH_REGIONS:
        return
    sizes = Counter(hex_.region for hex_ in scene.hexes.values())
    wide = {region for region, size in sizes.items() if size > 1}
    for place, hex_ in scene.hexes.items():
        for side in (Side.N, Side.NE, Side.SE):
            near = scene.hexes.get(place.beyond(side))
            if near and near.region != hex_.region and wide & {near.region, hex_.region}:
                yield scene.edge(place, side)


def draw_regions(canvas: Canvas, scene: Scene) -> None:
    for start, end in region_edges(scene):
        draw_dashes(canvas, start, end, max(1.1, min(3, scene.radius / 16)))


def draw_dashes(canvas: Canvas, start: Point, end: Point, width: float) -> None:
    for share in (0.1, 0.6):
        canvas.line(
            [between(start, end, share), between(start, end, share + 0.3)], FAINT_INK, width
        )


def draw_domains(canvas: Canvas, scene: Scene) -> None:
    """A band inside each domain's edge, so that two neighbours both show their colours."""
    depth = min(0.8, max(2.8, min(13, scene.radius * 0.2)) / scene.radius)
    outline = []
    for holder, realm in scene.realms.items():
        # The whole view is asked, so that the edge of a close-up is not taken for a border.
        land = {hex_.place for hex_ in hexes_of(scene.view, holder)}
        for place in realm.places:
            if land.issuperset(around := place.around()):
                continue
            foreign = [near not in land for near in around]
            corners, centre = scene.corners(place), scene.centre(place)
            for side in (side for side in range(6) if foreign[side]):
                start, end = corners[side], corners[side - 5]
                # Where the border goes on into the next hex, the band follows their shared edge.
                inner_start = between(
                    start, centre if foreign[side - 1] else corners[side - 1], depth
                )
                inner_end = between(end, centre if foreign[side - 5] else corners[side - 4], depth)
                canvas.polygon([start, end, inner_end, inner_start], realm.colour)
                outline.append([start, end])
    for edge in outline:
        canvas.line(edge, INK, max(0.5, min(2, scene.radius / 28)))
