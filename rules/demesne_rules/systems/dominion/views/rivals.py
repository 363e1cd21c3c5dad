"""Why a ruler breaks an oath, or holds a tournament."""

from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Report
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.systems.dominion.npc.rivals import CoinLiesIdle, LiegeIsLosing

words = Wording()


@words
def _liege_is_losing(reason: LiegeIsLosing, reader: Reader) -> Report:
    return Report(f"Renounce {name_of(reader.view, reason.liege)}: its liege is losing a war")


@words
def _coin_lies_idle(reason: CoinLiesIdle, reader: Reader) -> Report:
    return Report(f"Hold a tournament: {gp(reason.surplus)} lies idle")
