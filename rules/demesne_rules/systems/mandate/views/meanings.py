"""What each figure of these rules is for, and whether its value is good."""

from collections.abc import Iterable

from demesne_rules.engine.world import World
from demesne_rules.realm.views.figures.meanings import (
    Meaning,
    low_is_good,
    more_is_better,
    none_is_best,
)
from demesne_rules.systems.mandate.nations.traits import (
    ABILITIES,
    ARSENAL,
    ATTRIBUTES,
    MIGHT,
    PANOPLY,
    VIRTUES,
)


def meanings(view: World) -> Iterable[Meaning]:
    return (
        Meaning(
            ["Limit"],
            "The strain on your nation, which breaks down for a turn when it is full.",
            low_is_good,
            ["strain", "stress"],
        ),
        Meaning(["Limit of *"], "The strain on a leader.", low_is_good),
        Meaning(["Willpower"], "What your nation spends in order to act.", more_is_better),
        Meaning(["Magnitude", "Size"], "How great your nation is.", more_is_better),
        Meaning(
            ATTRIBUTES,
            "An Attribute: each dot is a die for the actions that use it.",
            more_is_better,
        ),
        Meaning(
            ABILITIES, "An Ability: each dot is a die for the actions that use it.", more_is_better
        ),
        Meaning(
            VIRTUES,
            "A Virtue: part of your nation's character. The best one restores Willpower.",
            lambda *_: "Higher is stronger.",
        ),
        Meaning(
            [ARSENAL, MIGHT, PANOPLY], "A Background: a resource of your nation's.", more_is_better
        ),
        Meaning(["Wealth"], "What keeps up your nation's arms and splendour.", more_is_better),
        Meaning(["Fortifications"], "Your nation's defences.", more_is_better),
        Meaning(
            ["Internal points", "Patron points", "External points"],
            "Bonus points, which buy dots of traits.",
            more_is_better,
            ["bonus points"],
        ),
        Meaning(
            ["Lost internal points", "* damage"], "Harm that your nation has taken.", none_is_best
        ),
        Meaning(["* boost", "Research in *"], "Extra dice, for a time.", more_is_better),
        Meaning(["Spies in *"], "Your agents in another nation.", more_is_better, ["spies"]),
    )
