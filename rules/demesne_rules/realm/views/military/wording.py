"""All the wording about forces."""

from demesne_rules.realm.views.military import (
    battles,
    forces,
    halts,
    hunger,
    levies,
    marching,
    wages,
)

MILITARY_WORDING = (
    battles.words,
    forces.words,
    halts.words,
    hunger.words,
    levies.words,
    marching.words,
    wages.words,
)
