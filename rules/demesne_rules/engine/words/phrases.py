"""The deck of phrases, dealt so that a reader meets no repeat until the others are used up."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import lru_cache
from itertools import filterfalse
from typing import TYPE_CHECKING, TypeVar
from zlib import crc32

from demesne_rules.engine.audience import Audience
from demesne_rules.engine.calendar import YEAR
from demesne_rules.engine.model import Entity

if TYPE_CHECKING:
    from demesne_rules.engine.game import Game

T = TypeVar("T", bound=Hashable)

REMEMBERED = 4000
"""More than all the printed phrases, so that one list's never push out another's."""
PHRASE = "phrase"
"""The dice step that chooses among wordings, and so decides nothing."""


class Deck(Entity, tag="deck"):
    """Checksums of the phrases last dealt to one audience, oldest first."""

    audience: Audience
    step: str
    recent: tuple[int, ...] = ()

    @property
    def key(self) -> str:
        return _deck_key(self.audience, self.step)


def _deck_key(audience: Audience, step: str) -> str:
    return " ".join((*audience, step))


class Asides(Entity, tag="asides"):
    """The asides that a court or the gazette's readers have had lately: each checksum and week."""

    audience: Audience
    read: tuple[tuple[int, int], ...] = ()

    @property
    def key(self) -> str:
        return " ".join(self.audience)


@lru_cache(maxsize=2 * REMEMBERED)
def checksum_of(phrase: Hashable) -> int:
    return crc32(str(phrase).encode())


def aside(game: Game, audience: Audience, phrases: Sequence[str]) -> str:
    """As `deal`, but a court reads none twice in a year, and nothing when all are spent."""
    if audience.kind != "court":
        return deal(game, audience, phrases)
    asides = Asides(audience=audience)
    asides = game.find(Asides, asides.key) or asides
    read = {checksum: week for checksum, week in asides.read if game.week - week <= YEAR}
    if not (fresh := [phrase for phrase in phrases if checksum_of(phrase) not in read]):
        return ""
    chosen = deal(game, audience, fresh)
    game.put(asides.with_(read=(*read.items(), (checksum_of(chosen), game.week))))
    return chosen


def deal(
    game: Game,
    audience: Audience,
    phrases: Sequence[T],
    step: str = PHRASE,
    *,
    secretly: bool = False,
) -> T:
    """Any that has not been dealt lately, or else the one dealt longest ago.

    A table that is seldom dealt from names a dice step of its own, and is remembered apart.
    What is dealt `secretly`, for the DM to approve, shifts no die of the audience's other phrases.
    """
    if step == PHRASE and not game.worded:
        return phrases[0]
    deck = game.find(Deck, _deck_key(audience, step)) or Deck(audience=audience, step=step)
    by_sum = dict(zip(map(checksum_of, phrases), phrases, strict=True))
    recent = deck.recent
    dealt = dict.fromkeys(filter(by_sum.__contains__, recent))
    unused = [*filterfalse(dealt.__contains__, by_sum)]
    subject = f"{audience.key} in secret" if secretly else audience.key
    chosen = game.pick(unused or [next(iter(dealt))], step, subject)
    if not unused:
        place = recent.index(chosen)
        recent = recent[:place] + recent[place + 1 :]
    game.put(deck.with_(recent=(*recent, chosen)[-REMEMBERED:]))
    return by_sum[chosen]
