"""A ruler's move against a player, which is an event for the desk before it is an order."""

from typing import Self

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Event
from demesne_rules.engine.model import Packed
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.sandbox import Sandbox
from demesne_rules.engine.words.wording import Reader, word
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.approvals import propose
from demesne_rules.realm.domains.domains import Domain, name_of, still_standing
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.npc.moves import Reason
from demesne_rules.realm.npc.rivals.memory import Lesson, learn
from demesne_rules.realm.npc.rivals.tables import Act
from demesne_rules.realm.npc.temperaments import is_bot_ruled


class TurnedOn(Fact):
    """For the player's court."""

    ruler: DomainId
    words: str


class Hostility(Event, tag="npc.hostility"):
    policy = "npc_wars"

    ruler: DomainId
    victim: DomainId
    order: Packed[RulerOrder]
    why: str

    def title(self, world: World) -> str:
        return f"{name_of(world, self.ruler)} turns on {name_of(world, self.victim)}"

    def story(self, world: World) -> str:
        return f"A herald of {name_of(world, self.ruler)} throws down a glove at your gate."

    def reroll(self, game: Game) -> Self:
        raise Refusal("This is a ruler's choice, with no dice in it. Approve it or drop it.")

    def approve(self, game: Game) -> None:
        domain = still_standing(game.get(Domain, self.ruler))
        if not is_bot_ruled(game, domain.id):
            raise Refusal(f"The bot no longer rules {domain.name}. Drop this.")
        still_standing(game.get(Domain, self.victim))
        game.tell(court(self.victim), TurnedOn(self.ruler, self.told(game)))
        with game.attempt():
            game.log(domain.id, self.order.rule(game, domain))


def put_to_the_desk(
    game: Game, ruler: Domain, victim: DomainId, order: RulerOrder, reason: Reason
) -> str:
    """Whatever the DM says, the ruler does not ask again that year."""
    view = game.seen_by(court(ruler.id))
    trial = Sandbox(view)
    with trial.attempt():
        order.rule(trial, ruler)
    learn(game, Lesson(ruler.id, victim, Act.PLOTTED), game.week)
    why = word(reason, Reader(view, game.week)).title
    propose(game, Hostility(ruler=ruler.id, victim=victim, order=order, why=why))
    return f"{ruler.name} resolved to turn on {name_of(game, victim)}."
