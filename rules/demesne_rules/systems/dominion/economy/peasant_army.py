"""The peasant army."""

from demesne_rules.engine.audience import court
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Count
from demesne_rules.realm.diplomacy.relations import is_at_war
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.military.forces import Arm, Unit
from demesne_rules.realm.military.levies import (
    LevyAsked,
    call_up,
    check_direct_levy,
    check_levy_room,
    levy_room,
    mustering_ground,
)
from demesne_rules.systems.dominion import ways_out
from demesne_rules.systems.dominion.confidence.score import band_of


class Muster(RulerOrder, tag="muster"):
    peasants: Count | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        check_direct_levy(game)
        if not is_at_war(game, domain.id):
            raise Refusal("Peasants muster only in war.", ways_out.GO_TO_WAR)
        if not (band := band_of(game, domain.id)).income:
            raise Refusal(f"{domain.name} is {band.name}: its peasants are in arms against you.")
        if self.peasants == 0:
            raise Refusal("Ask for at least 1 peasant, or leave out the number to call them all.")
        count = self.peasants or max(1, levy_room(game, domain.id))
        check_levy_room(game, domain.id, count)
        unit = Unit(arm=Arm.PEASANTS, count=count, wages_from=game.week)
        levy = call_up(game, domain.id, "Peasant army", mustering_ground(game, domain.id), [unit])
        game.confirm(LevyAsked(levy))
        game.tell(court(domain.id), levy)
        return f"{domain.name} mustered {count:,} peasants."
