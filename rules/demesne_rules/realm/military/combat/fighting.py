"""Joining battle."""

from collections.abc import Mapping

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.realm.military.combat.reckoning import DICE, result_of, winner_and_loser
from demesne_rules.realm.military.combat.sides import BattleDecided, Fight
from demesne_rules.realm.military.combat.tables import WarTables
from demesne_rules.realm.military.forces import Force, is_engaged, lose_share

__all__ = ["BattleDecided", "is_engaged", "join_battle"]


def join_battle(game: Game, fight: Fight, plans: Mapping[DomainId, str] = {}) -> None:
    rolls = (game.roll(DICE, step, fight.hex).total for step in ("war.attack", "war.defence"))
    result = result_of(game.tables(WarTables), fight, *rolls)
    sides = winner_and_loser(fight, result.attacker_won)
    for side, losses in zip(sides, (result.winner_losses, result.loser_losses), strict=True):
        forces = [game.get(Force, key) for key in side.forces]
        lose_share(game, forces, sum(losses), "Lost in battle")
    if fight.stakes:
        fight.stakes.decided(game, fight, attacker_won=result.attacker_won)
    game.signal(BattleDecided(fight, result.attacker_won))
