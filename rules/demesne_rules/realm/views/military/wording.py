"""All the wording about forces."""

from demesne_rules.realm.views.military import battles, forces, levies, wages

MILITARY_WORDING = (battles.words, forces.words, levies.words, wages.words)
