"""The DM's choice of who looks after a domain without a player."""

from demesne_rules.engine.game import Game
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Keyword, named
from demesne_rules.realm import ways_out
from demesne_rules.realm.domains.domains import Domain, still_standing
from demesne_rules.realm.npc.temperaments import Character, Temperament


class SetTemperament(DmOrder, tag="set-temperament"):
    domain: str
    temperament: Keyword[Temperament]

    def decree(self, game: Game) -> str:
        domain = still_standing(named(game.all(Domain), self.domain, "domain"))
        if domain.players:
            raise Refusal(f"{domain.name} has a player.", ways_out.PUT_IN_CARE)
        game.put(Character(domain=domain.id, temperament=self.temperament))
        if self.temperament is Temperament.NONE:
            return f"{domain.name} is now yours to run by hand."
        return f"{domain.name} is now ruled by a {self.temperament}."
