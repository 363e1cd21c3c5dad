"""An export as bytes: gzipped JSON, which may since have been unpacked, re-saved or zipped."""

import gzip
import io
import json
import re
import zipfile
import zlib
from codecs import getincrementaldecoder
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO, Any

import ijson
from pydantic import PositiveInt, TypeAdapter, ValidationError
from pydantic_core import to_json

from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.upgrades.steps import FORMAT

_NAME = "demesne-campaign"

UNPACKED_LIMIT = 128 * 2**20
VALUE_LIMIT = 10_000_000
"""A value takes time to check however small it is, so the size alone is no bound."""

_DAMAGE = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)
_FAULTS = (ijson.JSONError, *_DAMAGE)
_BEFORE_TEXT = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"
_HEADING = ("format", "version")
_PIECE = 2**18
# JSON can spell half of a character, which could be neither stored nor shown.
_HALVES = re.compile(r"\\(?:\\|ud[89ab]..\\ud[c-f]..|(ud[89a-f]))", re.IGNORECASE)
_LONGEST_ESCAPE = 12
_ROWS_A_WRITE = 50
_NESTING = frozenset(("start_map", "start_array"))

Part = tuple[str, Iterable[Any]]
"""A list's name, and its rows. Those to be written may all be JSON already, as bytes."""
_Events = Iterator[tuple[str, Any]]


class Unreadable(Refusal):
    """The file itself is at fault, rather than the campaign in it."""


class TooLarge(Exception):
    def __init__(self, part: str) -> None:
        self.part = part


class _Meter:
    def __init__(self) -> None:
        self._size = self._values = 0

    def overflows_with(self, text: bytes) -> bool:
        self._size += len(text)
        self._values += text.count(b",") + text.count(b"[") + text.count(b"{")
        return self._size > UNPACKED_LIMIT or self._values > VALUE_LIMIT


def write(file: IO[bytes], parts: Iterable[Part], most_bytes: int | None = None) -> None:
    """With `most_bytes`, it gives up as soon as it passes that or the limits of an import."""
    meter, part = _Meter(), ""
    with gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
        for part, data in _written(parts):
            packed.write(data)
            if most_bytes and (meter.overflows_with(data) or file.tell() > most_bytes):
                raise TooLarge(part)
    if most_bytes and file.tell() > most_bytes:
        raise TooLarge(part)


def _written(parts: Iterable[Part]) -> Iterator[tuple[str, bytes]]:
    name = ""
    yield name, f'{{"format":"{_NAME}","version":{FORMAT}'.encode()
    for name, rows in parts:
        yield name, f',"{name}":['.encode()
        # A turn's dice can fill megabytes.
        rest, comma, most = iter(rows), b"", 1 if name == "journal" else _ROWS_A_WRITE
        while batch := [*islice(rest, most)]:
            text = b",".join(batch) if isinstance(batch[0], bytes) else to_json(batch)[1:-1]
            yield name, comma + text
            comma = b","
        yield name, b"]"
    yield name, b"}"


def is_export(data: bytes) -> bool:
    """Whether it holds a JSON object, as no map does."""
    try:
        return _opened(io.BytesIO(data)).read(64).lstrip(_BEFORE_TEXT).startswith(b"{")
    except _DAMAGE:
        return False


def format_of(file: IO[bytes], *, limited: bool) -> int:
    """Asked before `parts_of`. It refuses what is damaged, too large or not an export."""
    _check_size(file, limited)
    heading = {}
    for name, value in _members(file):
        if name in _HEADING:
            heading[name] = value
        if len(heading) == len(_HEADING):
            break
    if heading.get("format") != _NAME:
        raise Refusal("That is JSON, but not a file that /campaign export made.")
    if isinstance(heading.get("version"), str):
        raise Refusal(
            "That export's numbers have been turned into text. Use the file as it was given."
        )
    try:
        version = TypeAdapter(PositiveInt).validate_python(heading.get("version"))
    except ValidationError:
        raise Refusal("That export does not say which version of the format it is in.") from None
    if version > FORMAT:
        raise Refusal("That export was made by a newer Demesne. The bot's host must upgrade first.")
    return version


def parts_of(file: IO[bytes]) -> Iterator[Part]:
    """In the file's order. A part's rows can be read only until the next part is asked for."""
    seen = set()
    for name, value in _members(file):
        if name in seen:
            raise Refusal(f"Its part “{name[:60]}” is there twice.")
        seen.add(name)
        if isinstance(value, Iterator):
            yield name, value
        elif name not in _HEADING:
            raise Refusal(f"Its part “{name[:60]}” is not a list.")


def _check_size(file: IO[bytes], limited: bool) -> None:
    meter = _Meter()
    with _reading("at its start"):
        for piece in _pieces(file):
            if limited and meter.overflows_with(piece):
                raise Refusal(
                    f"Unpacked, an export can hold {UNPACKED_LIMIT // 2**20} MiB and "
                    f"{VALUE_LIMIT:,} values. The bot's host can bring in a larger one with "
                    "demesne import."
                )


def _members(file: IO[bytes]) -> Iterator[tuple[str, Any]]:
    """Of the outermost object. A list comes as an iterator."""
    place = "at its start"
    events: _Events = ijson.basic_parse(ijson.from_iter(_pieces(file)), use_float=True)
    with _reading(place):
        if next(events)[0] != "start_map":
            return
    while True:
        with _reading(place):
            event, name = next(events)
            if event == "end_map":
                # Whatever follows the object is a fault.
                deque(events, 0)
                return
            event, value = next(events)
            value = _rows(name, events) if event == "start_array" else _built(event, value, events)
        yield name, value
        if isinstance(value, Iterator):
            deque(value, 0)
        place = f"after “{name[:60]}”"


def _rows(name: str, events: _Events) -> Iterator[Any]:
    number = 1
    try:
        for event, value in events:
            if event == "end_array":
                return
            yield _built(event, value, events)
            number += 1
    except _FAULTS as fault:
        raise _unreadable(fault, f"at row {number:,} of “{name[:60]}”") from None


def _built(event: str, value: Any, events: _Events) -> Any:
    if event == "start_map":
        members = {}
        for _, key in events:
            if key is None:
                break
            event, value = next(events)
            members[key] = _built(event, value, events) if event in _NESTING else value
        return members
    if event == "start_array":
        items = []
        for event, value in events:
            if event == "end_array":
                break
            items.append(_built(event, value, events) if event in _NESTING else value)
        return items
    return value


@contextmanager
def _reading(place: str) -> Iterator[None]:
    try:
        yield
    except _FAULTS as fault:
        raise _unreadable(fault, place) from None


def _unreadable(fault: Exception, place: str) -> Unreadable:
    if isinstance(fault, UnicodeDecodeError):
        return Unreadable("That export is no longer UTF-8. Use the file as it was given.")
    if isinstance(fault, ijson.JSONError):
        return Unreadable(f"That is not a whole export: its JSON breaks {place}.")
    return Unreadable("That file is damaged or cut short. Download it again.")


def _pieces(file: IO[bytes]) -> Iterator[bytes]:
    """Its text from the start, as UTF-8."""
    stream = _opened(file)
    decode = getincrementaldecoder(json.detect_encoding(stream.read(4)))().decode
    stream.seek(0)
    while data := stream.read(_PIECE):
        text = decode(data)
        while "\\" in text[-_LONGEST_ESCAPE:] and (data := stream.read(4 * _LONGEST_ESCAPE)):
            text += decode(data)
        if any(_HALVES.findall(text)):
            raise Unreadable("Nothing was imported: that export holds something that is not text.")
        if text:
            yield text.encode()
    decode(b"", True)


def _opened(stream: IO[bytes]) -> IO[bytes] | gzip.GzipFile:
    stream.seek(0)
    if stream.read(4) == b"PK\x03\x04":
        archive = zipfile.ZipFile(stream)
        # A Mac adds files of its own. Only deflate is unpacked a bounded piece at a time.
        (member,) = (
            each
            for each in archive.infolist()
            if not (each.is_dir() or each.filename.startswith("__MACOSX/"))
            and each.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        )
        stream = archive.open(member)
    stream.seek(0)
    is_gzip = stream.read(2) == b"\x1f\x8b"
    stream.seek(0)
    return gzip.GzipFile(fileobj=stream) if is_gzip else stream
