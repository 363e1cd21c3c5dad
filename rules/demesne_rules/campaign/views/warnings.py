"""The warnings that any ruler's order can get at the door."""

from demesne_rules.campaign.check import WouldHarm, WouldOnlyPay
from demesne_rules.engine.ledger import net_lines
from demesne_rules.engine.words.reports import Report
from demesne_rules.engine.words.text import listed
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.realm.domains.domains import name_of

words = Wording()


@words
def _would_harm(fact: WouldHarm, reader: Reader) -> Report:
    figures = listed(dict.fromkeys(change.figure for change in fact.harms))
    title = f"Go on, at this cost to {name_of(reader.view, fact.domain)}?"
    return Report(title, f"It worsens {figures}.", net_lines(fact.changes), tone="bad")


@words
def _would_only_pay(fact: WouldOnlyPay, reader: Reader) -> Report:
    text = f"It changes nothing else in the books of {name_of(reader.view, fact.domain)}."
    return Report("Pay for this?", text, net_lines(fact.changes))
