"""Why a ruler seeks a pact."""

from demesne_rules.engine.words.reports import Report
from demesne_rules.engine.words.text import with_article
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.systems.liege.npc.rivals import PactWanted
from demesne_rules.systems.liege.pacts.pacts import PactKind

words = Wording()


@words
def _pact_wanted(reason: PactWanted, reader: Reader) -> Report:
    cause = "they do not trade yet" if reason.kind is PactKind.TRADE else "it has no kin abroad"
    if reason.against:
        cause = f"{name_of(reader.view, reason.against)} is too strong to face alone"
    partner = name_of(reader.view, reason.other)
    return Report(f"Offer {partner} {with_article(reason.kind)}: {cause}")
