"""Standing choices, which answer for a ruler in the middle of a round."""

from demesne_rules.engine.audience import court
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import Keyword
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.systems.mandate.nations.nations import Stance, sheet_of
from demesne_rules.systems.mandate.nations.points import FOR_SALE
from demesne_rules.systems.mandate.nations.traits import one_of
from demesne_rules.systems.mandate.tables import MandateTables

NO_CHOICE = "no choice"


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
        game.tell(court(domain.id), standing_report(game, domain))
        return f"The standing choices of {domain.name} are changed."


def standing_report(world: World, domain: Domain) -> Report:
    standing = sheet_of(world, domain).standing
    lines = [
        Line("Events", standing.events, "for those yet to be drawn; silence accepts"),
        Line(
            "Offers of peace or treaty",
            standing.offers,
            "silence declines; accept agrees in advance",
        ),
        Line("Wealth upkeep", "pay" if standing.pay_upkeep else "lose a dot"),
        Line("On growing", "rebuy" if standing.rebuy else "give up", "what a patron paid for"),
        Line("Event for the next in initiative", standing.inflict or "left to the dice"),
        Line("Sold first when points are lost", standing.sell_first or "the newest purchase"),
    ]
    return Report(f"Standing choices of {domain.name}", lines=lines)
