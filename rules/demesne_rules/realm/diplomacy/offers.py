"""What one ruler proposes and another may accept. A system adds its terms as a subclass."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar, NamedTuple, final

from demesne_rules.engine.audience import DM, Audience, DomainId, court
from demesne_rules.engine.facts import Fact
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
from demesne_rules.engine.words.text import folded, listed
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.parties import tell_parties
from demesne_rules.realm.diplomacy.relations import are_enemies
from demesne_rules.realm.diplomacy.tribute import Payment, falls_through, seal_payment
from demesne_rules.realm.domains.domains import Domain, name_of, other_domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.money.treasury import check_means


class Answers(NamedTuple):
    """Their ids are stored, in posted buttons and in standing orders."""

    yes: Option
    no: Option

    def custom(self, name: str) -> Custom:
        yes = Stance(self.yes.id, self.yes.id, "Say yes, unless you would have to pay")
        no = Stance(self.no.id, self.no.id, "Say no to them all")
        return Custom(name, no.name, (yes, no))


_AGREE, _DECLINE = Option("agree", "Agree"), Option("decline", "Decline")
AGREE_OR_REFUSE = Answers(_AGREE, Option("refuse", "Refuse"))
AGREE_OR_DECLINE = Answers(_AGREE, _DECLINE)
ACCEPT_OR_DECLINE = Answers(Option("accept", "Accept"), _DECLINE)


class Offer(Decision):
    """Silence is a no."""

    answers: ClassVar[Answers] = AGREE_OR_REFUSE

    payment: Payment | None = None

    @abstractmethod
    def subject(self, world: World) -> str:
        """What is offered, as “an alliance”. Two domains have one offer of it at a time."""

    @abstractmethod
    def take_effect(self, game: Game) -> None: ...

    def check(self, world: World) -> None:
        """Refuse if it could not take effect now. It reads only what both sides know."""

    def seal(self, game: Game) -> None:
        """It has been accepted."""
        if not falls_through(game, self.payment):
            self.take_effect(game)
            seal_payment(game, self.payment, self.subject(game))

    def check_means_of(self, world: World, side: DomainId | None) -> None:
        if self.payment and self.payment.payer == side:
            check_means(world, self.payment.payer, self.payment.coin, "The sum at sealing")

    @property
    def takes_standing_orders(self) -> bool:
        """None may sign away a domain's coin."""
        return self.payment is None or self.payment.payer != self.domain

    @property
    def asker(self) -> Audience:
        sender = self.asked_by()
        return court(sender) if sender else DM

    @final
    def options(self, world: World) -> Sequence[Option]:
        return self.answers

    @final
    def default(self, world: World) -> Option:
        return self.answers.no

    @final
    def hindrance(self, world: World, option: str) -> str:
        try:
            if option == self.answers.yes.id:
                self.check(world)
                self.check_means_of(world, self.domain)
        except Refusal as refusal:
            return refusal.cause.removesuffix(".")
        return ""

    @final
    def resolve(self, game: Game, option: str, words: str) -> None:
        if option == self.answers.yes.id:
            self.check(game)
            self.check_means_of(game, self.domain)
            if words:
                game.tell(self.asker, OfferAccepted(self, words))
            self.seal(game)
        else:
            game.tell(self.asker, OfferDeclined(self, words))


class OfferMade(Fact):
    offer: Offer


class OfferAccepted(Fact):
    """Told only if there are words with it, since its effect is news of its own."""

    offer: Offer
    words: str


class OfferDeclined(Fact):
    offer: Offer
    words: str = ""


class OfferWithdrawn(Fact):
    sender: DomainId
    offer: Offer


def check_peace(world: World, one: DomainId, other: DomainId) -> None:
    if are_enemies(world, one, other):
        sides = f"{name_of(world, one)} and {name_of(world, other)}"
        raise Refusal(f"{sides} are at war, and must make peace first.")


def is_waiting(world: World, offer: Offer) -> bool:
    """Whether either side has already offered the same."""
    sides, subject = {offer.asked_by(), offer.domain}, offer.subject(world)
    return any(
        {other.asked_by(), other.domain} == sides and other.subject(world) == subject
        for side in sides
        for other in waiting(world, type(offer), side)
    )


def propose(game: Game, offer: Offer) -> None:
    offer.check(game)
    offer.check_means_of(game, offer.asked_by())
    if is_waiting(game, offer):
        raise Refusal(
            f"An offer of {offer.subject(game)} is already waiting for its answer. "
            "It must be answered or withdrawn before either side makes another."
        )
    ask_ruler(game, offer)
    game.tell(offer.asker, OfferMade(offer))


def take_back(game: Game, sender: DomainId, offer: Offer) -> str:
    withdraw(game, lambda question: question == offer, "Taken back", offer.domain)
    tell_parties(game, (sender, offer.domain), OfferWithdrawn(sender, offer))
    return f"{name_of(game, sender)} took back its offer of {offer.subject(game)}."


class WithdrawOffer(RulerOrder, tag="withdraw-offer"):
    to: str
    offer: str = ""
    """Any words of its subject, where several are waiting."""

    def rule(self, game: Game, domain: Domain) -> str:
        other = other_domain(game, domain, self.to)
        sent = [each for each in waiting(game, Offer, other.id) if each.asked_by() == domain.id]
        if not sent:
            raise Refusal(f"No offer of yours is waiting for an answer from {other.name}.")
        meant = [each for each in sent if folded(self.offer) in folded(each.subject(game))]
        if len(meant) != 1:
            subjects = listed((each.subject(game) for each in sent), "or")
            raise Refusal(f"Which offer? Name {subjects}.")
        return take_back(game, domain.id, meant[0])
