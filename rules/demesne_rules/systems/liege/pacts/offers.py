"""Offering, answering and ending pacts."""

from collections.abc import Sequence

from demesne_rules.engine.audience import EVERYONE, DomainId, court
from demesne_rules.engine.calendar import Season, season_of
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import (
    Custom,
    Decision,
    Option,
    Stance,
    ask_ruler,
    waiting,
    withdraw,
)
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import Keyword, Words, listed, named, with_article
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.war_and_peace import end_treaty
from demesne_rules.realm.domains.domains import Domain, name_of, other_domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.systems.liege.pacts.pacts import (
    Pact,
    PactKind,
    pacts_of,
    seal,
    send_retinue,
    tell_both,
)

ACCEPT = Option("accept", "Accept")
DECLINE = Option("decline", "Decline")


class Offer(Decision, tag="liege.offer"):
    custom = Custom(
        "pacts", "decline", (Stance("accept", ACCEPT.id), Stance("decline", DECLINE.id))
    )

    pact: Pact
    at_once: bool

    def asked_by(self) -> DomainId:
        return self.pact.proposer

    def details(self) -> list[Line]:
        custom = "a retinue visits in spring, and it is sealed in summer"
        return [
            *[Line("Terms", self.pact.terms)] * bool(self.pact.terms),
            Line("If accepted", "sealed at once, against custom" if self.at_once else custom),
            Line("Once sealed", self.pact.kind.effect),
        ]

    def present(self, world: World) -> Report:
        proposer, partner = self.pact.names(world)
        text = f"An envoy of {proposer} stands before the ruler of {partner}, and awaits an answer."
        return Report(f"{proposer} proposes {with_article(self.pact.kind)}", text, self.details())

    def options(self, world: World) -> Sequence[Option]:
        return ACCEPT, DECLINE

    def default(self, world: World) -> Option:
        return DECLINE

    def resolve(self, game: Game, option: str, words: str) -> None:
        pact = self.pact
        proposer, partner = pact.names(game)
        standing = game.find(Pact, pact.key)
        if option == DECLINE.id:
            fate = "What was agreed before still stands." if standing else "Your envoy comes home."
            title = f"{partner} declines your {pact.kind}"
            game.tell(court(pact.proposer), Report(title, fate, tone="bad"))
        elif standing and standing.sealed is not None:
            game.tell(court(self.domain), Report(f"The {pact.kind} is already sealed"))
        elif self.at_once:
            seal(game, pact)
        else:
            spring = season_of(game.week) is Season.SPRING
            text = (
                f"The {pact.kind} is not public, and has no effect, until it is sealed in summer."
            )
            lines = [Line("Next", "a retinue sets out " + ("now" if spring else "in spring"))]
            title = f"{proposer} and {partner} come to terms"
            tell_both(game, game.put(pact), Report(title, text, lines, tone="good"))
            if spring:
                send_retinue(game, pact)


class ProposePact(RulerOrder, tag="propose-pact"):
    partner: str
    kind: Keyword[PactKind] = PactKind.ALLIANCE
    terms: Words = ""
    at_once: bool = False

    def rule(self, game: Game, domain: Domain) -> str:
        partner = other_domain(game, domain, self.partner)
        pact = Pact(proposer=domain.id, partner=partner.id, kind=self.kind, terms=self.terms)
        what = f"{with_article(self.kind)} with {partner.name}"
        if standing := game.find(Pact, pact.key):
            if standing.sealed is not None:
                raise Refusal(f"You already have {what}.")
            if not self.at_once:
                raise Refusal(f"You have agreed on {what}. To hasten it, set at_once to True.")
            pact = pact.with_(terms=self.terms or standing.terms)
        if any(offer.pact.key == pact.key for offer in waiting(game, Offer)):
            raise Refusal(f"An offer of {what} is already waiting for its answer.")
        offer = Offer(domain=partner.id, pact=pact, at_once=self.at_once)
        ask_ruler(game, offer)
        text = (
            "If no answer comes by the end of the next turn, it counts as declined. "
            "/pact end takes it back."
        )
        title = f"Your envoy offers {partner.name} {with_article(self.kind)}"
        game.tell(court(domain.id), Report(title, text, offer.details()))
        return f"{domain.name} proposed {what}."


def _undertakings(world: World, domain: DomainId) -> list[Pact]:
    """The domain's pacts, and those that it has offered."""
    offered = (offer.pact for offer in waiting(world, Offer) if offer.pact.proposer == domain)
    return list({pact.key: pact for pact in (*offered, *pacts_of(world, domain))}.values())


def partners_of(world: World, domain: DomainId) -> list[Domain]:
    others = dict.fromkeys(pact.partner_of(domain) for pact in _undertakings(world, domain))
    return [world.get(Domain, other) for other in others]


class EndPact(RulerOrder, tag="end-pact"):
    partner: str | None = None
    kind: Keyword[PactKind] | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        pacts = _undertakings(game, domain.id)
        if self.partner is not None:
            partner = named(partners_of(game, domain.id), self.partner, "partner of yours")
            pacts = [pact for pact in pacts if partner.id in pact.sides]
        pacts = [pact for pact in pacts if self.kind in (None, pact.kind)]
        names = [f"{p.kind} with {name_of(game, p.partner_of(domain.id))}" for p in pacts]
        if not pacts:
            raise Refusal(f"You have no such {self.kind or 'pact'} to end. See /pact list.")
        if len(pacts) > 1:
            raise Refusal(f"Which pact? Give its partner and kind: the {listed(names[:5], 'or')}.")
        pact, public = pacts[0], pacts[0].sealed is not None
        # An offer to hasten the pact would otherwise outlive it, and could still seal it.
        withdraw(game, lambda q: isinstance(q, Offer) and q.pact.key == pact.key, "Taken back")
        if game.find(Pact, pact.key) is None:
            title = f"{domain.name} takes back its offer of {with_article(names[0])}"
            tell_both(game, pact, Report(title, "The envoy is called home."))
            return f"{title}."
        warning = "Everyone will hear of it." if public else "Only they will hear of it."
        lines = [Line("No longer", pact.kind.effect)] * public
        game.confirm(Report(f"End your {names[0]}?", warning, lines, tone="bad"))

        end_treaty(game, pact)
        title = f"{domain.name} ends its {names[0]}"
        text = "The seals are broken." if public else "It will not be sealed."
        text += " The retinue goes home." * pact.visiting
        tell_both(game, pact, Report(title, text, lines, tone="bad"))
        if public:
            game.tell(EVERYONE, Report(title, text, tone="bad"))
        return f"{domain.name} ended its {names[0]}."
