"""TOML that a user wrote, read within limits."""

import re
import tomllib
from typing import Any

from demesne_rules.engine.refusal import Refusal

DEEPEST = 12
# What phones and word processors put in for the keys that were pressed.
_LOOKALIKES = {
    "\u00a0": "no-break space",
    **dict.fromkeys("“”„\u2018’", "curly quotation mark"),
    **dict.fromkeys("−–", "dash"),
}
# tomllib takes time and memory by the square of the parts in a dotted key.
_ENDLESS_KEY = re.compile(
    r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){40}"""
)


def read_toml(text: str, what: str) -> dict[str, Any]:
    """`what` is the subject of a refusal, such as “The scenario”."""
    too_deep = Refusal(f"{what} is nested too deeply.")
    if _ENDLESS_KEY.search(text):
        raise too_deep
    try:
        fields = tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise Refusal(f"{what} is not valid TOML: {_explained(str(error), text)}") from None

    values: list[Any] = [fields]
    for _ in range(DEEPEST):
        if any(isinstance(value, int) and value.bit_length() > 63 for value in values):
            raise Refusal(f"{what} holds a number that is too large for TOML.")
        tables = (value.values() for value in values if isinstance(value, dict))
        lists = (value for value in values if isinstance(value, list))
        values = [inner for outer in (*tables, *lists) for inner in outer]
    if values:
        raise too_deep
    return fields


def _explained(cause: str, text: str) -> str:
    """With the line itself, and the character at fault if it only looks like the right one."""
    if re.search(r"\r(?!\n)", text):
        return "its lines end in CR alone, as on old Macs. Save it with LF or CRLF line endings."
    if text.lstrip().startswith(("```", "~~~")):
        return "it is inside a Markdown code fence. Delete the fence's first and last lines."
    told = f"{cause}." if len(cause) <= 200 else f"{cause[:100]}…{cause[-60:]}."
    if place := re.search(r"line (\d+), column (\d+)\)$", cause):
        line, column = text.split("\n")[int(place[1]) - 1], int(place[2]) - 1
        told += f" That line is: {line.strip()[:80]}"
        if name := _LOOKALIKES.get(line[column : column + 1]):
            told += f"\nRetype its {name} as a plain one."
    return told
