"""Offering, answering and ending pacts."""

from demesne_rules.engine.audience import EVERYONE, DomainId
from demesne_rules.engine.calendar import Season, season_of
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import waiting, withdraw
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Keyword, Words, named, one_of, with_article
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.offers import (
    ACCEPT_OR_DECLINE,
    Offer,
    check_peace,
    propose,
    take_back,
)
from demesne_rules.realm.diplomacy.treaties import Sides
from demesne_rules.realm.diplomacy.tribute import PaymentTerms
from demesne_rules.realm.diplomacy.war_and_peace import end_treaty
from demesne_rules.realm.domains.domains import Domain, name_of, other_domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.systems.liege import ways_out
from demesne_rules.systems.liege.pacts.pacts import (
    Pact,
    PactKind,
    pacts_of,
    seal,
    send_retinue,
    tell_both,
)


class PactAgreed(Fact):
    pact: Pact


class PactWouldEnd(Fact):
    partner: DomainId
    pact: Pact


class PactEnded(Fact):
    sides: Sides
    """The one that ended it first."""
    kind: PactKind
    was_sealed: bool
    retinue_leaves: bool


class PactOffer(Offer, tag="liege.offer"):
    answers = ACCEPT_OR_DECLINE
    custom = answers.custom("pacts")

    pact: Pact
    at_once: bool
    words: str = ""
    """What is said with it, which is no part of the pact."""

    def asked_by(self) -> DomainId:
        return self.pact.proposer

    def subject(self, world: World) -> str:
        return with_article(self.pact.kind)

    def check(self, world: World) -> None:
        check_peace(world, *self.pact.sides)
        if standing := world.find(Pact, self.pact.key):
            if standing.sealed is not None:
                raise Refusal(f"You already have {self.subject(world)} with them.")
            if not self.at_once:
                raise Refusal(
                    f"You have agreed on {self.subject(world)}. To hasten it, set at_once to True."
                )

    def seal(self, game: Game) -> None:
        """The pact carries the payment, since it may not be sealed until summer."""
        self.take_effect(game)

    def take_effect(self, game: Game) -> None:
        pact = self.pact.with_(payment=self.payment)
        if self.at_once:
            seal(game, pact)
            return
        tell_both(game, game.put(pact), PactAgreed(pact), "is agreed")
        if season_of(game.week) is Season.SPRING:
            send_retinue(game, pact)


class ProposePact(RulerOrder, PaymentTerms, tag="propose-pact"):
    partner: str
    kind: Keyword[PactKind] = PactKind.ALLIANCE
    terms: Words = ""
    words: Words = ""
    at_once: bool = False

    def rule(self, game: Game, domain: Domain) -> str:
        partner = other_domain(game, domain, self.partner)
        pact = Pact(proposer=domain.id, partner=partner.id, kind=self.kind, terms=self.terms)
        payment = self.payment(domain.id, partner.id)
        if standing := game.find(Pact, pact.key):
            pact = pact.with_(terms=self.terms or standing.terms)
            payment = payment or standing.payment
        offer = PactOffer(
            domain=partner.id, pact=pact, at_once=self.at_once, payment=payment, words=self.words
        )
        propose(game, offer)
        return f"{domain.name} proposed {with_article(self.kind)} with {partner.name}."


def _offered_by(world: World, domain: DomainId) -> dict[str, PactOffer]:
    return {o.pact.key: o for o in waiting(world, PactOffer) if o.pact.proposer == domain}


def _undertakings(world: World, domain: DomainId) -> list[Pact]:
    """The domain's pacts, and those that it has offered."""
    offered = (offer.pact for offer in _offered_by(world, domain).values())
    return list({pact.key: pact for pact in (*offered, *pacts_of(world, domain))}.values())


def partners_of(world: World, domain: DomainId) -> list[Domain]:
    others = dict.fromkeys(pact.partner_of(domain) for pact in _undertakings(world, domain))
    return [world.get(Domain, other) for other in others]


class EndPact(RulerOrder, tag="end-pact"):
    partner: str | None = None
    kind: Keyword[PactKind] | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        pact = self._meant(game, domain)
        if game.find(Pact, pact.key) is None:
            return take_back(game, domain.id, _offered_by(game, domain.id)[pact.key])
        partner = pact.partner_of(domain.id)
        game.confirm(PactWouldEnd(partner, pact))
        # An offer to hasten the pact would otherwise outlive it, and could still seal it.
        withdraw(game, lambda q: isinstance(q, PactOffer) and q.pact.key == pact.key, "Taken back")
        changes = end_treaty(game, pact)
        fact = PactEnded(
            (domain.id, partner), pact.kind, pact.is_public, pact.visiting, changes=changes
        )
        tell_both(game, pact, fact, f"is ended by {domain.name}")
        if pact.is_public:
            game.tell(EVERYONE, fact)
        pact.broken_by(game, domain.id)
        return f"{domain.name} ended its {pact.kind} with {name_of(game, partner)}."

    def _meant(self, world: World, domain: Domain) -> Pact:
        pacts = [pact for pact in _undertakings(world, domain.id) if self.kind in (None, pact.kind)]
        if self.partner is not None:
            partner = named(partners_of(world, domain.id), self.partner, "partner of yours")
            pacts = [pact for pact in pacts if partner.id in pact.sides]
        if not pacts:
            raise Refusal(f"You have no such {self.kind or 'pact'} to end.", ways_out.LIST_PACTS)
        if len(pacts) > 1:
            names = [f"{p.kind} with {name_of(world, p.partner_of(domain.id))}" for p in pacts]
            raise Refusal(f"Which pact? Give its partner and kind: the {one_of(names)}.")
        return pacts[0]
