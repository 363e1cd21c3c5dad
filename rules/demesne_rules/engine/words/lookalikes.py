"""How a name looks, by Unicode's lists of invisible and confusable characters (UTS #39)."""

import re
import unicodedata
from functools import cache, lru_cache

from confusable_homoglyphs.confusables import confusables_data

# Default_Ignorable_Code_Point, for which `unicodedata` has no test.
_INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb\U0001bca0-\U0001bca3"
    "\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
_BLANK_BRAILLE = "\u2800"
_REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069]")


def visible(name: str) -> str:
    return " ".join(_INVISIBLE.sub("", name).replace(_BLANK_BRAILLE, " ").split())


def reads_as_written(name: str) -> bool:
    """Whether it shows any letter or digit, and holds nothing that shows them in another order."""
    return any(map(str.isalnum, visible(name))) and not _REORDERING.search(name)


@lru_cache(maxsize=4096)
def looks(name: str) -> frozenset[tuple[str, str]]:
    """Two names look the same if they share one of these.

    One form would not do: I looks like l and is the capital of i, yet Mail is not Mall.
    """
    plain = unicodedata.normalize("NFKC", visible(name))
    return frozenset({("as typed", _skeleton(plain)), ("any case", _skeleton(plain.casefold()))})


def _skeleton(text: str) -> str:
    # Twice, because a character may look like two, each of which has look-alikes of its own.
    for _ in range(2):
        text = unicodedata.normalize("NFD", text).translate(_stand_ins())
    return unicodedata.normalize("NFD", text)


@cache
def _stand_ins() -> dict[int, str]:
    """One spelling for each family of look-alikes. Plain letters win, so m stays apart from rn."""
    table: dict[int, str] = {}
    # The data links each family's head to all its members, and each member only to the head.
    for head, others in sorted(confusables_data.items(), key=lambda entry: len(entry[1])):
        family = [each.strip("\u200e") for each in (head, *(other["c"] for other in others))]
        chosen = min(family, key=lambda each: (not each.isascii(), len(each), each))
        table |= {ord(each): chosen for each in family if len(each) == 1}
    return table
