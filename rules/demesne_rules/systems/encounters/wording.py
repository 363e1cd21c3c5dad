"""Stock wordings: choosing one that a court has not just read, and filling it in."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from zlib import crc32

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import Entity
from demesne_rules.engine.words.text import Spellings, capital
from demesne_rules.systems.encounters.slots import agreed

_REMEMBERED = 120
_UNITS = "one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_NUMBERS = (
    *f"no {_UNITS} {_TEENS} twenty".split(),
    *(f"twenty-{unit}" for unit in _UNITS.split()),
)


class Said(Entity, tag="encounters.said"):
    """Checksums of the wordings last used for a domain, oldest first."""

    domain: DomainId
    recent: tuple[int, ...] = ()

    @property
    def key(self) -> str:
        return self.domain


def fresh(game: Game, domain: DomainId, wordings: Sequence[str]) -> str:
    """Any wording that has not been used lately, or else the one used longest ago."""
    recent = (game.find(Said, domain) or Said(domain=domain)).recent
    by_sum = {crc32(wording.encode()): wording for wording in wordings}
    used = by_sum.keys() & recent
    unused = [checksum for checksum in by_sum if checksum not in used]
    chosen = game.pick(unused or [min(by_sum, key=recent.index)], "encounters.wording", domain)
    kept = [*recent, chosen]
    if chosen in used:
        kept.remove(chosen)
    game.put(Said(domain=domain, recent=tuple(kept[-_REMEMBERED:])))
    return by_sum[chosen]


def fill(wording: str, slots: Mapping[str, str], *, many: bool = False) -> str:
    """`{slot}` is filled in, `{Slot}` starts a sentence, and `[is|are]` goes by `many`."""
    return agreed(wording, many=many).format_map(_EitherCase(slots))


class _EitherCase(dict[str, str]):
    def __missing__(self, slot: str) -> str:
        if (plain := slot[:1].lower() + slot[1:]) not in self:
            raise KeyError(slot)
        return capital(self[plain])


def spelled(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else f"{number:,}"


def distinct(name: str, taken: Iterable[str]) -> str:
    """The name, numbered if need be, and short enough for Discord to suggest it whole."""
    short, used = name if len(name) <= 90 else f"{name[:89]}…", Spellings(taken)
    names = (short if number == 1 else f"{short} ({number})" for number in count(1))
    return next(free for free in names if used.find(free) is None)
