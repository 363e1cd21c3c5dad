"""The end of a domain. Its name and its ledger remain, as history."""

from demesne_rules.engine.audience import EVERYONE, DomainId, court, player
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Decision, Matter, Question, Request
from demesne_rules.engine.model import CourtEntity
from demesne_rules.realm.diplomacy.letters import Letter
from demesne_rules.realm.diplomacy.relations import Relation, allies_of, enemies_of
from demesne_rules.realm.diplomacy.treaties import pair, treaties_of
from demesne_rules.realm.diplomacy.war_and_peace import end_treaty, lay_down_arms, make_peace
from demesne_rules.realm.domains.corulers import set_rulers
from demesne_rules.realm.domains.domains import Domain, Estate, name_of, store_supplies
from demesne_rules.realm.land.hexes import hexes_of
from demesne_rules.realm.land.tenure import transfer_land
from demesne_rules.realm.military.forces import forces_of, reform
from demesne_rules.realm.money.arrears import Arrears, move_arrears
from demesne_rules.realm.money.treasury import Treasury, move_cash
from demesne_rules.realm.signals import DomainEnded, LandChanged


class DomainIsNoMore(DomainFact):
    heir: DomainId | None


class TiesLapsed(DomainFact):
    """For a domain that had a treaty, an oath or a war with one that has ended."""

    ended: DomainId


def end_domain(game: Game, domain: DomainId, heir: DomainId | None) -> None:
    """What it still has passes to the heir, or is lost."""
    old, start = game.get(Domain, domain), len(game.trail.ledger)
    why = f"The end of {old.name}"
    set_rulers(game, old.with_(ended=True, overlord=None), ())
    _close_matters(game, domain)
    for force in forces_of(game, domain):
        reform(game, force.with_(units=()), why)
    transfer_land(game, hexes_of(game, domain), heir, why, conquest=True)
    _empty_the_books(game, domain, heir, why)
    bound = _cut_ties(game, domain)
    game.signal(DomainEnded(domain))
    _drop_what_it_had(game, domain)

    changes = game.trail.ledger[start:]
    fact = DomainIsNoMore(domain, heir, changes=changes)
    for audience in (EVERYONE, *map(player, old.players)):
        game.tell(audience, fact)
    if heir:
        game.tell(court(heir), fact)
        game.log(heir, f"{name_of(game, heir)} annexed {old.name}.")
    for other in sorted({*bound, *filter(None, [old.overlord])} - {heir}):
        game.tell(court(other), TiesLapsed(other, domain, changes=changes))


def _close_matters(game: Game, domain: DomainId) -> None:
    for matter in game.all(Matter):
        if _concerns(matter.question, domain):
            game.remove(matter)
            game.trail.verdicts[matter.id] = f"{name_of(game, domain)} is no more"
            if isinstance(matter.question, Request):
                matter.question.called_off(game)


def _concerns(question: Question, domain: DomainId) -> bool:
    if isinstance(question, Request) and question.asker == court(domain):
        return True
    if isinstance(question, Decision) and question.asked_by() == domain:
        return True
    return domain in vars(question).values()


def _empty_the_books(game: Game, domain: DomainId, heir: DomainId | None, why: str) -> None:
    coin, stores = game.get(Treasury, domain).cash, game.get(Estate, domain).stores
    move_cash(game, domain, -coin, why)
    store_supplies(game, domain, -stores, why)
    game.put(game.get(Treasury, domain).with_(reserved=0, back_pay=0))
    if heir:
        move_cash(game, heir, coin, f"The treasury of {name_of(game, domain)}")
        store_supplies(game, heir, stores, f"The stores of {name_of(game, domain)}")
    for debt in game.all(Arrears):
        if domain in (debt.debtor, debt.creditor):
            move_arrears(game, debt.debtor, debt.creditor, -debt.amount, why)


def _cut_ties(game: Game, domain: DomainId) -> set[DomainId]:
    """Returns those on the other end. Its vassals go free."""
    enemies, allies = enemies_of(game, domain), allies_of(game, domain)
    treaties, vassals = treaties_of(game, domain), game.where(Domain, "overlord", domain)
    lay_down_arms(game, domain)
    for enemy in enemies:
        make_peace(game, domain, enemy)
    for treaty in treaties:
        end_treaty(game, treaty)
    for ally in allies:
        game.set(Relation, pair(domain, ally), None)
    for vassal in vassals:
        game.put(vassal.with_(overlord=None))
    partners = (treaty.partner_of(domain) for treaty in treaties)
    return {*enemies, *allies, *partners, *(vassal.id for vassal in vassals)}


def _drop_what_it_had(game: Game, domain: DomainId) -> None:
    """Its musters, projects, quests and the like. Its books, one of each, are kept under its id."""
    for kind in game.rules.kinds(CourtEntity).values():
        for entity in game.where(kind, "domain", domain):
            if entity.key != domain:
                game.remove(entity)
    for letter in game.where(Letter, "to", domain):
        game.remove(letter)


def restore(game: Game, change: LandChanged) -> None:
    """The DM can bring one back by giving it land."""
    if change.gainer and (domain := game.get(Domain, change.gainer)).ended:
        game.put(domain.with_(ended=False))
