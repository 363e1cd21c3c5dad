"""Text Mapper's maps. An `include` line is never followed."""

import re
from collections import defaultdict

from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import NAME_LIMIT, counted
from demesne_rules.maps.formats.cells import read_name
from demesne_rules.maps.formats.intake import check_count
from demesne_rules.maps.formats.plots import Plot, Survey, traced
from demesne_rules.maps.formats.words import meaning_of
from demesne_rules.realm.land.grid import Place

_POINT = re.compile(
    r"(-?\d{1,4})\.(-?\d{1,4})(?:\.(\d{1,4}))?(?!\d)"
    r"|(-?\d\d)(-?\d\d)(\d\d)?(?!\d)"
    r"|(\d)(\d\d)()(?!\d)"
)
_LABEL = re.compile(r"""(\w{1,20}=)?["“„]([^"“”„]*)["”“]""")
_LINE_LIMIT = 20_000
_WORD_LIMIT = 600_000
_WAYS = {
    **dict.fromkeys(("road", "trail", "path", "track", "highway"), "road"),
    **dict.fromkeys(("river", "stream", "creek", "canal", "canyon"), "river"),
}


def has_hex_lines(text: str) -> bool:
    return re.search(r"(?:^|\r)[ \t]*-?\d[-.\d]{2,14}[ \t]+[^\W\d]", text, re.MULTILINE) is not None


def read_textmapper(text: str) -> Survey:
    # A hyphen parts the points of a path, and an empty line costs as much to read as a word.
    if len(re.split(r"[ \t-]+|\r\n|\s", text, maxsplit=_WORD_LIMIT)) > _WORD_LIMIT:
        raise Refusal(f"A Text Mapper file can have at most {_WORD_LIMIT:,} words and hex numbers.")
    words: dict[Place, list[str]] = defaultdict(list)
    names: dict[Place, str] = {}
    paths: dict[str, list[list[Place]]] = {"road": [], "river": []}
    unknown: dict[str, None] = {}
    includes = other_levels = 0
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        includes += line[:8].lower() == "include "
        if not re.match(r"-?\d", line):
            continue
        try:
            points, level, types, label = _read_line(line)
        except ValueError as error:
            raise Refusal(f"Nothing was imported. Line {number}: {error}.") from None
        if level:
            other_levels += 1
        elif len(points) == 1:
            words[points[0]] += types
            names[points[0]] = label or names.get(points[0], "")
            check_count(len(words))
        elif way := next((_WAYS[w] for w in re.split("[- ]", " ".join(types)) if w in _WAYS), None):
            paths[way].append(points)
        else:
            unknown |= dict.fromkeys(types[:1])
    if not words:
        raise Refusal("That file has no hexes. A Text Mapper line looks like: 0101 forest")

    roads, rivers = (traced(paths[way], words.__contains__) for way in ("road", "river"))
    plots = []
    for place, types in words.items():
        unknown |= {word: None for word in types if not meaning_of(word).understood}
        meaning = meaning_of(" ".join(types))
        plots.append(
            Plot(
                place.id,
                meaning.terrain or meaning.background,
                names[place],
                settlement=meaning.settlement or "",
                road=roads.get(place, False),
                river=rivers.get(place, False),
            )
        )
    notes = []
    if includes:
        notes.append(f"Skipped {counted(includes, 'include line')}: I open no other file or link.")
    if other_levels:
        notes.append(f"Skipped {counted(other_levels, 'line')} for levels other than 00.")
    return Survey(plots=tuple(plots), unknown=tuple(unknown), notes=tuple(notes))


def _read_line(line: str) -> tuple[list[Place], int, list[str], str]:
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
        points.append(Place(column, row))
        level, at = max([level, *depth]), match.end() + 1
    labels = [text for key, text in _LABEL.findall(rest) if key.lower() in ("", "name=")]
    bare = _LABEL.sub(" ", rest).partition("#")[0]
    if re.search('["“”]', bare):
        raise ValueError("a quotation mark is never closed")
    types = [word for word in bare.lower().split() if word[0].isalpha() and "=" not in word]
    # After a bar comes the address that the label links to.
    return points, level, types, read_name("".join(labels[:1]).partition("|")[0][:NAME_LIMIT])
