"""News for both parties to an agreement."""

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.reports import Report
from demesne_rules.realm.domains.domains import Domain


def tell_parties(game: Game, parties: tuple[DomainId, DomainId], fact: Fact | Report) -> None:
    # The news of two domains without players would reach the DM twice.
    ruled = any(game.get(Domain, party).players for party in parties)
    for party in parties if ruled else parties[:1]:
        game.tell(court(party), fact)
