"""Text Mapper's maps. An `include` line is never followed."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import NAME_LIMIT, counted
from demesne_rules.maps.formats.cells import read_name
from demesne_rules.maps.formats.intake import check_count
from demesne_rules.maps.formats.paths import Path, with_ways
from demesne_rules.maps.formats.plots import Plot, Survey
from demesne_rules.maps.formats.words import WAYS, meaning_of
from demesne_rules.realm.land.grid import Place, Side, grid_for
from demesne_rules.realm.land.hexes import Terrain

_POINT = re.compile(
    r"(-?\d{1,4})\.(-?\d{1,4})(?:\.(\d{1,4}))?(?!\d)"
    r"|(-?\d\d)(-?\d\d)(\d\d)?(?!\d)"
    r"|(\d)(\d\d)()(?!\d)"
)
_LABEL = re.compile(r"""(\w{1,20}=)?["“„]([^"“”„]*)["”“]""")
_LINE_LIMIT = 20_000
_WORD_LIMIT = 600_000
_WAYS = WAYS | {"canyon": "river"}
_ASTRAY = re.compile(r"[^#<\s]\S{0,8}\d{3} +[^\W\d]")
_OPTION = re.compile(r"(?:^|\r)[ \t]*option[ \t]+([\w-]+)", re.MULTILINE | re.IGNORECASE)
# Colours that are named after a ground, and pictures that only fringe one side of a hex.
_GROUND = re.compile(r"((light|dark)[-_])?(sand|dust|soil)")
_FRINGE = re.compile(r"(?!coast|shore|beach).+[-_]([ns][ew]?|[ew])")
# Of two steps that are as good, Text Mapper takes the earlier of these.
_STEPS = (Side.NW, Side.N, Side.NE, Side.SE, Side.S, Side.SW)


class _Grid(NamedTuple):
    """A map in rows is ours with its axes exchanged."""

    in_rows: bool
    swapped: bool

    def place(self, x: int, y: int) -> Place:
        column, row = (y, x) if self.in_rows else (x, y)
        return grid_for(self.swapped)(column, row)


def has_hex_lines(text: str) -> bool:
    return re.search(r"(?:^|\r)[ \t]*-?\d[-.\d]{2,14}[ \t]+[^\W\d]", text, re.MULTILINE) is not None


def read_textmapper(text: str) -> Survey:
    # A hyphen parts the points of a path, and an empty line costs as much to read as a word.
    if len(re.split(r"[ \t-]+|\r\n|\s", text, maxsplit=_WORD_LIMIT)) > _WORD_LIMIT:
        raise Refusal(f"A Text Mapper file can have at most {_WORD_LIMIT:,} words and hex numbers.")
    options = {option.lower() for option in _OPTION.findall(text)}
    grid = _Grid("horizontal" in options, "swap-even-odd" in options)
    words: dict[Place, list[str]] = defaultdict(list)
    names: dict[Place, str] = {}
    paths: dict[str, list[Path]] = {"road": [], "river": []}
    unknown: dict[str, None] = {}
    skipped: Counter[str] = Counter()
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if line[:8].lower() == "include ":
            skipped["include"] += 1
        if not re.match(r"-?\d", line):
            if _ASTRAY.match(line):
                skipped["astray"] += 1
            continue
        try:
            points, level, types, label = _read_line(line, grid)
        except ValueError as error:
            raise Refusal(f"Nothing was imported. Line {number}: {error}.") from None
        if level:
            skipped["level"] += 1
        elif len(points) == 1:
            words[points[0]] += types
            names[points[0]] = label or names.get(points[0], "")
            check_count(len(words))
        elif way := next((_WAYS[w] for w in re.split("[- ]", " ".join(types)) if w in _WAYS), None):
            paths[way].append(points)
            if label:
                skipped["label"] += 1
        else:
            unknown |= dict.fromkeys(types[:1])
    if not words:
        raise Refusal("That file has no hexes. A Text Mapper line looks like: 0101 forest")

    plots = {}
    for place, types in words.items():
        unknown |= {word: None for word in types if meaning_of(word).unknown}
        meaning = meaning_of(" ".join(types))
        plots[place] = Plot(
            place.id,
            _terrain(types),
            names[place],
            settlement=meaning.settlement or "",
            fort=meaning.fort,
            swapped=grid.swapped,
        )
    laid, off_the_map = with_ways(plots, paths, _stepped)
    numbering = ["Hex numbers here give the row, then the column."] if grid.in_rows else []
    return Survey(
        plots=laid,
        unknown=tuple(unknown),
        notes=(*numbering, *_skipped(skipped), *off_the_map),
        pointy=grid.in_rows or None,
    )


def _skipped(lines: Counter[str]) -> Iterator[str]:
    if count := lines["include"]:
        yield f"Skipped {counted(count, 'include line')}: I open no other file or link."
    if count := lines["level"]:
        yield f"Skipped {counted(count, 'line')} for levels other than 00."
    if count := lines["astray"]:
        yield f"Skipped {counted(count, 'line')} with something before the hex number."
    if count := lines["label"]:
        yield f"Skipped the label of {counted(count, 'path')}: roads and rivers have no names here."


def _terrain(types: list[str]) -> Terrain | None:
    """What is drawn in the hex tells more than its ground, and that more than its fringe."""
    whole = [word for word in types if not _FRINGE.fullmatch(word)]
    drawn = [word for word in whole if not _GROUND.fullmatch(word)]
    meanings = [meaning_of(" ".join(words)) for words in (drawn, whole, types)]
    return next((each.terrain for each in meanings if each.terrain), meanings[-1].background)


def _stepped(start: Place, end: Place) -> Path:
    """Text Mapper steps to the neighbour whose two numbers are nearest to those of the end."""
    path = [start]
    while path[-1] != end:
        path.append(min(map(path[-1].beyond, _STEPS), key=lambda near: dist(near, end)))
    return path


def _read_line(line: str, grid: _Grid) -> tuple[list[Place], int, list[str], str]:
    """Its points, their level, its type words and its label."""
    if len(line) > _LINE_LIMIT:
        raise ValueError(f"it is longer than {_LINE_LIMIT:,} characters")
    start, *others = line.split(maxsplit=1)
    rest = "".join(others)
    points, level, at = [], 0, 0
    while at <= len(start):
        match = _POINT.match(start, at)
        if match is None or start[match.end() : match.end() + 1] not in ("", "-"):
            raise ValueError(f"“{start[:30]}” is not a hex such as 0304, or a path of them")
        column, row, *depth = (int(part) for part in match.groups() if part)
        points.append(grid.place(column, row))
        level, at = max([level, *depth]), match.end() + 1
    labels = [text for key, text in _LABEL.findall(rest) if key.lower() in ("", "name=")]
    bare = _LABEL.sub(" ", rest).partition("#")[0]
    if re.search('["“”]', bare):
        raise ValueError("a quotation mark is never closed")
    types = [word for word in bare.lower().split() if word[0].isalpha() and "=" not in word]
    # After a bar comes the address that the label links to.
    return points, level, types, read_name("".join(labels[:1]).partition("|")[0][:NAME_LIMIT])
