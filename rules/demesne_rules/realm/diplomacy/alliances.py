"""An alliance's call to a war of defence."""

from collections.abc import Sequence

from demesne_rules.engine.audience import EVERYONE, DomainId
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Custom, Decision, Option, Stance, ask_ruler, withdraw
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.parties import tell_parties
from demesne_rules.realm.diplomacy.relations import allies_of, are_allies, are_enemies
from demesne_rules.realm.diplomacy.war_and_peace import WarBegan, declare_war, end_alliance
from demesne_rules.realm.domains.domains import realm_of
from demesne_rules.realm.signals import PeaceMade

JOIN = Option("join", "Join the war")
REFUSE = Option("refuse", "Refuse")


class AllyAnswered(DomainFact):
    defender: DomainId
    attacker: DomainId
    joined: bool


class CallToDefend(Decision, tag="war.call-to-defend"):
    custom = Custom(
        "allies' calls",
        "refuse",
        (
            Stance(JOIN.id, JOIN.id, "Go to war beside your ally"),
            Stance(REFUSE.id, REFUSE.id, "Stay out of the war"),
        ),
    )

    defender: DomainId
    attacker: DomainId

    def asked_by(self) -> DomainId:
        return self.defender

    def options(self, world: World) -> Sequence[Option]:
        return JOIN, REFUSE

    def default(self, world: World) -> Option:
        return REFUSE

    def is_moot(self, world: World) -> bool:
        return not (
            are_allies(world, self.domain, self.defender)
            and are_enemies(world, self.attacker, self.defender)
        )

    def resolve(self, game: Game, option: str, words: str) -> None:
        if self.is_moot(game):
            return
        # One that has gone to war by itself since the call has answered it.
        joined = option == JOIN.id or are_enemies(game, self.domain, self.attacker)
        changes = [] if joined else end_alliance(game, self.domain, self.defender)
        fact = AllyAnswered(self.domain, self.defender, self.attacker, joined, changes=changes)
        game.tell(EVERYONE, fact)
        tell_parties(game, (self.domain, self.defender), fact)
        if joined:
            declare_war(game, self.domain, self.attacker)


def call_allies(game: Game, war: WarBegan) -> None:
    """Nobody is called against their own liege or vassals."""
    attacker, defender = war.attacker, war.defender
    for ally in allies_of(game, defender):
        if ally not in realm_of(game, attacker) and not are_enemies(game, ally, attacker):
            ask_ruler(game, CallToDefend(domain=ally, defender=defender, attacker=attacker))


def drop_calls(game: Game, _: PeaceMade) -> None:
    withdraw(game, lambda q: isinstance(q, CallToDefend) and q.is_moot(game), "The war is over")
