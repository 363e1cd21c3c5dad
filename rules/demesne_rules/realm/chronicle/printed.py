"""What the gazette has printed lately, so that its flavour does not wear out.

It rolls no die, so no secret can shift what it chooses.
"""

from collections.abc import Iterable

from demesne_rules.engine.audience import EVERYONE
from demesne_rules.engine.calendar import YEAR
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.phrases import Asides, checksum_of
from demesne_rules.engine.world import Charter, World

REST = YEAR + YEAR // 2
_REMEMBERED = 400
_NOTHING = Asides(audience=EVERYONE)


def _printed(world: World) -> dict[int, int]:
    return dict((world.find(Asides, _NOTHING.key) or _NOTHING).read)


def last_printed(world: World, phrase: str) -> int:
    return _printed(world).get(checksum_of(phrase), -REST)


def freshest(world: World, phrases: Iterable[str]) -> str | None:
    """Of those that have had their rest. Each campaign meets them in its own order."""
    name, printed = world.get(Charter).name, _printed(world)
    weeks = {phrase: printed.get(checksum_of(phrase), -REST) for phrase in phrases}
    rested = (phrase for phrase, week in weeks.items() if week + REST <= world.week)
    return min(rested, key=lambda each: (weeks[each], checksum_of(each + name)), default=None)


def note_printed(game: Game, phrase: str) -> None:
    checksum = checksum_of(phrase)
    others = [each for each in _printed(game).items() if each[0] != checksum]
    game.put(_NOTHING.with_(read=(*others, (checksum, game.week))[-_REMEMBERED:]))
