"""Rows written for people: what fits the map is read, and the rest joins the hex's notes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from demesne_rules.engine.words.text import some
from demesne_rules.maps.formats.cells import (
    NOTES_LIMIT,
    BadCell,
    is_blank,
    read_cell,
    read_cells,
    read_hex,
    read_notes,
    resource_items,
    says_no,
    says_yes,
)
from demesne_rules.maps.formats.plots import Plot, Way, clockwise, pooled
from demesne_rules.maps.formats.words import WAYS, meaning_of, words_in
from demesne_rules.realm.land.grid import SIDES, HexId, read_place
from demesne_rules.realm.land.hexes import FortKind, Settlement

_SIZE = r"(?:\w+ )?(?:hamlet|thorpe?|village|town|city|metropolis)"
_SIZE_AND_NAME = re.compile(
    rf"{_SIZE}(?: of |\s*[:,(]\s*| [-–—] )(.+?)\)?|(.+?)(?:\s*[:,(]\s*| [-–—] ){_SIZE}\)?",
    re.IGNORECASE,
)
_ROUGHLY = re.compile(
    r"^(~|≈|c\.|ca\.|about|approx\.?|around)\s*|\s*(\+|people|souls|inhabitants)$", re.IGNORECASE
)
_PARTICLES = {"of", "the", "on", "upon", "in", "by", "under", "and", "de", "la", "le", "am", "von"}
_PHRASE_LIMIT = 100
_RANKS: dict[str, Sequence[str]] = {"settlement": ("", *Settlement), "fort": ("", *FortKind)}
_MOST_READINGS = 4096

_Remark = tuple[str, str]
"""What happened, and to which words."""


class _Reading:
    """What one row says."""

    def __init__(self, hex_: HexId, cells: Mapping[str, str]) -> None:
        self._hex = hex_
        self.notes: list[str] = []
        self.remarks: list[_Remark] = []
        self.values = read_cells(self._understood({"hex": hex_, **cells}))[1:]
        """Those of its plot, after the hex."""

    def _set_aside(self, column: str, text: str) -> None:
        note, remark = _aside(column, text)
        self.notes.append(note)
        self.remarks.append(remark)

    def _fits(self, column: str, text: str) -> bool:
        try:
            read_cell(column, text, read_place(self._hex))
        except BadCell:
            return False
        return True

    def _understood(self, cells: dict[str, str]) -> dict[str, str]:
        """The cells as a strict reader takes them. One that could mean two things is left to it."""
        for column in ("name", "type", "people", "families", "hamlets", "road", "river", "fort"):
            text = cells.get(column, "")
            if text and not self._fits(column, text):
                cells[column] = _plainly(column, text)
                if cells[column] != text:
                    self._set_aside(column, text)
        if (text := cells.get("resources", "")) and not self._fits("resources", text):
            known = [item for item in resource_items(text) if self._fits("resources", item)]
            cells["resources"] = ", ".join(known)
            self._set_aside("resources", text)
        if not says_no(cells.get("settlement", "")):
            self._read_settlement(cells)
        if not is_blank(text := cells.pop("terrain", "")):
            self._read_terrain(text, cells)
        return cells

    def _read_settlement(self, cells: dict[str, str]) -> None:
        text = cells["settlement"]
        phrase = text[:_PHRASE_LIMIT]
        meaning = meaning_of(phrase)
        cells["settlement"] = meaning.settlement or ""
        if meaning.fort:
            _fill(cells, "fort", meaning.fort)
        placed = meaning.settlement or meaning.fort
        if placed and not (meaning.unknown or meaning.terrain):
            return
        parted = _SIZE_AND_NAME.fullmatch(phrase)
        name = parted[1] or parted[2] if parted else text
        # Players read a name, and only its capitals tell it from a description such as “spy town”.
        is_name = bool(words_in(name)) and _is_titled(name, alone=not placed)
        usable = is_name and self._fits("name", name) and not says_yes(name)
        if usable and text == phrase and cells.get("name", "") in ("", name):
            cells["name"] = name
            if not placed:
                self.remarks.append(("A settlement with no size only names its hex", ""))
        else:
            self._set_aside("settlement", text)

    def _read_terrain(self, text: str, cells: dict[str, str]) -> None:
        meaning = meaning_of(text[:_PHRASE_LIMIT])
        words = words_in(text[:_PHRASE_LIMIT])
        ways = [WAYS[word] for word in words if word in WAYS]
        found = {
            "terrain": meaning.terrain,
            "settlement": None if meaning.ruined else meaning.settlement,
            "fort": meaning.fort,
        }
        read = [value for column, value in found.items() if value and _fill(cells, column, value)]
        ways = [way for way in ways if _fill(cells, way, "yes")]
        unknown = set(meaning.unknown) - WAYS.keys()
        if unknown or not (read or ways) or len(text) > _PHRASE_LIMIT:
            self._set_aside("terrain", text)
        elif len(words) > 1 or not meaning.terrain:
            reading = f"{quoted(text)} as {', '.join([*read, *ways])}"
            self.remarks.append(("Terrain was read", reading))


class HexKey:
    """The hexes read so far, and what the preview should say of them."""

    def __init__(self) -> None:
        self._plots: dict[HexId, Plot] = {}
        self._first_rows: dict[HexId, int] = {}
        self._notes: dict[HexId, dict[str, None]] = defaultdict(dict)
        self._remarks: dict[str, dict[str, list[HexId]]] = defaultdict(lambda: defaultdict(list))
        self._readings: dict[object, _Reading] = {}

    def add(self, row: int, label: str, cells: Mapping[str, str], notes: Sequence[str]) -> Plot:
        """An empty note says that the hex has none, and no note says nothing."""
        hex_ = read_hex(label)
        reading = self._read(hex_, cells)
        if notes or reading.notes:
            self._notes[hex_] |= dict.fromkeys((*notes, *reading.notes))
        for what, words in reading.remarks:
            self.remark(what, words, hex_)
        plot = Plot._make((hex_, *reading.values))
        first = self._first_rows.setdefault(hex_, row)
        self._plots[hex_] = plot if first == row else self._joined(self._plots[hex_], plot)
        if first != row:
            self.remark("Several rows were joined", "", hex_)
        return plot

    def _read(self, hex_: HexId, cells: Mapping[str, str]) -> _Reading:
        """A large map repeats its rows, and only a road or a river depends on where it is."""
        said = (hex_ if cells.get("road") or cells.get("river") else None, *cells.items())
        if (reading := self._readings.get(said)) is None:
            if len(self._readings) >= _MOST_READINGS:
                self._readings.clear()
            reading = self._readings[said] = _Reading(hex_, cells)
        return reading

    def remark(self, what: str, words: str, hex_: HexId) -> None:
        self._remarks[what][words].append(hex_)

    def plots(self) -> Iterator[Plot]:
        for hex_, plot in self._plots.items():
            if hex_ not in self._notes:
                yield plot
                continue
            notes = read_notes("\n".join(self._notes[hex_]))
            if len(notes) > NOTES_LIMIT:
                self.remark(f"Notes were cut to {NOTES_LIMIT:,} characters", "", hex_)
            yield plot._replace(notes=notes[:NOTES_LIMIT].strip())

    def remarks(self) -> Iterator[str]:
        """One sentence for each kind."""
        for what, cases in self._remarks.items():
            each = (
                f"{words} in {some(dict.fromkeys(hexes), 3)}"
                if words
                else some(dict.fromkeys(hexes))
                for words, hexes in cases.items()
            )
            yield f"{what}: {some(each, 8, '; ')}."

    def _set_aside(self, hex_: HexId, column: str, text: str) -> None:
        note, remark = _aside(column, text)
        self._notes[hex_][note] = None
        self.remark(*remark, hex_)

    def _joined(self, old: Plot, new: Plot) -> Plot:
        values: dict[str, Any] = {"resources": pooled([old, new])[1]}
        for column, one, other in zip(Plot._fields, old, new, strict=True):
            if column == "resources" or one == other:
                continue
            if column in ("road", "river"):
                values[column] = _either(getattr(old, column), getattr(new, column))
            elif not (one and other):
                values[column] = other if one is None or other else one
            elif column in _RANKS:
                lesser, values[column] = sorted((one, other), key=_RANKS[column].index)
                self._set_aside(old.hex, column, str(lesser))
            elif column == "name":
                self._set_aside(old.hex, column, str(other))
            elif str(one).casefold() != str(other).casefold():
                raise BadCell(
                    "hex",
                    f"{old.hex} is already in row {self._first_rows[old.hex]}, where its {column} "
                    f"is {one}, not {other}",
                )
        return old._replace(**values)


def _is_titled(name: str, *, alone: bool) -> bool:
    """One word that is `alone` in its cell may be a name in any case."""
    words = [word for word in name.split() if word not in _PARTICLES]
    return (alone and len(words) == 1) or not any(word[0].islower() for word in words)


def _either(one: Way, other: Way) -> Way:
    """Of two that differ, at least one is a way."""
    return clockwise([*(one or ()), *(other or ())])


def quoted(text: str) -> str:
    words = " ".join(text.split())
    return f"“{words[:30]}…”" if len(words) > 30 else f"“{words}”"


def _aside(column: str, text: str) -> tuple[str, _Remark]:
    what = f"Words under {column} that I could not use are in the hex's private notes"
    return f"{column.capitalize()}: {text}", (what, quoted(text))


def _plainly(column: str, text: str) -> str:
    """What a cell in people's words comes to. A mistyped number or exit is returned as it is."""
    if column in ("people", "families", "hamlets"):
        number = _ROUGHLY.sub("", text[:_PHRASE_LIMIT])
        is_prose = re.search(r"[^\W\d_]{3}", number) or not re.search(r"\d", number)
        return "" if is_prose else number
    if column in ("road", "river"):
        if all(word.upper() in SIDES or word[-1].isdigit() for word in re.findall(r"\w+", text)):
            return text if re.search(r"\w", text) else ""
        return "" if says_no(text.split()[0].strip(",.;")) else "yes"
    if column == "fort":
        return meaning_of(text[:_PHRASE_LIMIT]).fort or ""
    return ""


def _fill(cells: dict[str, str], column: str, value: str) -> bool:
    """Whether the column now says so: what the DM wrote in it stands."""
    if not cells.get(column):
        cells[column] = value
    return cells[column] == value
