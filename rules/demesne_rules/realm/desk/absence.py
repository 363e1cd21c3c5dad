"""A ruler's leave of absence."""

from pydantic import Field

from demesne_rules.engine.audience import DM, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.desk.standing import Absence, absence_of
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.domains.orders import RulerOrder

MOST_TURNS = 100


class CaretakerOffered(DomainFact):
    absence: Absence


class RulerLeft(DomainFact):
    absence: Absence


class RulerReturned(DomainFact):
    pass


class GoAway(RulerOrder, tag="away"):
    turns: int | None = Field(None, ge=1, le=MOST_TURNS)
    """Counting the present one. None means until further notice."""
    caretaker: bool | None = None
    """Unless the player says, there is one, and they are told so first."""

    def alternative(self) -> "GoAway":
        return self.with_(caretaker=False)

    def rule(self, game: Game, domain: Domain) -> str:
        if not domain.players:
            raise Refusal(f"{domain.name} has no player, so nobody can be away from it.")
        last_turn = None if self.turns is None else game.turn + self.turns - 1
        absence = Absence(
            domain=domain.id, last_turn=last_turn, caretaker=self.caretaker is not False
        )
        if self.caretaker is None:
            game.confirm(CaretakerOffered(domain.id, absence), "Go without a caretaker")
        game.put(absence)
        for audience in (DM, court(domain.id)):
            game.tell(audience, RulerLeft(domain.id, absence))
        return f"{domain.name}'s ruler is away {absence.span}."


class ComeBack(RulerOrder, tag="back"):
    def rule(self, game: Game, domain: Domain) -> str:
        if (absence := absence_of(game, domain.id)) is None:
            raise Refusal(f"{domain.name}'s ruler is not away.")
        return _end(game, absence)


def end_absences(game: Game) -> None:
    """At a turn's end."""
    for absence in game.all(Absence):
        if not absence_of(game, absence.domain):
            game.remove(absence)
        elif absence.last_turn == game.turn:
            _end(game, absence)


def _end(game: Game, absence: Absence) -> str:
    game.remove(absence)
    for audience in (DM, court(absence.domain)):
        game.tell(audience, RulerReturned(absence.domain))
    return f"{name_of(game, absence.domain)}'s ruler is back."
