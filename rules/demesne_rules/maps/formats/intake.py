"""The limits on a file, and its bytes as text."""

from collections.abc import Sequence

import chardet

from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.land.grid import HEX_LIMIT

SIZE_LIMIT = 10 * 2**20
UNPACKED_LIMIT = 64 * 2**20

# What editors and spreadsheets save. The more there are, the more often a short file is misread.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251", "cp1253", "cp932", "cp949", "gb18030"),
)


def check_size(size: int) -> None:
    if size > SIZE_LIMIT:
        raise Refusal(f"A file can be at most {SIZE_LIMIT // 2**20} MiB.")


def check_unpacked(size: int) -> None:
    if size > UNPACKED_LIMIT:
        raise Refusal(f"A file can be at most {UNPACKED_LIMIT // 2**20} MiB when it is unpacked.")


def check_xml(parts: Sequence[bytes], most_tags: int, way_out: str) -> None:
    """Before it is parsed, which takes time for each tag and attribute however small."""
    for mark, noun, most in ((b"<", "tags", most_tags), (b"=", "attributes", 3 * most_tags)):
        if sum(part.count(mark) for part in parts) > most:
            raise Refusal(f"That map has over {most:,} XML {noun}. {way_out}")


def check_count(hexes: int) -> None:
    if hexes > HEX_LIMIT:
        raise Refusal(f"A map can have at most {HEX_LIMIT:,} hexes. Use a smaller part of it.")


def decoded(data: bytes) -> tuple[str, str]:
    """The text, and the encoding in which it was read."""
    found = chardet.detect(data, max_bytes=SIZE_LIMIT, include_encodings=_ENCODINGS)
    encoding = found["encoding"] or "utf-8"
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError:
        raise Refusal("That file is not text that I can read. Save it as UTF-8.") from None
