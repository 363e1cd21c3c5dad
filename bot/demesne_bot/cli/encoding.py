"""Printing where the output is not Unicode, as in a pipe or a file on Windows."""

import codecs
import io
import sys
from typing import cast

_PLAINLY = "demesne.plainly"
_STAND_INS = {"✅": "OK", "❌": "NO", "🎲": "d6", "→": ">", "−": "-", "≥": ">=", "≤": "<="}


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    fault = cast(UnicodeEncodeError, error)
    missing = fault.object[fault.start : fault.end]
    return "".join(_STAND_INS.get(character, "?") for character in missing), fault.end


def print_what_fits() -> None:
    codecs.register_error(_PLAINLY, _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_PLAINLY)
