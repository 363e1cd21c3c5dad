"""Who is to be fought."""

from demesne_rules.engine.model import Frozen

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
    """0 where the rules leave their number and their strength to the DM."""
    cr: float = 0
    """The challenge rating of one, which only the DM is shown."""

    def __str__(self) -> str:
        if self.count <= 1:
            return f"a lone {self.name}" if self.count else self.name
        number = _NUMBERS[self.count] if self.count < len(_NUMBERS) else f"{self.count:,}"
        return f"{number} {self.plural}"
