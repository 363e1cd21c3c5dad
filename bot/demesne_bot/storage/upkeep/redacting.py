"""Taking one person's id, names and words out of stored JSON and text."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from demesne_bot.render.cards import Card, escape
from demesne_bot.render.contents import Contents
from demesne_rules.campaign.rules import RULES
from demesne_rules.engine.model import Tagged
from demesne_rules.engine.words.forms import holds_words

REMOVED = "(removed)"

_DISTINCTIVE = 20
"""Words of this length are theirs wherever they stand. Shorter ones may be anybody's."""
_OWN_NAME = "ruler"
_NAME_OF_USER = ("guest", "leaver", "heir")
_PROSE = {"summary", "text", "why", "working"} | {
    name
    for model in (Card, Contents)
    for name, field in model.model_fields.items()
    if field.annotation is str
}
_IDENTIFIERS = ("id", "key", "name", "tag", "kind")
_DOMAIN_ID = re.compile(r"#\d+$")
_CUT_SHORT = re.compile(r"\s*(?:…|$)")


@cache
def _word_fields() -> frozenset[str]:
    """The names of the fields in which people write freely."""
    return frozenset(
        name
        for kind in RULES.kinds(Tagged).values()
        for name, field in kind.model_fields.items()
        if holds_words(field)
    ) | {"reason"}


def words_in(order: Any) -> Iterator[str]:
    """What its sender wrote, in an order as the journal keeps it."""
    if isinstance(order, dict):
        for field, value in order.items():
            if isinstance(value, str) and field in _word_fields():
                yield value.strip()
            yield from words_in(value)


def names_in(order: dict[str, Any], sender: int | None, user: int) -> Iterator[str]:
    """What an order calls this user."""
    fields = [_OWN_NAME] if sender == user else []
    if order.get("user") == user:
        fields += _NAME_OF_USER
    return (name for field in fields if isinstance(name := order.get(field), str))


class Redactor:
    def __init__(
        self,
        user: int,
        stand_in: int,
        words: Iterable[str],
        names: Iterable[str],
        domains: Iterable[str],
    ) -> None:
        """`stand_in` replaces the id where one is needed. The `domains`' names are left alone."""
        self._user, self._stand_in = user, stand_in
        self._id = re.compile(rf"(?<!\d){user}(?!\d)")
        self._words, self._names = set(filter(None, words)), set(names)
        spellings = _spellings(
            part for each in self._words for part in (each, *each.splitlines()) if part.strip()
        )
        self._by_opening: dict[str, list[str]] = defaultdict(list)
        for each in spellings:
            if len(each) >= _DISTINCTIVE:
                self._by_opening[each[:_DISTINCTIVE]].append(each)
        self._opening = re.compile(_any_of(self._by_opening))
        short = (s for s in spellings if len(s) < _DISTINCTIVE and any(map(str.isalpha, s)))
        self._set_apart = re.compile(
            rf"(?:^|(?<=[“(])|(?<=[:.·] )|(?<=\*\*))(?:{_any_of(short)})(?=\.?(?:$|[”)]|\*\*))",
            re.MULTILINE,
        )
        self._name = re.compile(
            rf"(?<!\w)(?:({_any_of(_spellings(domains))})|{_any_of(_spellings(self._names))})(?!\w)"
        )

    def clean(self, value: Any, field: str) -> Any:
        if isinstance(value, dict):
            # Beside an heir, the name is a ruler's, and people name rulers after themselves.
            if "heir" in value and value.get("name") in self._names:
                value = value | {"name": REMOVED}
            return {self._renumber(key): self.clean(each, key) for key, each in value.items()}
        if isinstance(value, list):
            return [self.clean(each, field) for each in value if each != self._user]
        if isinstance(value, str):
            return self._renumber(self._reword(value, field))
        return self._stand_in if value == self._user else value

    def _renumber(self, text: str) -> str:
        return self._id.sub(str(self._stand_in), text.replace(f"<@{self._user}>", REMOVED))

    def _reword(self, text: str, field: str) -> str:
        if field in _IDENTIFIERS or _DOMAIN_ID.search(text):
            return text
        if field in _word_fields() and text.strip() in self._words:
            return REMOVED
        if field in (_OWN_NAME, *_NAME_OF_USER) and text in self._names:
            return REMOVED
        text = self._without_long_words(text)
        # A docket's titles are filed under their matters' numbers.
        if field in _PROSE or field.isdigit():
            text = self._set_apart.sub(REMOVED, text)
            text = self._name.sub(lambda found: found[1] or REMOVED, text)
        return text

    def _without_long_words(self, text: str) -> str:
        """Whole, or as much of them as a summary kept."""
        at = 0
        while found := self._opening.search(text, at):
            before, rest = text[: found.start()], text[found.start() :]
            lengths = [
                length
                for words in self._by_opening[found[0]]
                if (length := _shared_start(words, rest)) == len(words)
                or _CUT_SHORT.match(rest, length)
            ]
            at = found.start() + 1
            if lengths:
                text = before + REMOVED + rest[max(lengths) :]
                at = found.start() + len(REMOVED)
        return text


def _spellings(texts: Iterable[str]) -> set[str]:
    """As typed, on one line, and as a post has either."""
    plain = {form for text in texts for form in (text, " ".join(text.split())) if form}
    return plain | set(map(escape, plain))


def _shared_start(one: str, other: str) -> int:
    shorter = min(len(one), len(other))
    return next((at for at in range(shorter) if one[at] != other[at]), shorter)


def _any_of(texts: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(texts, key=len, reverse=True))) or "(?!)"
