"""The start of every incident's course: the DM sees it first, and then the ruler answers."""

from demesne_rules.engine.audience import DM, DomainId, court
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import net_lines
from demesne_rules.engine.matters import Decision, Event, ask_ruler
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of


class Incident(Event, Decision):
    rolls: tuple[Roll, ...] = ()
    published: bool = False

    def befalls(self) -> DomainId:
        return self.domain

    def realm(self, world: World) -> str:
        return name_of(world, self.domain)

    def headline(self, world: World) -> str:
        return self.title(world)

    def overtaken(self, world: World) -> str:
        """Why it can no longer happen, if so."""
        return ""

    def approve(self, game: Game) -> None:
        if cause := self.overtaken(game):
            self.veto(game)
            game.tell(DM, NotPublished(self.domain, self, cause))
        else:
            self.publish(game)

    def publish(self, game: Game) -> None:
        ask_ruler(game, self.with_(published=True))


class NotPublished(DomainFact):
    incident: Incident
    cause: str


def announce(game: Game, fact: DomainFact, headline: str) -> None:
    """Tell a court how something ended, and keep that in its activity log."""
    game.tell(court(fact.domain), fact)
    figures = (f" {line.plain}." for line in net_lines(fact.changes))
    game.log(fact.domain, f"{headline}.{''.join(figures)}")
