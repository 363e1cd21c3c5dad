"""Tournaments."""

from demesne_rules.engine.audience import EVERYONE, court
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.money import Money, gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Keyword
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import families_of
from demesne_rules.realm.money.treasury import spend
from demesne_rules.realm.signals import Hosted
from demesne_rules.systems.dominion.confidence.score import adjust, band_of
from demesne_rules.systems.dominion.court.visits import Party, Stay, pay_for_guests
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.dominion.tables import Title


class TournamentProclaimed(DomainFact):
    """For everyone."""


class TournamentHeld(DomainFact):
    cost: int
    least: int
    working: str
    guests: Party | None
    points: int
    """Of confidence, before limits."""


class TournamentAsked(Fact):
    held: TournamentHeld


class HoldTournament(Stay, tag="tournament"):
    cost: Money | None = None
    guest: Keyword[Title] | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        settings, families = game.one(DominionSettings), families_of(game, domain.id)
        if not families:
            raise Refusal(f"No family lives in {domain.name} to watch a tournament.")
        least = families * settings.tournament_rate
        working = f"at least {families:,} families × {gp(settings.tournament_rate)}"
        cost = least if self.cost is None else self.cost
        if cost < least:
            raise Refusal(f"A tournament here costs {gp(least)} or more: {working}.")
        if self.guest is None and self.retinue:
            raise Refusal("Give the highest title among the guests as well, with guest.")
        if self.guest and (band := band_of(game, domain.id)).lawless:
            raise Refusal(f"No foreign guest will come while {domain.name} is {band.name}.")
        paid = spend(game, domain.id, cost, "The tournament", working)
        guests = self.party(self.guest) if self.guest else None
        if guests:
            paid += pay_for_guests(game, domain.id, guests)
        changes = [*paid, adjust(game, domain.id, settings.tournament, "Tournament")]
        held = TournamentHeld(
            domain.id, cost, least, working, guests, settings.tournament, changes=changes
        )
        game.confirm(TournamentAsked(held))
        game.tell(court(domain.id), held)
        game.tell(EVERYONE, TournamentProclaimed(domain.id))
        game.signal(Hosted(domain.id, "tournament"))
        return f"{domain.name} held a tournament for {gp(cost)}."
