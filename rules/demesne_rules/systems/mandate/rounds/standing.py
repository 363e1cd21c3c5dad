"""Standing choices, which answer for a ruler in the middle of a round."""

from demesne_rules.engine.audience import court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.text import Keyword
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.systems.mandate.nations.nations import Stance, sheet_of
from demesne_rules.systems.mandate.nations.points import FOR_SALE
from demesne_rules.systems.mandate.nations.traits import one_of
from demesne_rules.systems.mandate.tables import MandateTables

NO_CHOICE = "no choice"


class StandingChanged(DomainFact):
    pass


class SetStanding(RulerOrder, tag="mandate-standing"):
    events: Keyword[Stance] | None = None
    offers: Keyword[Stance] | None = None
    pay_upkeep: bool | None = None
    rebuy: bool | None = None
    inflict: str | None = None
    sell_first: str | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        nation = sheet_of(game, domain)
        chosen = self.model_dump(exclude={"domain"}, exclude_none=True)
        events = [event.name for event in game.tables(MandateTables).events]
        for option, names, noun in (
            ("inflict", events, "Event"),
            ("sell_first", FOR_SALE, "trait"),
        ):
            if option in chosen:
                name = one_of((*names, NO_CHOICE), chosen[option], noun)
                chosen[option] = "" if name == NO_CHOICE else name
        game.put(nation.with_(standing=nation.standing.with_(**chosen)))
        game.tell(court(domain.id), StandingChanged(domain.id))
        return f"The standing choices of {domain.name} are changed."
