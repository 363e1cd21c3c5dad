"""Names and numbers as people type them, and as they like to read them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from decimal import Decimal
from difflib import get_close_matches
from functools import lru_cache
from itertools import count
from typing import Annotated, Protocol, TypeVar

from inflex import Noun
from inflex.indefinite_core import select_indefinite_article
from pydantic import AfterValidator, BeforeValidator, Field

from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.lookalikes import looks, visible

NAME_LIMIT = 60
WORDS_LIMIT = 1500
COUNT_LIMIT = 100_000_000

_SHORTEST_START = 3
_NUMBER = re.compile(r"([1-9]\d{0,2}(?:[,\s'’]\d{3}){1,4}|\d{1,15}|(?=\.\d))(\.\d{1,2})?\s*(k|m|)")
_MULTIPLES = {"": 1, "k": 1000, "m": 1_000_000}


def read_number(text: str) -> Decimal:
    """`1200`, `1,200`, `1 200` and `1.2k` are one number; `1.200` and `1,2` could be two."""
    match = _NUMBER.fullmatch(text.strip().lower())
    if match is None:
        raise ValueError(f"“{text[:30]}” is not a plain number of zero or more, such as 1,200")
    whole, decimals, multiple = match.groups("")
    return Decimal(re.sub(r"\D", "", whole) + decimals) * _MULTIPLES[multiple]


def read_count(text: str) -> int:
    number = read_number(text)
    if number % 1:
        raise ValueError(f"“{text.strip()}” is not a whole number")
    return int(number)


def _count(value: object) -> object:
    return read_count(value) if isinstance(value, str) else value


def _name(text: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if len(name) > NAME_LIMIT:
        raise ValueError(f"a name has at most {NAME_LIMIT} characters")
    if not any(map(str.isalnum, name)):
        raise ValueError("a name needs at least one letter or digit")
    if not name.isprintable() and any(unicodedata.category(each) in ("Cc", "Cs") for each in name):
        raise ValueError("a name cannot hold control characters")
    return name


def _keyword(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


Name = Annotated[str, AfterValidator(_name)]
Words = Annotated[str, Field(max_length=WORDS_LIMIT), AfterValidator(str.strip)]
Whole = Annotated[int, Field(ge=0), BeforeValidator(_count)]
Count = Annotated[int, Field(ge=0, le=COUNT_LIMIT), BeforeValidator(_count)]
PositiveCount = Annotated[Count, Field(ge=1)]
"""A bound given in a field's own `Field` would lose to the one in `Count`."""

K = TypeVar("K")
Keyword = Annotated[K, BeforeValidator(_keyword)]
"""An enum or literal that is accepted in any letter case."""


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """The form in which two spellings of a name are compared. Stored keys are made of it."""
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


def alike(one: str, other: str) -> bool:
    """Whether a reader would take them for one name. A new name is never alike another."""
    return not looks(one).isdisjoint(looks(other))


class Spellings:
    """The names in use, to which any that looks the same is respelt."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        # A campaign may already hold two that look the same, and each keeps its own spelling.
        self._exact = {folded(name): name for name in names}
        self._by_look = {look: name for name in self._exact.values() for look in looks(name)}

    def __iter__(self) -> Iterator[str]:
        return iter(self._exact.values())

    def find(self, name: str) -> str | None:
        found = (self._by_look[look] for look in sorted(looks(name)) if look in self._by_look)
        return self._exact.get(folded(name)) or next(found, None)

    def adopt(self, name: str) -> str:
        """As typed, unless it only looks like a name in use. It is in use from now on."""
        known = self.find(name)
        if known is None:
            self._exact[folded(name)] = name
            self._by_look |= dict.fromkeys(looks(name), name)
        return name if known is None or folded(known) == folded(name) else known


def distinct(name: str, taken: Iterable[str]) -> str:
    """The name, numbered if need be, and short enough for Discord to suggest it whole."""
    short, used = name if len(name) <= 90 else f"{name[:89]}…", Spellings(taken)
    names = (short if number == 1 else f"{short} ({number})" for number in count(1))
    return next(free for free in names if used.find(free) is None)


def loose(name: str) -> str:
    """A name without what people leave out or type otherwise: accents, apostrophes, hyphens."""
    text = unicodedata.normalize("NFD", unicodedata.normalize("NFKC", visible(name)).casefold())
    # Only Latin letters lose their accents: in other scripts a mark makes another letter.
    bare = text if text.isascii() else re.sub(r"(?<=[a-z])[\u0300-\u036f]+", "", text)
    return " ".join(bare.translate(_PLAIN).split())


_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"}
    | dict.fromkeys("'’\u2018\u02bc`\"“”")
    | dict.fromkeys("-–—_,()", " ")
)


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


def namesake(things: Iterable[N], name: str) -> N | None:
    """The thing called `name`, or else one whose name looks the same."""
    twins = [thing for thing in things if alike(thing.name, name)]
    exact = (thing for thing in twins if folded(thing.name) == folded(name))
    return next(exact, twins[0] if twins else None)


def named(things: Iterable[N], name: str, noun: str) -> N:
    """The thing called `name`, or else the only one that is spelt nearly so or starts so.

    Pass only what the asker may know of: a near miss is named.
    """
    by_name = {folded(thing.name): thing for thing in things}
    if folded(name) in by_name:
        return by_name[folded(name)]
    typed, plain = _plain(name), [(_plain(key), thing) for key, thing in by_name.items()]
    fitting = [thing for thing in by_name.values() if alike(thing.name, name)]
    fitting = fitting or [thing for whole, thing in plain if whole == typed]
    fitting = fitting or [thing for whole, thing in plain if _starts(whole, typed)]
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        names = [thing.name for thing in fitting[:5]]
        if fitting[5:]:
            names.append("another")
        raise Refusal(f"“{name[:NAME_LIMIT]}” could be {listed(names, 'or')}. Say which.")
    near = get_close_matches(folded(name)[:NAME_LIMIT], by_name, n=1)
    hint = f" Did you mean {by_name[near[0]].name}?" if near else ""
    raise Refusal(f"There is no {noun} called “{name[:NAME_LIMIT]}”.{hint}")


def _plain(name: str) -> str:
    return loose(name).removeprefix("the ")


def _starts(whole: str, start: str) -> bool:
    """A start may not end inside a number, or “Levy 1” would be taken for “Levy 12”."""
    if len(start) < _SHORTEST_START or not whole.startswith(start):
        return False
    return not whole[len(start) - 1 : len(start) + 1].isdigit()


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


@lru_cache(maxsize=1024)
def with_article(noun: str) -> str:
    return f"{select_indefinite_article(noun)} {noun}"


@lru_cache(maxsize=1024)
def plural(noun: str) -> str:
    return str(Noun(noun).plural())


def counted(count: int, one: str, many: str = "") -> str:
    """`many` is for a plural that the game sets itself, as in “20 light foot”."""
    return f"{count:,} {one if count == 1 else many or plural(one)}"


def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−")


def one_of(names: Iterable[str], most: int = 5) -> str:
    """The first few, without letting them pass for all."""
    every = list(names)
    rest = len(every) - most
    return listed([*every[:most], f"one of {rest:,} others"] if rest > 1 else every, "or")


def listed(items: Iterable[str], last: str = "and") -> str:
    *head, tail = items
    return f"{', '.join(head)} {last} {tail}" if head else tail


def some(items: Iterable[str], most: int = 12, between: str = ", ") -> str:
    every = list(items)
    shown, more = between.join(every[:most]), len(every) - most
    return f"{shown} and {more:,} more" if more > 0 else shown
