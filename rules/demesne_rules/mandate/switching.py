"""Switching the system off and on in the middle of a round."""

from demesne_rules.core.audience import EVERYONE
from demesne_rules.core.game import Game
from demesne_rules.core.model import Entity
from demesne_rules.core.reports import Report
from demesne_rules.core.signals import DomainsFounded
from demesne_rules.core.system import SwitchedOff
from demesne_rules.mandate.agendas import Agenda, Round, closing_date
from demesne_rules.mandate.nations import Profile
from demesne_rules.mandate.omens import announce


class Recess(Entity, tag="mandate.recess"):
    """Tells the system's return from an ordinary founding, which sends the same signal."""


def adjourn(game: Game, _: SwitchedOff) -> None:
    if game.all(Profile):
        game.put(Recess())


def resume(game: Game, _: DomainsFounded) -> None:
    """The questions about Events were closed, and the Events themselves still loom."""
    if (recess := game.find(Recess)) is None:
        return
    game.remove(recess)
    text = f"Every queue stands as it was. It closes on {closing_date(game)}."
    game.tell(EVERYONE, Report(f"Mandate round {game.one(Round).number} goes on", text))
    for agenda in game.all(Agenda):
        coming = [omen for omen in agenda.omens if not (omen.refused or omen.cancelled)]
        announce(game, agenda.domain, coming)
