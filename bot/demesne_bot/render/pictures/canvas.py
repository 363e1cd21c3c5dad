"""A sheet to draw on, in units of a thousandth of its width.

A phone shrinks every picture to its own width, so a size in these units is as legible on a map
of 3 hexes as on one of 10,000.
"""

import io
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageColor, ImageDraw

from demesne_bot.render.pictures.fonts import advice, can_draw, font_for

Point = tuple[float, float]

WIDTH = 1000
MARGIN = 24
PAPER = "#F7F1E1"
INK = "#2B2622"
FAINT_INK = "#6B6157"

# Pillow draws shapes with hard edges, so they are drawn large and then shrunk.
_OVERSAMPLING = 2
_ALT_LIMIT = 1024


class Picture(NamedTuple):
    png: bytes
    alt: str
    warning: str = ""
    """Plain text saying what to install, if any of its words could not be lettered."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> "Box":
        x, y = centre
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    def meets(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def holds(self, other: "Box") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom


class Style(NamedTuple):
    size: float
    colour: str = INK
    bold: bool = False
    halo: str | None = None


class Canvas:
    def __init__(self, height: float, pixels: int) -> None:
        """`pixels` is the width of the finished picture."""
        self._scale = pixels * _OVERSAMPLING / WIDTH
        size = (pixels * _OVERSAMPLING, round(height * self._scale))
        self._image = Image.new("RGB", size, PAPER)
        self._draw = ImageDraw.Draw(self._image)
        self._undrawn: list[str] = []

    def pixels(self, length: float) -> float:
        """In the finished picture."""
        return length * self._scale / _OVERSAMPLING

    def _at(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._scale, y * self._scale) for x, y in points]

    def polygon(self, points: Sequence[Point], fill: str, edge: str = "", width: float = 0) -> None:
        is_hairline = self._is_hairline(width)
        self._draw.polygon(self._at(points), fill, edge if edge and is_hairline else None)
        if edge and not is_hairline:
            self.line([*points, points[0]], edge, width)

    def tile(
        self, outline: Sequence[Point], tiles: Iterable[tuple[Point, tuple[str, str]]], width: float
    ) -> None:
        """One shape many times over: each has a centre, a fill and an edge."""
        scale, is_hairline = self._scale, self._is_hairline(width)
        for (x, y), (fill, edge) in tiles:
            if is_hairline:
                corners = [((x + a) * scale, (y + b) * scale) for a, b in outline]
                self._draw.polygon(corners, fill, None if edge == fill else edge)
            else:
                self.polygon([(x + a, y + b) for a, b in outline], fill, edge, width)

    def _is_hairline(self, width: float) -> bool:
        return round(width * self._scale) <= 1

    def line(self, points: Sequence[Point], colour: str, width: float) -> None:
        pixels = max(1, round(width * self._scale))
        self._draw.line(self._at(points), colour, pixels)
        if pixels > 3:
            for point in points:
                self.dot(point, (pixels - 1) / self._scale / 2, colour)

    def dot(self, centre: Point, radius: float, colour: str) -> None:
        self._draw.circle(self._at([centre])[0], radius * self._scale, colour)

    def text(self, at: Point, text: str, style: Style, anchor: str = "mm") -> None:
        text = _printable(text)
        if not can_draw(text) and text not in self._undrawn:
            self._undrawn.append(text)
        self._draw.text(
            self._at([at])[0],
            text,
            style.colour,
            font_for(text, max(1, round(style.size * self._scale)), bold=style.bold),
            anchor,
            stroke_width=round(style.size * self._scale / 8) if style.halo else 0,
            stroke_fill=style.halo,
        )

    def finish(self, alt: str) -> Picture:
        file = io.BytesIO()
        self._image.reduce(_OVERSAMPLING).save(file, "PNG", compress_level=3)
        return Picture(
            file.getvalue(),
            alt if len(alt) <= _ALT_LIMIT else f"{alt[: _ALT_LIMIT - 1]}…",
            advice(self._undrawn) if self._undrawn else "",
        )


def draw_heading(canvas: Canvas, title: str, caption: str) -> None:
    style = Style(42, bold=True)
    canvas.text((MARGIN, 38), fitted(title, style, WIDTH - 2 * MARGIN), style, "lm")
    canvas.text((MARGIN, 78), caption, Style(25, FAINT_INK), "lm")


@cache
def blend(base: str, tint: str, share: float) -> str:
    pairs = zip(ImageColor.getrgb(base), ImageColor.getrgb(tint), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02X}" for a, b in pairs)


def width_of(text: str, style: Style) -> float:
    return _ems(text, style.bold) * style.size / 100


@lru_cache(maxsize=1024)
def _ems(text: str, bold: bool) -> float:
    """In hundredths."""
    text = _printable(text)
    return font_for(text, 100, bold=bold).getlength(text)


def fitted(text: str, style: Style, room: float) -> str:
    """Cut short, with an ellipsis, if it is wider than the room."""
    if width_of(text, style) <= room:
        return text
    while text and width_of(f"{text}…", style) > room:
        text = text[:-1]
    return f"{text.rstrip()}…"


def _printable(text: str) -> str:
    """Without emoji, which the fonts lack."""
    kept = (c for c in text if unicodedata.category(c) != "So" and c not in "\ufe0f\u200d")
    return text if text.isascii() else "".join(kept).strip()
