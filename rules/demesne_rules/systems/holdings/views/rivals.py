"""Why a ruler builds a settlement, or seeks trade."""

from demesne_rules.engine.words.reports import Report
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.systems.holdings.npc.rivals import RoomToGrow, TradeWanted

words = Wording()


@words
def _room_to_grow(reason: RoomToGrow, reader: Reader) -> Report:
    return Report("Build a settlement: its territory has room for one")


@words
def _trade_wanted(reason: TradeWanted, reader: Reader) -> Report:
    return Report(f"Offer {name_of(reader.view, reason.other)} trade: they do not trade yet")
