"""All the wording about forces."""

from demesne_rules.realm.views.military import (
    attacking,
    battles,
    fights,
    forces,
    halts,
    hunger,
    levies,
    marching,
    scouting,
    sieges,
    sorties,
    wages,
)

MILITARY_WORDING = (
    attacking.words,
    battles.words,
    fights.words,
    sorties.words,
    forces.words,
    halts.words,
    hunger.words,
    levies.words,
    marching.words,
    sieges.words,
    scouting.words,
    wages.words,
)
