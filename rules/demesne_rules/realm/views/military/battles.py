"""Battles, for the DM who records one, for everyone, and for each side."""

from collections.abc import Sequence

from demesne_rules.engine.ledger import moved, net_lines
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import counted, listed
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.military.battles import BattleAsked, BattleSuffered
from demesne_rules.realm.military.combat.battlefields import BattleFought, battle_summary
from demesne_rules.realm.military.forces import without_morale_of_the_lost

_HEXES_NAMED = 8

words = Wording()


@words
def _battle_asked(fact: BattleAsked, reader: Reader) -> Report:
    tolls = [
        moved(
            f"Troops of {name_of(reader.view, side.domain)}",
            side.troops,
            side.troops - side.losses,
            listed(force.name for force in side.forces) if side.forces else "",
        )
        for side in fact.sides
    ]
    text = battle_summary(reader.view, fact.battle)
    if fact.settles:
        text += " This settles the fight that waits on the desk."
    if fact.last_land and fact.battle.winner:
        text += " It is the loser's last land: the winner takes its treasury, and decides its fate."
    elif fact.last_land:
        text += " It is the loser's last land: the domain ends unless its ruler holds on."
    return Report("Record this battle?", text, [*tolls, *_spoils(fact.battle)], tone="bad")


@words
def _battle_fought(fact: BattleFought, reader: Reader) -> Report:
    result = battle_summary(reader.view, fact)
    text = f"{result}\n\n{fact.words}" if fact.words else result
    return Report("A battle is fought", text, _spoils(fact), result=result)


@words
def _battle_suffered(fact: BattleSuffered, reader: Reader) -> Report:
    battle, side = fact.battle, fact.side
    won = side.domain == battle.winner
    lines = [
        Line("Troops lost", f"{side.losses:,}" if side.losses else "none"),
        *_land("Land won" if won else "Land lost", battle.land),
        *net_lines(without_morale_of_the_lost(fact.changes)),
        *(Line(force.name, f"now stands in hex {force.hex}") for force in fact.stopped),
    ]
    title = f"{'Victory' if won else 'Defeat'} for {name_of(reader.view, side.domain)}"
    text = f"{battle_summary(reader.view, battle)}\n\n{battle.words}".strip()
    return Report(title, text, lines, tone="good" if won else "bad")


def _spoils(battle: BattleFought) -> list[Line]:
    return _land("Land taken" if battle.winner else "Land lost", battle.land)


def _land(label: str, hexes: Sequence[HexId]) -> list[Line]:
    if not hexes:
        return []
    more = " and more" if len(hexes) > _HEXES_NAMED else ""
    return [Line(label, counted(len(hexes), "hex"), ", ".join(hexes[:_HEXES_NAMED]) + more)]
