"""The register of marriages and treaties, and their course through the year."""

from enum import StrEnum

from demesne_rules.engine.audience import EVERYONE, DomainId
from demesne_rules.engine.calendar import Clock
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.text import Words
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.parties import tell_parties
from demesne_rules.realm.diplomacy.trade import close_trade, open_trade
from demesne_rules.realm.diplomacy.treaties import Sides, Treaty, pair
from demesne_rules.realm.diplomacy.tribute import Payment, end_tribute, falls_through, seal_payment
from demesne_rules.realm.diplomacy.war_and_peace import sign
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.signals import MarriageBroken


class PactKind(StrEnum):
    MARRIAGE = "marriage"
    ALLIANCE = "alliance"
    TRADE = "trade agreement"


class Pact(Treaty, tag="liege.pact"):
    """One that both sides have accepted. Its terms are theirs alone."""

    proposer: DomainId
    partner: DomainId
    kind: PactKind
    terms: Words = ""
    payment: Payment | None = None
    visiting: bool = False
    sealed: int | None = None
    """The week in which it took effect."""

    @property
    def sides(self) -> Sides:
        return self.proposer, self.partner

    @property
    def key(self) -> str:
        return f"{pair(*self.sides)}\n{self.kind}"

    @property
    def name(self) -> str:
        return self.kind

    @property
    def is_public(self) -> bool:
        return self.sealed is not None

    @property
    def is_alliance(self) -> bool:
        return self.is_public and self.kind is PactKind.ALLIANCE

    @property
    def opens_borders(self) -> bool:
        return self.is_public and self.promises_peace

    @property
    def promises_peace(self) -> bool:
        return self.kind is not PactKind.TRADE

    def after_ending(self, game: Game) -> None:
        if self.is_public and self.kind is PactKind.TRADE:
            close_trade(game, *self.sides)
        end_tribute(game, self.sides, self.kind)

    def broken_by(self, game: Game, breaker: DomainId) -> None:
        if self.is_public and self.kind is PactKind.MARRIAGE:
            game.signal(MarriageBroken(breaker))

    def standing(self, world: World) -> str:
        if self.sealed is not None and self.sealed < world.one(Clock).began:
            return "of long standing"
        if self.sealed is not None:
            return f"sealed in {world.calendar.date_name(self.sealed)}"
        if self.visiting:
            return "a retinue is visiting; to be sealed in summer"
        return "agreed; a retinue sets out in spring"


class RetinueArrived(Fact):
    pact: Pact


class PactSealed(Fact):
    pact: Pact


class PactProclaimed(Fact):
    sides: Sides
    kind: PactKind


def pacts_of(world: World, domain: DomainId) -> list[Pact]:
    return [*world.where(Pact, "proposer", domain), *world.where(Pact, "partner", domain)]


def pacts_between(world: World, domain: DomainId, other: DomainId) -> list[Pact]:
    return [pact for pact in pacts_of(world, domain) if pact.partner_of(domain) == other]


def tell_both(game: Game, pact: Pact, fact: Fact, entry: str) -> None:
    """`entry` ends the line in each side's activity log."""
    tell_parties(game, pact.sides, fact)
    for domain in pact.sides:
        game.log(domain, f"The {pact.kind} with {name_of(game, pact.partner_of(domain))} {entry}.")


def send_retinue(game: Game, pact: Pact) -> None:
    visit = game.put(pact.with_(visiting=True))
    tell_both(game, visit, RetinueArrived(visit), "brings a retinue's visit")


def seal(game: Game, pact: Pact) -> None:
    if falls_through(game, pact.payment):
        game.set(Pact, pact.key, None)
        return
    sealed = pact.with_(visiting=False, sealed=game.week)
    sign(game, sealed)
    changes = open_trade(game, *pact.sides, by_pact=True) if pact.kind is PactKind.TRADE else []
    game.tell(EVERYONE, PactProclaimed(pact.sides, pact.kind))
    tell_both(game, sealed, PactSealed(sealed, changes=changes), "is sealed")
    seal_payment(game, pact.payment, pact.kind)


def send_retinues(game: Game) -> None:
    for pact in game.where(Pact, "sealed", None):
        send_retinue(game, pact)


def seal_pacts(game: Game) -> None:
    for pact in game.where(Pact, "visiting", True):
        seal(game, pact)
