"""The register of marriages and treaties, and their course through the year."""

from enum import StrEnum

from demesne_rules.engine.audience import EVERYONE, DomainId
from demesne_rules.engine.calendar import date_name
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import Words
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.parties import tell_parties
from demesne_rules.realm.diplomacy.trade import close_trade, open_trade
from demesne_rules.realm.diplomacy.treaties import Sides, Treaty, pair
from demesne_rules.realm.diplomacy.war_and_peace import sign
from demesne_rules.realm.domains.domains import Domain, name_of


class PactKind(StrEnum):
    MARRIAGE = "marriage"
    ALLIANCE = "alliance"
    TRADE = "trade agreement"

    @property
    def effect(self) -> str:
        if self is PactKind.TRADE:
            return "each side gains a trade route"
        return "each side's forces pass freely through the other's land"


class Pact(Treaty, tag="liege.pact"):
    """One that both sides have accepted. Its terms are theirs alone."""

    proposer: DomainId
    partner: DomainId
    kind: PactKind
    terms: Words = ""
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
        return self.is_public and self.kind is not PactKind.TRADE

    def after_ending(self, game: Game) -> None:
        if self.is_public and self.kind is PactKind.TRADE:
            close_trade(game, *self.sides)

    def names(self, world: World) -> tuple[str, str]:
        return name_of(world, self.proposer), name_of(world, self.partner)

    @property
    def standing(self) -> str:
        if self.sealed is not None:
            return f"sealed in {date_name(self.sealed)}"
        if self.visiting:
            return "a retinue is visiting; to be sealed in summer"
        return "agreed; a retinue sets out in spring"


def pacts_of(world: World, domain: DomainId) -> list[Pact]:
    return [*world.where(Pact, "proposer", domain), *world.where(Pact, "partner", domain)]


def pacts_between(world: World, domain: DomainId, other: DomainId) -> list[Pact]:
    return [pact for pact in pacts_of(world, domain) if pact.partner_of(domain) == other]


def tell_both(game: Game, pact: Pact, report: Report) -> None:
    tell_parties(game, pact.sides, report)
    for domain in pact.sides:
        game.log(domain, f"{report.title}.")


def send_retinue(game: Game, pact: Pact) -> None:
    game.put(pact.with_(visiting=True))
    guest, host = pact.names(game)
    who = "The betrothed" if pact.kind is PactKind.MARRIAGE else "An envoy"
    text = (
        f"{who} of {guest} arrives with a retinue, to stay until the {pact.kind} is sealed in "
        "summer. Each side will be watching how the other behaves."
    )
    tell_both(game, pact, Report(f"A retinue of {guest} visits {host}", text))


def seal(game: Game, pact: Pact) -> None:
    sign(game, pact.with_(visiting=False, sealed=game.week))
    first, second = pact.names(game)
    title = f"The {pact.kind} of {first} and {second} is sealed"
    news = {
        PactKind.MARRIAGE: "Bells ring in both lands, and two houses are one family.",
        PactKind.ALLIANCE: "Oaths are sworn before witnesses, and the banners hang side by side.",
        PactKind.TRADE: "The tolls are agreed, and the first carts are already loading.",
    }[pact.kind]
    game.tell(EVERYONE, Report(title, news, tone="good"))
    tell_both(
        game, pact, Report(title, pact.terms, [Line("From now", pact.kind.effect)], tone="good")
    )
    if pact.kind is PactKind.TRADE:
        open_trade(game, *pact.sides, by_pact=True)


def send_retinues(game: Game) -> None:
    for pact in game.where(Pact, "sealed", None):
        send_retinue(game, pact)


def seal_pacts(game: Game) -> None:
    for pact in game.where(Pact, "visiting", True):
        seal(game, pact)


def pact_lines(view: World, domain: DomainId, *, terms: bool = False) -> list[Line]:
    return [
        Line(
            f"{pact.kind.capitalize()} with {name_of(view, pact.partner_of(domain))}",
            pact.standing,
            pact.terms * terms,
        )
        for pact in pacts_of(view, domain)
    ]


def register(view: World, domain: Domain) -> Report:
    view.require("liege")
    lines = pact_lines(view, domain.id, terms=True)
    text = "" if lines else "No pact has been agreed. Offer one with /pact propose."
    return Report(f"Pacts of {domain.name}", text, lines)
