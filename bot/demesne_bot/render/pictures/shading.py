"""The areas that an overlay picks out. Each has its own pattern as well as its own colour."""

from collections.abc import Sequence

from demesne_bot.render.pictures.canvas import Canvas, Point
from demesne_bot.render.pictures.scene import Scene, between

# A colour, and the stretches of each side that are drawn.
_RINGS = (
    ("#0B3FA8", ((0.0, 1.0),)),
    ("#7A1FA2", ((0.0, 0.25), (0.75, 1.0))),
    ("#C1121F", ((0.15, 0.2), (0.48, 0.52), (0.8, 0.85))),
)
_INSET = 0.2


def draw_ring(canvas: Canvas, shade: int, corners: Sequence[Point], width: float) -> None:
    colour, stretches = _RINGS[shade]
    for ink, breadth in (("#FFFFFF", width * 1.7), (colour, width)):
        for start, end in zip(corners, (*corners[1:], corners[0]), strict=True):
            for stretch in stretches:
                canvas.line([between(start, end, share) for share in stretch], ink, breadth)


def draw_shades(canvas: Canvas, scene: Scene) -> None:
    for place, shade in scene.shaded.items():
        corners = [between(c, scene.centre(place), _INSET) for c in scene.corners(place)]
        draw_ring(canvas, shade, corners, max(1.2, min(6, scene.radius / 13)))
