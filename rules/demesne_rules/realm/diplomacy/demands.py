"""Tribute by itself: demanding it, offering it, and stopping it."""

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Words
from demesne_rules.engine.world import World
from demesne_rules.realm import ways_out
from demesne_rules.realm.diplomacy.offers import Offer, check_peace, propose
from demesne_rules.realm.diplomacy.parties import tell_parties
from demesne_rules.realm.diplomacy.tribute import Payment, PaymentTerms, Tribute, tributes_between
from demesne_rules.realm.domains.domains import Domain, name_of, other_domain
from demesne_rules.realm.domains.orders import RulerOrder


class TributeOffer(Offer, tag="tribute-offer"):
    """It is a demand if the domain that is asked would pay."""

    sender: DomainId
    payment: Payment
    words: str = ""

    def asked_by(self) -> DomainId:
        return self.sender

    def subject(self, world: World) -> str:
        return "tribute"

    def check(self, world: World) -> None:
        payer, payee = self.payment.payer, self.payment.payee
        check_peace(world, payer, payee)
        if any(each.payer == payer for each in tributes_between(world, payer, payee)):
            raise Refusal(f"{name_of(world, payer)} already pays {name_of(world, payee)} tribute.")

    def take_effect(self, game: Game) -> None:
        """The payment is all that there is to it."""


class ProposeTribute(RulerOrder, PaymentTerms, tag="propose-tribute"):
    to: str
    words: Words = ""

    def rule(self, game: Game, domain: Domain) -> str:
        other = other_domain(game, domain, self.to)
        if (payment := self.payment(domain.id, other.id)) is None:
            raise Refusal("Say what you would pay: coin, tribute or both.")
        offer = TributeOffer(domain=other.id, sender=domain.id, payment=payment, words=self.words)
        propose(game, offer)
        deed = "demanded tribute of" if self.they_pay else "offered tribute to"
        return f"{domain.name} {deed} {other.name}."


class TributeStopped(DomainFact):
    """Its domain is the side that stopped it."""

    tributes: tuple[Tribute, ...]


class WouldStopTribute(DomainFact):
    tributes: tuple[Tribute, ...]


class StopTribute(RulerOrder, tag="stop-tribute"):
    """A payer breaks its word. A payee lets the payer off."""

    partner: str

    def rule(self, game: Game, domain: Domain) -> str:
        other = other_domain(game, domain, self.partner)
        if not (running := tributes_between(game, domain.id, other.id)):
            raise Refusal(f"No tribute passes between {domain.name} and {other.name}.")
        own = [each for each in running if each.payer == domain.id]
        tributes = tuple(each for each in own if not each.is_part_of_a_pact(game))
        if own and not tributes:
            raise Refusal(f"That tribute is a term of your {own[0].basis}.", ways_out.END_PACT)
        tributes = tributes or tuple(running)
        game.confirm(WouldStopTribute(domain.id, tributes))
        for tribute in tributes:
            game.remove(tribute)
        tell_parties(game, (domain.id, other.id), TributeStopped(domain.id, tributes))
        return f"{domain.name} ended the tribute between it and {other.name}."
