"""What a figure is for and whether its value is good, which /domain why says before its rule."""

from collections.abc import Callable, Iterable, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from demesne_rules.engine.money import gp
from demesne_rules.engine.system import Slot
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.military.wages import peacetime_wages
from demesne_rules.realm.projects.labour import gives_labour
from demesne_rules.realm.views.figures.figure import Figure

Verdict = Callable[[World, Domain, Figure], str]


class Meaning(NamedTuple):
    names: Sequence[str]
    """Of figures, with * for any name within them."""
    does: str
    verdict: Verdict
    everyday: Sequence[str] = ()
    """What else people call it, in lower case."""

    def covers(self, figure: Figure) -> bool:
        return any(fnmatchcase(figure.name, name) for name in self.names)


MEANINGS = Slot[Callable[[World], Iterable[Meaning]]]()


def meanings_in(view: World) -> list[Meaning]:
    return [meaning for each in view.provided(MEANINGS) for meaning in each(view)]


def introduction(view: World, domain: Domain, figure: Figure) -> str:
    for meaning in meanings_in(view):
        if meaning.covers(figure):
            return f"{meaning.does} {meaning.verdict(view, domain, figure)}"
    return ""


def more_is_better(view: World, domain: Domain, figure: Figure) -> str:
    return "You have none, and more is better." if figure.value == 0 else "More is better."


def less_is_better(view: World, domain: Domain, figure: Figure) -> str:
    return "Good: there is none." if figure.value == 0 else "Less is better."


def none_is_best(view: World, domain: Domain, figure: Figure) -> str:
    return "Good: there is none." if figure.value == 0 else "Bad: none is best."


def neither(view: World, domain: Domain, figure: Figure) -> str:
    return "It is neither good nor bad in itself."


def high_is_good(view: World, domain: Domain, figure: Figure) -> str:
    """For a figure on a scale."""
    return ("Bad: it is low.", "It is middling.", "Good: it is high.")[_third(figure)]


def low_is_good(view: World, domain: Domain, figure: Figure) -> str:
    return ("Good: it is low.", "Take care: it is building up.", "Bad: it is high.")[_third(figure)]


def _third(figure: Figure) -> int:
    assert figure.dial is not None
    return min(2, 3 * int(figure.value) // max(1, figure.dial.most))


def _enough_coin(view: World, domain: Domain, figure: Figure) -> str:
    cash, wages = int(figure.value), peacetime_wages(view, domain.id)
    if not cash:
        return "Bad: it is empty."
    if cash < wages:
        return f"Low: it is less than your troops' {gp(wages)} of wages in peacetime."
    if wages:
        return f"Good: it covers your troops' {gp(wages)} of wages in peacetime."
    return "You owe your troops no wages, and more is better."


def meanings(view: World) -> Iterable[Meaning]:
    if gives_labour(view):
        yield Meaning(
            ["Labour"],
            "Work that builds your projects in place of coin.",
            more_is_better,
            ["labor", "workers"],
        )
    yield from (
        Meaning(
            ["Treasury"],
            "Your gold. It pays for troops, building and all else that you order.",
            _enough_coin,
            ["gold", "money", "coin", "coins", "cash", "gp", "funds"],
        ),
        Meaning(
            ["People", "Families", "People in *"],
            "Your subjects. Income, labour and levies all come from them.",
            more_is_better,
            ["population", "peasants", "subjects"],
        ),
        Meaning(["Services"], "Work that your people owe, spent in place of coin.", more_is_better),
        Meaning(["XP"], "It is for your character's own sheet.", more_is_better, ["experience"]),
        Meaning(
            ["Stores", "Supplies of *", "Days of food for *"],
            "Food for troops, who go hungry abroad without it.",
            more_is_better,
            ["food", "supplies"],
        ),
        Meaning(["Trade routes"], "Your ties of trade abroad.", more_is_better, ["trade"]),
        Meaning(
            ["Troops in *", "Recruits of *"],
            "Those who fight for you.",
            lambda *_: "More win battles, but all except a household draw wages.",
            ["army", "troops", "soldiers"],
        ),
        Meaning(
            ["Morale of *"],
            "A force's will to fight. It counts in battle, and troops who lose it desert.",
            high_is_good,
            ["morale"],
        ),
        Meaning(["Troops' wages"], "What your army costs.", less_is_better, ["wages", "pay"]),
        Meaning(
            ["Wages owed", "Owed to *"],
            "A debt of yours.",
            none_is_best,
            ["debt", "debts", "arrears"],
        ),
        Meaning(["Rebels in *"], "Your own people, in arms against you.", none_is_best, ["rebels"]),
        Meaning(
            ["Weeks until *", "Weeks to go for *"],
            "How long you must wait.",
            lambda *_: "Less is better.",
        ),
    )
