"""What each figure of these rules is for, and whether its value is good."""

from collections.abc import Iterable

from demesne_rules.engine.world import World
from demesne_rules.realm.views.figures.meanings import (
    Meaning,
    less_is_better,
    more_is_better,
    none_is_best,
)


def meanings(view: World) -> Iterable[Meaning]:
    return (
        Meaning(
            ["Level"],
            "How far your domain is developed. It sets your labor and what you can requisition.",
            lambda *_: "Higher is better.",
            ["development"],
        ),
        Meaning(
            ["Labor free"],
            "Work that you can put to building, in place of coin.",
            more_is_better,
            ["labour", "workers"],
        ),
        Meaning(["Territory"], "The land that your forts keep for you.", more_is_better, ["land"]),
        Meaning(["Undefended"], "Land that is slipping from you.", none_is_best),
        Meaning(
            ["Influence of *"],
            "How far a fort can hold land.",
            more_is_better,
            ["influence", "reach"],
        ),
        Meaning(
            ["Garrison of *"], "The troops who defend a fort's land.", more_is_better, ["garrison"]
        ),
        Meaning(
            ["Hazard of *"],
            "It shifts the die that brings a fort its troubles and its progress.",
            lambda *_: "Less is safer.",
            ["hazard"],
        ),
        Meaning(
            ["Exhaustion of *"],
            "Overdue repairs, which shorten a fort's reach.",
            none_is_best,
            ["exhaustion", "repairs"],
        ),
        Meaning(["Maintenance"], "What your forts cost to keep up.", less_is_better, ["upkeep"]),
        Meaning(
            ["Progress of *"], "How near the work is to its end.", lambda *_: "More is better."
        ),
        Meaning(
            ["Can levy"],
            "How many more of your people you can call to arms.",
            more_is_better,
            ["levy"],
        ),
    )
