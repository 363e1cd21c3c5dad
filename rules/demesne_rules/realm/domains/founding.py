"""Opening a new domain's books."""

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.realm.domains.domains import Domain, Estate
from demesne_rules.realm.land.hexes import hexes_of, people_in
from demesne_rules.realm.military.forces import Unit, raise_force
from demesne_rules.realm.money.treasury import Treasury, move_cash
from demesne_rules.realm.settings import CampaignSettings


def establish(game: Game, domain: Domain, treasury: int) -> None:
    """The people of any land that it already holds are its first ledger line."""
    game.put(domain)
    game.put(Estate(domain=domain.id))
    game.put(Treasury(domain=domain.id))
    move_cash(game, domain.id, treasury, "Opening treasury")
    game.record(domain.id, "people", 0, people_in(hexes_of(game, domain.id)), "Opening census")


def raise_household(game: Game, domain: DomainId) -> None:
    if household := game.one(CampaignSettings).household:
        raise_force(game, domain, "Household", Unit(count=household))
