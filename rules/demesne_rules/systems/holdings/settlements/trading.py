"""Making and ending trade agreements. With LIEGE in play, its pacts make them."""

from collections.abc import Sequence

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Custom, Decision, Option, Stance, ask_ruler, waiting
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Report
from demesne_rules.engine.words.text import Words
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.parties import tell_parties
from demesne_rules.realm.diplomacy.trade import agreement_of, close_trade, open_trade
from demesne_rules.realm.domains.domains import Domain, name_of, other_domain
from demesne_rules.realm.domains.orders import RulerOrder

AGREE = Option("agree", "Agree")
REFUSE = Option("refuse", "Refuse")

_EFFECT = "Each can count the other's settlements toward a Town or City, and gains a trade route."


class OfferTrade(RulerOrder, tag="holdings-offer-trade"):
    partner: str
    terms: Words = ""

    def rule(self, game: Game, domain: Domain) -> str:
        partner = other_domain(game, domain, self.partner)
        if game.plays("liege"):
            raise Refusal("With the liege rules on, use /pact propose kind:trade agreement.")
        if agreement_of(game, domain.id, partner.id):
            raise Refusal(f"You already have a trade agreement with {partner.name}.")
        if {domain.id, partner.id} in ({o.domain, o.proposer} for o in waiting(game, TradeOffer)):
            raise Refusal(f"An offer between you and {partner.name} is waiting for its answer.")
        ask_ruler(game, TradeOffer(domain=partner.id, proposer=domain.id, terms=self.terms))
        return f"{domain.name} offered {partner.name} a trade agreement."


class TradeOffer(Decision, tag="holdings.trade-offer"):
    custom = Custom(
        "offers of trade", "refuse", (Stance("agree", AGREE.id), Stance("refuse", REFUSE.id))
    )

    proposer: DomainId
    terms: str

    def asked_by(self) -> DomainId:
        return self.proposer

    def present(self, world: World) -> Report:
        title = f"{name_of(world, self.proposer)} offers {name_of(world, self.domain)} trade"
        return Report(title, f"{self.terms}\n\n{_EFFECT}".strip())

    def options(self, world: World) -> Sequence[Option]:
        return AGREE, REFUSE

    def default(self, world: World) -> Option:
        return REFUSE

    def resolve(self, game: Game, option: str, words: str) -> None:
        first, second = name_of(game, self.proposer), name_of(game, self.domain)
        if option == REFUSE.id:
            game.tell(court(self.proposer), Report(f"{second} will not trade", tone="bad"))
        elif not agreement_of(game, self.proposer, self.domain):
            open_trade(game, self.proposer, self.domain)
            title = f"{first} and {second} agree to trade"
            tell_parties(game, (self.proposer, self.domain), Report(title, _EFFECT, tone="good"))


class EndTrade(RulerOrder, tag="holdings-end-trade"):
    partner: str

    def rule(self, game: Game, domain: Domain) -> str:
        partner = other_domain(game, domain, self.partner)
        if (agreement := agreement_of(game, domain.id, partner.id)) is None:
            raise Refusal(f"You have no trade agreement with {partner.name}.")
        if agreement.by_pact and game.plays("liege"):
            raise Refusal("That agreement is a sealed pact. Break it with /pact end.")
        text = "Nothing that is built or begun is lost, but no new zone will cross the border."
        game.confirm(Report(f"Stop trading with {partner.name}?", text, tone="bad"))
        close_trade(game, domain.id, partner.id)
        title = f"{domain.name} ends its trade agreement with {partner.name}"
        tell_parties(game, agreement.parties, Report(title, text, tone="bad"))
        return f"{title}."
