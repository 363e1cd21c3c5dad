"""Ending a war by agreement."""

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import withdraw
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Words, listed
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.offers import ACCEPT_OR_DECLINE, Offer, propose
from demesne_rules.realm.diplomacy.parties import tell_parties
from demesne_rules.realm.diplomacy.relations import are_enemies, enemies_of
from demesne_rules.realm.diplomacy.tribute import Payment, PaymentTerms
from demesne_rules.realm.diplomacy.war_and_peace import WarEnded, end_war
from demesne_rules.realm.domains.domains import Domain, name_of, other_domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.signals import PeaceMade


class WouldOfferPeace(DomainFact):
    enemy: DomainId
    payment: Payment | None


class Peace(Offer, tag="war.peace"):
    answers = ACCEPT_OR_DECLINE
    custom = ACCEPT_OR_DECLINE.custom("offers of peace")

    sender: DomainId
    words: str = ""

    def asked_by(self) -> DomainId:
        return self.sender

    def subject(self, world: World) -> str:
        return "peace"

    def check(self, world: World) -> None:
        _check_war(world, self.sender, self.domain)

    def take_effect(self, game: Game) -> None:
        sides = self.sender, self.domain
        tell_parties(game, sides, WarEnded(sides))
        end_war(game, *sides)


def _check_war(world: World, own: DomainId, other: DomainId) -> None:
    if not are_enemies(world, own, other):
        raise Refusal(f"{name_of(world, own)} is not at war with {name_of(world, other)}.")


def enemy_meant(world: World, own: Domain, name: str | None) -> DomainId:
    """The named enemy, or else the only one."""
    if name is not None:
        enemy = other_domain(world, own, name).id
        _check_war(world, own.id, enemy)
        return enemy
    if not (enemies := enemies_of(world, own.id)):
        raise Refusal(f"{own.name} is at war with nobody.")
    if len(enemies) > 1:
        names = listed((name_of(world, each) for each in enemies), "or")
        raise Refusal(f"Which enemy? Name it with to: {names}.")
    return enemies[0]


class OfferPeace(RulerOrder, PaymentTerms, tag="offer-peace"):
    to: str | None = None
    words: Words = ""

    def rule(self, game: Game, domain: Domain) -> str:
        enemy = enemy_meant(game, domain, self.to)
        payment = self.payment(domain.id, enemy)
        offer = Peace(domain=enemy, sender=domain.id, words=self.words, payment=payment)
        propose(game, offer)
        game.confirm(WouldOfferPeace(domain.id, enemy, payment))
        return f"{domain.name} offered peace to {name_of(game, enemy)}."


def drop_offers_of_peace(game: Game, peace: PeaceMade) -> None:
    """What was offered in one war must not end the next."""
    withdraw(
        game,
        lambda q: isinstance(q, Peace) and {q.sender, q.domain} == set(peace),
        "The war is over",
    )
