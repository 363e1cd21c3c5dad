"""A nation's standing choices."""

from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.systems.mandate.nations.nations import sheet_of
from demesne_rules.systems.mandate.rounds.standing import StandingChanged

words = Wording()

STANDING_CHOICES = Line("A nation's Events, offers and upkeep", working="/mandate standing")


@words
def _standing_changed(fact: StandingChanged, reader: Reader) -> Report:
    return standing_report(reader.view, reader.view.get(Domain, fact.domain))


def standing_report(world: World, domain: Domain) -> Report:
    standing = sheet_of(world, domain).standing
    lines = [
        Line("Events", standing.events, "for those yet to be drawn; silence accepts"),
        Line(
            "Treaties between nations",
            standing.offers,
            "peace too; silence declines; accept agrees in advance",
        ),
        Line("Wealth upkeep", "pay" if standing.pay_upkeep else "lose a dot"),
        Line("On growing", "rebuy" if standing.rebuy else "give up", "what a patron paid for"),
        Line("Event for the next in initiative", standing.inflict or "left to the dice"),
        Line("Sold first when points are lost", standing.sell_first or "the newest purchase"),
    ]
    return Report(f"Standing choices of {domain.name}", lines=lines)
