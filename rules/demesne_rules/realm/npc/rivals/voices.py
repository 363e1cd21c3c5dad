"""Putting a ruler's own words into an order."""

from demesne_rules.engine.audience import DM, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.orders import Order
from demesne_rules.engine.words.phrases import deal
from demesne_rules.realm.npc.moves import Move
from demesne_rules.realm.npc.rivals.tables import RivalTables
from demesne_rules.realm.npc.temperaments import Temperament


def voiced(game: Game, move: Move, temperament: Temperament) -> Order:
    if move.spoken is None:
        return move.order
    (speech, hearer), tables = move.spoken, game.tables(RivalTables)
    phrases = tables.voices.get(temperament, {}).get(speech) or tables.replies[speech]
    words = deal(game, court(hearer) if hearer else DM, phrases)
    return move.order.model_copy(update={"words": words})
