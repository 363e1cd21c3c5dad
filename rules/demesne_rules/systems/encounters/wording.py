"""Stock wordings: filling them in."""

from collections.abc import Mapping

from demesne_rules.engine.words.text import capital
from demesne_rules.systems.encounters.slots import agreed


def fill(wording: str, slots: Mapping[str, str], *, many: bool = False) -> str:
    """`{slot}` is filled in, `{Slot}` starts a sentence, and `[is|are]` goes by `many`."""
    return agreed(wording, many=many).format_map(_EitherCase(slots))


class _EitherCase(dict[str, str]):
    def __missing__(self, slot: str) -> str:
        if (plain := slot[:1].lower() + slot[1:]) not in self:
            raise KeyError(slot)
        return capital(self[plain])
