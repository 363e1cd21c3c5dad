"""What each figure of these rules is for, and whether its value is good."""

from collections.abc import Iterable

from demesne_rules.engine.world import World
from demesne_rules.realm.views.figures.meanings import (
    Meaning,
    more_is_better,
)


def meanings(view: World) -> Iterable[Meaning]:
    return (
        Meaning(["Weeks left for *"], "The time in which to finish a quest.", more_is_better),
        Meaning(["* favours"], "A visitor's goodwill, which helps you once.", more_is_better),
        Meaning(
            ["Income a month from *", "Payments to come from *"],
            "Coin from a bargain that you struck.",
            more_is_better,
        ),
    )
