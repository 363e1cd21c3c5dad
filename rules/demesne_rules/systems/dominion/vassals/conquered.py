"""The books and oaths of a domain that has been conquered."""

from demesne_rules.engine.game import Game
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.money.treasury import Treasury, move_services
from demesne_rules.realm.signals import DomainEnded, Subjugated
from demesne_rules.systems.dominion.economy.dues import take_back_services
from demesne_rules.systems.dominion.economy.income import Assessment
from demesne_rules.systems.dominion.economy.statement import note_closing
from demesne_rules.systems.dominion.events.plans import Plan
from demesne_rules.systems.dominion.vassals.fealty import set_overlord
from demesne_rules.systems.dominion.vassals.lordship import Government, Way, record_gain


def swear_the_conquered(game: Game, oath: Subjugated) -> None:
    set_overlord(game, oath.vassal, oath.liege)
    record_gain(game, oath.liege, Way.CONQUEST, oath.vassal)


def close_for_good(game: Game, ended: DomainEnded) -> None:
    """Nothing is due to it or from it at the month's end, so it has no further statement."""
    domain = ended.domain
    game.put(Assessment(domain=domain))
    game.put(Government(domain=domain))
    move_services(game, domain, -game.get(Treasury, domain).services, "Services lapse")
    note_closing(game, domain)
    for month in game.where(Assessment, "liege", domain):
        game.put(month.with_(liege=None))
    for plan in game.where(Plan, "domain", domain):
        game.remove(plan)
    take_back_services(game, [each.id for each in game.all(Domain)], "A vassal has fallen")
