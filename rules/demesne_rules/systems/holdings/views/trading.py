"""How trade agreements and their offers read."""

from demesne_rules.engine.ledger import net_lines
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.views.diplomacy import both
from demesne_rules.systems.holdings.settlements.trading import (
    TradeAgreed,
    TradeEnded,
    TradeOffer,
    TradeWouldEnd,
)

words = Wording()

_GAIN = "Each can count the other's settlements toward a Town or City, and gains a trade route."
_LOSS = "Nothing that is built or begun is lost, but no new zone will cross the border."


@words
def _offer(offer: TradeOffer, reader: Reader) -> Report:
    proposer, partner = name_of(reader.view, offer.proposer), name_of(reader.view, offer.domain)
    lines = [Line("Terms", offer.terms)] if offer.terms else []
    text = f"“{offer.words}” {_GAIN}" if offer.words else _GAIN
    return Report(f"{proposer} offers {partner} trade", text, lines)


@words
def _agreed(fact: TradeAgreed, reader: Reader) -> Report:
    title = f"{both(reader.view, fact.sides)} agree to trade"
    return Report(title, _GAIN, net_lines(fact.changes), tone="good")


@words
def _would_end(fact: TradeWouldEnd, reader: Reader) -> Report:
    return Report(f"Stop trading with {name_of(reader.view, fact.partner)}?", _LOSS, tone="bad")


@words
def _ended(fact: TradeEnded, reader: Reader) -> Report:
    ender, partner = (name_of(reader.view, side) for side in fact.sides)
    title = f"{ender} ends its trade agreement with {partner}"
    return Report(title, _LOSS, net_lines(fact.changes), tone="bad")
