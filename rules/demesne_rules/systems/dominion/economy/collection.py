"""Collecting a Turbulent domain's income by force."""

from fractions import Fraction

from pydantic import Field

from demesne_rules.engine.audience import Audience, DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Request, ask_dm, waiting
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Count
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.military import ways_out
from demesne_rules.realm.military.forces import at_home, forces_of, levied, lose_share
from demesne_rules.systems.dominion.confidence.score import band_of
from demesne_rules.systems.dominion.economy.dues import grant_services
from demesne_rules.systems.dominion.economy.income import Assessment, Income, income_of
from demesne_rules.systems.dominion.tables import DominionTables
from demesne_rules.systems.dominion.vassals.war import troops_of


class CollectedByForce(DomainFact):
    income: Income
    troops_lost: int
    note: str


class Collect(RulerOrder, tag="collect"):
    def rule(self, game: Game, domain: Domain) -> str:
        month = game.get(Assessment, domain.id)
        if (band := band_of(game, domain.id)).income:
            raise Refusal(
                "Income is collected by force only from a Turbulent domain, "
                f"and {domain.name} is {band.name}."
            )
        if month.factor or any(c.domain == domain.id for c in waiting(game, Collection)):
            raise Refusal("This month's income is already collected, or being collected.")
        troops = troops_of(game, domain.id) - levied(game, domain.id)
        if not troops:
            raise Refusal("That takes troops other than levies, and you have none.", ways_out.HIRE)
        reach = troops * game.tables(DominionTables).families_a_soldier
        ask_dm(
            game,
            Collection(
                domain=domain.id,
                percent=min(100, 100 * reach // max(1, month.paying + month.in_revolt)),
            ),
        )
        return f"{domain.name} sends its troops to collect by force. The DM will rule on it."


class Collection(Request, tag="dominion.collection"):
    domain: DomainId
    percent: int = Field(ge=0, le=100, title="Percent of normal income collected")
    losses: Count = Field(0, title="Troops lost")

    @property
    def asker(self) -> Audience:
        return court(self.domain)

    def subject(self, world: World) -> str:
        return "to collect by force"

    def approve(self, game: Game) -> None:
        month, share = game.get(Assessment, self.domain), Fraction(self.percent, 100)
        if month.factor:
            raise Refusal("The domain already has an income this month.")
        game.put(month.with_(factor=share, tax_factor=share, forced=True))
        start = len(game.trail.ledger)
        grant_services(game)
        income = income_of(game, self.domain)
        collectors = [force for force in forces_of(game, self.domain) if at_home(game, force)]
        lost = lose_share(game, collectors, self.losses, "Collection by force")
        changes = game.trail.ledger[start:]
        game.tell(
            self.asker, CollectedByForce(self.domain, income, lost, self.note, changes=changes)
        )
