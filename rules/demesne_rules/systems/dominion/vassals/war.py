"""The Call to Arms."""

from collections.abc import Sequence

from demesne_rules.engine.audience import EVERYONE, DomainId, court
from demesne_rules.engine.facts import DomainFact, Fact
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
from demesne_rules.engine.words.text import Count, listed
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import enemies_of, under_arms
from demesne_rules.realm.diplomacy.war_and_peace import lay_down_arms, take_up_arms
from demesne_rules.realm.domains.domains import Domain, name_of, vassals_of
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.military.forces import forces_of, levied
from demesne_rules.realm.signals import PeaceMade
from demesne_rules.realm.subjects import Subject
from demesne_rules.systems.dominion import ways_out
from demesne_rules.systems.dominion.vassals.lordship import own_vassal

ANSWER = Option("answer", "Answer the call")
STAY_HOME = Option("refuse", "Refuse")


def troops_of(world: World, domain: DomainId) -> int:
    return sum(force.troops for force in forces_of(world, domain))


class CalledToArms(DomainFact):
    vassals: Sequence[DomainId] = ()
    troops: int = 0


class WouldCallToArms(Fact):
    call: CalledToArms


class CallAnswered(DomainFact):
    pledged: int
    asked: int


class CallRefused(DomainFact):
    pass


class StoodDown(DomainFact):
    enemies: Sequence[DomainId]


class LiegeStoodDown(Fact):
    liege: DomainId


class CallToArms(RulerOrder, tag="call-to-arms"):
    """Go to war, and ask `troops` of one vassal or of each. To ask for 0 is to fight alone."""

    troops: Count | None = None
    vassal: str | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        enemies = enemies_of(game, domain.id)
        called = [vassal for vassal in vassals_of(game, domain.id) if vassal not in enemies]
        if self.vassal is not None:
            vassal = own_vassal(game, domain, self.vassal)
            if vassal.id in enemies:
                raise Refusal(f"{vassal.name} is at war with you, and will send no troops.")
            called = [vassal.id]
        if called and self.troops is None:
            raise Refusal("Say how many troops each vassal is to bring, or 0 to fight alone.")
        asked = {summons.domain for summons in waiting(game, Summons) if summons.liege == domain.id}
        called = [each for each in called if self.troops and each not in asked]
        at_war = under_arms(game, domain.id)
        if at_war and not called:
            raise Refusal(f"{domain.name} is at war already, and has nobody else to call.")
        call = CalledToArms(domain.id, called, self.troops or 0)
        game.confirm(WouldCallToArms(call))
        take_up_arms(game, domain.id)
        for vassal_id in called:
            ask_ruler(game, Summons(domain=vassal_id, liege=domain.id, troops=self.troops))
        game.tell(court(domain.id), call)
        if not at_war:
            game.tell(EVERYONE, CalledToArms(domain.id))
        return f"{domain.name} issued a Call to Arms."


class Summons(Decision, tag="dominion.summons"):
    custom = Custom(
        "calls to arms",
        "answer if you have the troops",
        (
            Stance("answer", ANSWER.id, "Send your liege the troops"),
            Stance("refuse", STAY_HOME.id, "Keep your troops at home"),
        ),
    )

    liege: DomainId
    troops: int

    def asked_by(self) -> DomainId:
        return self.liege

    def options(self, world: World) -> Sequence[Option]:
        return ANSWER, STAY_HOME

    def default(self, world: World) -> Option:
        return ANSWER if troops_of(world, self.domain) >= self.troops else STAY_HOME

    def resolve(self, game: Game, option: str, words: str) -> None:
        fact: Fact = CallRefused(self.domain)
        if option == ANSWER.id:
            take_up_arms(game, self.domain)
            # A vassal with too few can still come, and may then muster the rest.
            pledged = min(self.troops, troops_of(game, self.domain))
            fact = CallAnswered(self.domain, pledged, self.troops)
        for party in (self.domain, self.liege):
            game.tell(court(party), fact)


def recall_summonses(game: Game, liege: DomainId, vassal: DomainId | None = None) -> None:
    withdraw(
        game, lambda q: isinstance(q, Summons) and q.liege == liege and vassal in (None, q.domain)
    )


class StandDown(RulerOrder, tag="stand-down"):
    def rule(self, game: Game, domain: Domain) -> str:
        enemies = enemies_of(game, domain.id)
        if not under_arms(game, domain.id):
            if enemies:
                names = listed(name_of(game, enemy) for enemy in enemies)
                raise Refusal(f"Your war with {names} ends only with a peace.")
            raise Refusal(f"{domain.name} is not at war.")
        if not enemies and not game.has_rules_for(Subject.RECRUITING) and levied(game, domain.id):
            raise Refusal("A peasant army serves only in war.", ways_out.SEND_PEASANTS_HOME)
        _stand_down(game, domain)
        return f"{domain.name} stands down." if enemies else f"{domain.name} is no longer at war."


def stand_down_at_peace(game: Game, peace: PeaceMade) -> None:
    """Each side that has no enemy left, and no liege who still needs it."""
    for domain in (game.get(Domain, side) for side in peace):
        needed = domain.overlord is not None and under_arms(game, domain.overlord)
        if under_arms(game, domain.id) and not needed and not enemies_of(game, domain.id):
            _stand_down(game, domain)


def _stand_down(game: Game, domain: Domain) -> None:
    lay_down_arms(game, domain.id)
    _release_vassals(game, domain)
    for audience in (EVERYONE, court(domain.id)):
        game.tell(audience, StoodDown(domain.id, enemies_of(game, domain.id)))


def _release_vassals(game: Game, liege: Domain) -> None:
    """A player may have a war of their own, so only the DM's vassals stand down unasked."""
    recall_summonses(game, liege.id)
    for domain in game.where(Domain, "overlord", liege.id):
        if under_arms(game, domain.id) and domain.players:
            game.tell(court(domain.id), LiegeStoodDown(liege.id))
        elif under_arms(game, domain.id):
            lay_down_arms(game, domain.id)
            _release_vassals(game, domain)
