"""Rolling the gains that a visitor brings or a quest pays."""

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.money import GP
from demesne_rules.realm.incidents.effects import Company, Gain, Reckoning
from demesne_rules.realm.land.hexes import hexes_of, people_in
from demesne_rules.realm.military.forces import finish_muster, musters_of, without_morale
from demesne_rules.systems.encounters.draw import Draw

MAP_TO = "Map to the "


def roll_coin(draw: Draw, dice: str) -> Gain:
    return Gain.reckoned(coin=draw.amount(dice, "amount", "coin", unit=GP))


def roll_citizens(draw: Draw, dice: str) -> Gain:
    rolled, percent = draw.amount(dice, "amount", "people"), draw.settings.arrivals_percent
    most = max(1, people_in(hexes_of(draw.game, draw.domain)) * percent // 100)
    if percent and most < rolled.amount:
        rolled = Reckoning(most, f"held to {percent}% of the people", rolled.rolls)
    return Gain.reckoned(people=rolled)


class Recruits(Company, tag="encounters.recruits"):
    """A levy under way is ready at once instead."""

    def apply(self, game: Game, domain: DomainId, why: str) -> list[Change]:
        if not (musters := [each for each in musters_of(game, domain) if each.is_levy]):
            return super().apply(game, domain, why)
        start = len(game.trail.ledger)
        finish_muster(game, musters[0])
        return without_morale(game.trail.ledger[start:])
