"""Who is to be fought."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from demesne_rules.engine.model import Frozen
from demesne_rules.engine.world import World
from demesne_rules.realm.military.combat.sides import Contingent, Side
from demesne_rules.realm.military.combat.tables import WarTables

_UNITS = "one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_NUMBERS = (
    *f"no {_UNITS} {_TEENS} twenty".split(),
    *(f"twenty-{unit}" for unit in _UNITS.split()),
)


class Foe(Frozen):
    name: str
    plural: str = ""
    count: int = 0
    """0 where nothing is known of their number or their strength."""
    cr: float = 0
    """The challenge rating of one, which only the DM is shown."""

    def __str__(self) -> str:
        if self.count <= 1:
            return f"a lone {self.name}" if self.count else self.name
        number = _NUMBERS[self.count] if self.count < len(_NUMBERS) else f"{self.count:,}"
        return f"{number} {self.plural}"


@lru_cache(maxsize=64)
def _as_printed(rating: float) -> str:
    return str(Fraction(rating))


def side_of_foes(world: World, foes: Sequence[Foe]) -> Side:
    """One contingent for each. With none, it is whatever lives in an uncleared hex."""
    tables = world.tables(WarTables)
    if not (foes and all(foe.count for foe in foes)):
        unknown = Foe(name="monster", count=1, cr=tables.foes.unknown_cr)
        foes = [each if each.count else unknown for each in foes] or [unknown]
    contingents = (
        Contingent(
            name=foe.plural if foe.count > 1 else foe.name,
            heads=foe.count,
            each=Fraction(tables.foes.creatures[_as_printed(foe.cr)]),
            morale=tables.morale.monsters,
        )
        for foe in foes
    )
    return Side(domain=None, contingents=tuple(contingents))
