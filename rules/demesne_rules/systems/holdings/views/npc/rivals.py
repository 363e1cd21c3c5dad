"""Why a ruler builds a fort or a settlement, or seeks trade."""

from demesne_rules.engine.words.reports import Report
from demesne_rules.engine.words.text import counted, with_article
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.systems.holdings.npc.forts import FortOutgrown, LandInReach, NoFortYet
from demesne_rules.systems.holdings.npc.rivals import RoomToGrow, TradeWanted

words = Wording()


@words
def _room_to_grow(reason: RoomToGrow, reader: Reader) -> Report:
    return Report("Build a settlement: its territory has room for one")


@words
def _trade_wanted(reason: TradeWanted, reader: Reader) -> Report:
    return Report(f"Offer {name_of(reader.view, reason.other)} trade: they do not trade yet")


@words
def _no_fort_yet(reason: NoFortYet, reader: Reader) -> Report:
    return Report(f"Build {with_article(reason.kind.title())}: it has no fort to settle around")


@words
def _fort_outgrown(reason: FortOutgrown, reader: Reader) -> Report:
    kind = with_article(reason.kind.title())
    return Report(f"Enlarge {reason.fort.name} to {kind}: it can pay for that, and man it")


@words
def _land_in_reach(reason: LandInReach, reader: Reader) -> Report:
    kind, land = with_article(reason.kind.title()), counted(reason.hexes, "free hex")
    return Report(f"Build {kind} in hex {reason.place}: it would claim up to {land}")
