"""What each figure of these rules is for, and whether its value is good."""

from collections.abc import Iterable

from demesne_rules.engine.world import World
from demesne_rules.realm.views.figures.meanings import (
    Meaning,
    less_is_better,
    none_is_best,
)


def meanings(view: World) -> Iterable[Meaning]:
    return (
        Meaning(
            ["Unrest in *"],
            "A region's anger. Each point makes a revolt in fall likelier.",
            none_is_best,
            ["unrest", "anger"],
        ),
        Meaning(
            ["Chance of revolt in *"],
            "How likely the region is to rise this fall.",
            lambda *_: "Less is better, and lowering unrest lowers it.",
            ["revolt", "rebellion"],
        ),
        Meaning(
            ["Plague markers in *"],
            "Sickness, which kills in fall and can spread.",
            none_is_best,
            ["plague", "disease"],
        ),
        Meaning(
            ["Forages this year in *", "Levies this year in *"],
            "What you have taken from the region, which slows its growth.",
            less_is_better,
        ),
    )
