"""TOML that a user wrote, read within limits."""

import json
import re
import tomllib
from typing import Any

from demesne_rules.core.refusal import Refusal

DEEPEST = 12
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
        cause = str(error)
        cause = cause if len(cause) <= 200 else f"{cause[:100]}…{cause[-60:]}"
        raise Refusal(f"{what} is not valid TOML: {cause}.") from None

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


def as_toml(tables: dict[str, Any], within: tuple[str, ...] = ()) -> str:
    """Text that `read_toml` reads back as these tables."""
    inner = {key: value for key, value in tables.items() if isinstance(value, dict) and value}
    own = [f"{_key(k)} = {_inline(value)}\n" for k, value in tables.items() if k not in inner]
    header = f"[{'.'.join(map(_key, within))}]\n" if own and within else ""
    parts = (header + "".join(own), *(as_toml(value, (*within, k)) for k, value in inner.items()))
    return "\n".join(filter(None, parts))


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _inline(key)


def _inline(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(k)} = {_inline(v)}" for k, v in value.items()) + " }"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str | bool) else str(value)
