"""An export as bytes: gzipped JSON, which may since have been unpacked, re-saved or zipped."""

import gzip
import io
import json
import zipfile
import zlib
from typing import IO, Any

from pydantic import PositiveInt, TypeAdapter, ValidationError

from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.upgrades.steps import FORMAT

_NAME = "demesne-campaign"

UNPACKED_LIMIT = 128 * 2**20
VALUE_LIMIT = 10_000_000
"""Parsed, a value can take twenty times its bytes, so the size alone does not bound memory."""

_DAMAGE = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)
_BEFORE_TEXT = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"


def as_json(contents: dict[str, Any]) -> bytes:
    document = {"format": _NAME, "version": FORMAT} | contents
    return json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()


def packed(text: bytes) -> bytes:
    return gzip.compress(text, 6, mtime=0)


def is_within_limits(text: bytes) -> bool:
    return len(text) <= UNPACKED_LIMIT and sum(map(text.count, (b",", b"[", b"{"))) <= VALUE_LIMIT


def is_export(data: bytes) -> bool:
    """Whether it holds a JSON object, as no map does."""
    try:
        return _opened(data).read(64).lstrip(_BEFORE_TEXT).startswith(b"{")
    except _DAMAGE:
        return False


def contents_of(data: bytes, *, limited: bool) -> tuple[dict[str, Any], int]:
    """As they were written, and the format that they are in."""
    try:
        text = _opened(data).read(UNPACKED_LIMIT + 1 if limited else -1)
        if limited and not is_within_limits(text):
            raise Refusal(
                f"Unpacked, an export can hold {UNPACKED_LIMIT // 2**20} MiB and {VALUE_LIMIT:,} "
                "values. The bot's host can bring in a larger one with demesne import."
            )
        document = json.loads(text)
    except UnicodeDecodeError:
        raise Refusal("That export is no longer UTF-8. Use the file as it was given.") from None
    except json.JSONDecodeError as error:
        place = f"line {error.lineno:,}, column {error.colno:,}"
        raise Refusal(f"That is not a whole export: its JSON breaks at {place}.") from None
    except _DAMAGE:
        raise Refusal("That file is damaged or cut short. Download it again.") from None
    if not isinstance(document, dict) or document.pop("format", None) != _NAME:
        raise Refusal("That is JSON, but not a file that /campaign export made.")
    if isinstance(document.get("version"), str):
        raise Refusal(
            "That export's numbers have been turned into text. Use the file as it was given."
        )
    try:
        version = TypeAdapter(PositiveInt).validate_python(document.pop("version", None))
    except ValidationError:
        raise Refusal("That export does not say which version of the format it is in.") from None
    if version > FORMAT:
        raise Refusal("That export was made by a newer Demesne. The bot's host must upgrade first.")
    return document, version


def _opened(data: bytes) -> IO[bytes] | gzip.GzipFile:
    stream: IO[bytes] = io.BytesIO(data)
    if data.startswith(b"PK\x03\x04"):
        archive = zipfile.ZipFile(stream)
        # A Mac adds files of its own. Only deflate is unpacked a bounded piece at a time.
        (member,) = (
            each
            for each in archive.infolist()
            if not (each.is_dir() or each.filename.startswith("__MACOSX/"))
            and each.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        )
        stream = archive.open(member)
    is_gzip = stream.read(2) == b"\x1f\x8b"
    stream.seek(0)
    return gzip.GzipFile(fileobj=stream) if is_gzip else stream
