"""News for both parties to an agreement."""

from demesne_rules.engine.audience import court
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.realm.diplomacy.treaties import Sides
from demesne_rules.realm.domains.domains import Domain


def tell_parties(game: Game, parties: Sides, fact: Fact) -> None:
    # The news of two domains without players would reach the DM twice.
    ruled = any(game.get(Domain, party).players for party in parties)
    for party in parties if ruled else parties[:1]:
        game.tell(court(party), fact)
