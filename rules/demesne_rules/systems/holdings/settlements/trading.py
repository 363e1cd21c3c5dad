"""Making and ending trade agreements. Where pacts are sealed by custom, those make them."""

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Words
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.offers import AGREE_OR_REFUSE, Offer, check_peace, propose
from demesne_rules.realm.diplomacy.parties import tell_parties
from demesne_rules.realm.diplomacy.trade import agreement_of, close_trade, open_trade
from demesne_rules.realm.diplomacy.treaties import Sides
from demesne_rules.realm.domains.domains import Domain, other_domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.subjects import Subject
from demesne_rules.systems.holdings import ways_out


class TradeAgreed(Fact):
    sides: Sides


class TradeWouldEnd(Fact):
    partner: DomainId


class TradeEnded(Fact):
    sides: Sides
    """The one that ended it first."""


class OfferTrade(RulerOrder, tag="holdings-offer-trade"):
    partner: str
    terms: Words = ""
    words: Words = ""

    def rule(self, game: Game, domain: Domain) -> str:
        partner = other_domain(game, domain, self.partner)
        if game.has_rules_for(Subject.PACTS):
            raise Refusal("In this campaign trade is sealed as a pact.", ways_out.PROPOSE_TRADE)
        offer = TradeOffer(
            domain=partner.id, proposer=domain.id, terms=self.terms, words=self.words
        )
        propose(game, offer)
        return f"{domain.name} offered {partner.name} a trade agreement."


class TradeOffer(Offer, tag="holdings.trade-offer"):
    custom = AGREE_OR_REFUSE.custom("offers of trade")

    proposer: DomainId
    terms: str
    words: str = ""

    def asked_by(self) -> DomainId:
        return self.proposer

    def subject(self, world: World) -> str:
        return "a trade agreement"

    def check(self, world: World) -> None:
        check_peace(world, self.proposer, self.domain)
        if agreement_of(world, self.proposer, self.domain):
            raise Refusal("You already have a trade agreement with them.")

    def take_effect(self, game: Game) -> None:
        sides = self.proposer, self.domain
        tell_parties(game, sides, TradeAgreed(sides, changes=open_trade(game, *sides)))


class EndTrade(RulerOrder, tag="holdings-end-trade"):
    partner: str

    def rule(self, game: Game, domain: Domain) -> str:
        partner = other_domain(game, domain, self.partner)
        if (agreement := agreement_of(game, domain.id, partner.id)) is None:
            raise Refusal(f"You have no trade agreement with {partner.name}.")
        if agreement.by_pact and game.has_rules_for(Subject.PACTS):
            raise Refusal("That agreement is a sealed pact.", ways_out.END_PACT)
        game.confirm(TradeWouldEnd(partner.id))
        sides = domain.id, partner.id
        tell_parties(game, sides, TradeEnded(sides, changes=close_trade(game, *sides)))
        return f"{domain.name} ends its trade agreement with {partner.name}."
