"""Which font letters a name: FiraGO, which comes with the bot, or else one of the system's."""

import io
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

import pymupdf_fonts
from fontTools.ttLib import TTFont
from fontTools.unicodedata import script, script_name
from PIL import ImageFont

from demesne_rules.engine.words.text import listed

_REGULAR, _BOLD = "figo", "figbo"
_EAST_ASIAN = (
    "NotoSansCJK-Regular.ttc",
    "NotoSansCJK-VF.ttc",
    # These come with macOS and Windows.
    "Arial Unicode.ttf",
    "msyh.ttc",
    "malgun.ttf",
)
_NAMES_SHOWN = 3


def font_for(text: str, pixels: int, *, bold: bool) -> ImageFont.FreeTypeFont:
    face = _best_face(text)
    return _font(_BOLD if bold and face == _REGULAR else face, pixels)


def can_draw(text: str) -> bool:
    return text.isascii() or not _missing(text, _best_face(text))


def advice(undrawn: Sequence[str]) -> str:
    """What to tell someone whose picture has boxes in place of these words."""
    names = [f"“{text}”" for text in undrawn[:_NAMES_SHOWN]]
    if len(undrawn) > _NAMES_SHOWN:
        names.append("others")
    return (
        f"No installed font has all the letters of {listed(names)}. Whoever runs Demesne can "
        "install the Noto fonts and restart it. On Debian or Ubuntu: "
        "apt-get install fonts-noto-cjk fonts-noto-core"
    )


def _best_face(text: str) -> str:
    if text.isascii() or not (lacking := _missing(text, _REGULAR)):
        return _REGULAR
    return min((_REGULAR, *_system_faces(lacking)), key=lambda face: len(_missing(text, face)))


def _system_faces(letters: str) -> Iterator[str]:
    for name in sorted({script_name(script(letter)) for letter in letters}):
        yield f"NotoSans{name.replace(' ', '')}-Regular.ttf"
    yield from _EAST_ASIAN


def _missing(text: str, face: str) -> str:
    return "".join(letter for letter in text if ord(letter) not in _letters(face))


@cache
def _letters(face: str) -> frozenset[int]:
    """Empty for a font that is not installed."""
    try:
        # Given a file's bare name, Pillow looks through the system's font folders.
        file = _fira(face) if face == _REGULAR else ImageFont.truetype(face).path
    except OSError:
        return frozenset()
    with TTFont(file, fontNumber=0, lazy=True) as font:
        return frozenset(font.getBestCmap())


def _fira(face: str) -> io.BytesIO:
    return io.BytesIO(_unpacked(face))


@cache
def _unpacked(face: str) -> bytes:
    return bytes(pymupdf_fonts.myfont(face))


@lru_cache(maxsize=32)
def _font(face: str, pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_fira(face) if face in (_REGULAR, _BOLD) else face, pixels)
