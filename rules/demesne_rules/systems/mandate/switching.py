"""Switching the system off and on in the middle of a round."""

from demesne_rules.engine.audience import EVERYONE
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import Entity
from demesne_rules.engine.system import SwitchedOff
from demesne_rules.realm.diplomacy.relations import Footing, Relation
from demesne_rules.realm.diplomacy.treaties import Sides, pair, treaties_between
from demesne_rules.realm.diplomacy.war_and_peace import start_war
from demesne_rules.realm.signals import DomainsFounded
from demesne_rules.systems.mandate.events.events import announce
from demesne_rules.systems.mandate.nations.nations import Profile
from demesne_rules.systems.mandate.nations.relations import Bond, Tie, pact_of
from demesne_rules.systems.mandate.rounds.agendas import Agenda, Round, closing_week


class Recess(Entity, tag="mandate.recess"):
    """Tells the system's return from an ordinary founding, which sends the same signal."""

    wars: tuple[Sides, ...] = ()
    """Those that an earlier version put aside with it."""


class RoundResumed(Fact):
    number: int
    closes: int


def adjourn(game: Game, _: SwitchedOff) -> None:
    """Its alliances would bind the other systems, none of which could end them. Wars go on."""
    if not game.all(Profile):
        return
    game.put(Recess())
    for bond in game.where(Bond, "tie", Tie.ALLIANCE):
        if [each for each in treaties_between(game, *bond.sides) if each.is_alliance] == [bond]:
            game.set(Relation, pair(*bond.sides), None)


def resume(game: Game, _: DomainsFounded) -> None:
    """The questions about Events were closed, and the Events themselves still loom."""
    if (recess := game.find(Recess)) is None:
        return
    game.remove(recess)
    for bond in game.where(Bond, "tie", Tie.ALLIANCE):
        game.put(Relation(one=bond.maker, other=bond.other, footing=Footing.ALLIANCE))
    for sides in recess.wars:
        # A pact that was made in the war goes on with it.
        if pact := pact_of(game, *sides):
            game.remove(pact)
        start_war(game, *sides)
        if pact:
            game.put(pact)
    game.tell(EVERYONE, RoundResumed(game.one(Round).number, closing_week(game)))
    for agenda in game.all(Agenda):
        coming = [drawn for drawn in agenda.events if not (drawn.refused or drawn.cancelled)]
        announce(game, agenda.domain, coming)
