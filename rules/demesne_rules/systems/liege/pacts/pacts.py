"""The register of marriages and treaties, and their course through the year."""

from enum import StrEnum

from demesne_rules.engine.audience import EVERYONE, Audience, DomainId, court
from demesne_rules.engine.calendar import date_name
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import Entity
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import Words
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.parties import tell_parties
from demesne_rules.realm.diplomacy.trade import open_trade
from demesne_rules.realm.domains.domains import Domain, name_of, realm_of


class PactKind(StrEnum):
    MARRIAGE = "marriage"
    ALLIANCE = "alliance"
    TRADE = "trade agreement"

    @property
    def effect(self) -> str:
        if self is PactKind.TRADE:
            return "each side gains a trade route"
        return "each side's forces pass freely through the other's land"


class Pact(Entity, tag="liege.pact"):
    """One that both sides have accepted. Its terms are theirs alone."""

    proposer: DomainId
    partner: DomainId
    kind: PactKind
    terms: Words = ""
    visiting: bool = False
    sealed: int | None = None
    """The week in which it took effect."""

    @property
    def parties(self) -> tuple[DomainId, DomainId]:
        return self.proposer, self.partner

    @property
    def key(self) -> str:
        return "\n".join((*sorted(self.parties), self.kind))

    def known_to(self, viewer: Audience) -> bool:
        return viewer in map(court, self.parties)

    def other(self, domain: DomainId) -> DomainId:
        return self.partner if domain == self.proposer else self.proposer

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
    return [pact for pact in pacts_of(world, domain) if pact.other(domain) == other]


def friends_of(world: World, domain: DomainId) -> set[DomainId]:
    """The domain's own realm, and those bound to it by a sealed alliance or marriage."""
    sealed = (pact for pact in pacts_of(world, domain) if pact.sealed is not None)
    return {
        *realm_of(world, domain),
        *(pact.other(domain) for pact in sealed if pact.kind is not PactKind.TRADE),
    }


def spared_by(world: World, domain: DomainId) -> set[DomainId]:
    """Those whose land its forces do not forage unbidden: its realm, and partners in any pact."""
    partners = (pact.other(domain) for pact in pacts_of(world, domain))
    return {*realm_of(world, domain), *partners} - {domain}


def tell_both(game: Game, pact: Pact, report: Report) -> None:
    tell_parties(game, pact.parties, report)
    for domain in pact.parties:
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
    game.put(pact.with_(visiting=False, sealed=game.week))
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
        open_trade(game, *pact.parties, by_pact=True)


def send_retinues(game: Game) -> None:
    for pact in game.where(Pact, "sealed", None):
        send_retinue(game, pact)


def seal_pacts(game: Game) -> None:
    for pact in game.where(Pact, "visiting", True):
        seal(game, pact)


def pact_lines(view: World, domain: DomainId, *, terms: bool = False) -> list[Line]:
    return [
        Line(
            f"{pact.kind.capitalize()} with {name_of(view, pact.other(domain))}",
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
