"""A domain's money, foreseen by playing the turn's own steps on what its court knows."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, cast

from demesne_rules.campaign.turn import play_week
from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.calendar import MONTH
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.sandbox import Sandbox
from demesne_rules.engine.system import Listener, System
from demesne_rules.engine.world import E, World
from demesne_rules.realm.books.foresight import ASSUMPTIONS, AVERAGE_COSTS, IN_KIND, standings
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.money.arrears import owed
from demesne_rules.realm.money.treasury import Treasury, move_cash
from demesne_rules.realm.subjects import Subject

HORIZON = 12


class Month(NamedTuple):
    week: int
    """Its last."""
    lines: Sequence[Change]
    """The treasury's."""
    cash: int
    """At its end."""
    in_kind: Mapping[str, int]
    short: bool
    """A bill went unpaid."""
    standings: Mapping[str, str]
    """Once it is over."""

    @property
    def net(self) -> int:
        return sum(line.amount for line in self.lines)


class _OneCourt(Sandbox):
    """A step that runs for every domain finds only this one, whose books alone are here."""

    def __init__(self, world: World, domain: DomainId) -> None:
        super().__init__(world.seen_by(court(domain)), listening=True)
        self._domain = domain

    def all(self, kind: type[E]) -> list[E]:
        if kind is Domain:
            return cast(list[E], [self.get(Domain, self._domain)])
        return super().all(kind)

    def _listeners(self, signal: type) -> Sequence[tuple[System, Listener]]:
        """Any but the keeper of the books would act on a map that is only partly known."""
        listeners = super()._listeners(signal)
        return [(system, each) for system, each in listeners if Subject.INCOME in system.owns]


def play_ahead(world: World, domain: DomainId, *what_if: Callable[[Game], object]) -> list[Month]:
    """This month and those after it, up to the horizon."""
    game = _OneCourt(world, domain)
    for change in (*game.provided(ASSUMPTIONS), *what_if):
        change(game)
    return [_play_month(game, domain) for _ in range(HORIZON)]


def _play_month(game: Game, domain: DomainId) -> Month:
    start, weeks = len(game.trail.ledger), MONTH - game.week % MONTH
    for _ in range(weeks - 1):
        play_week(game, foreseeing=True)
    in_kind = {k: v for read in game.provided(IN_KIND) for k, v in read(game, domain).items()}
    play_week(game, foreseeing=True)
    short = owed(game, domain, None) > 0
    for read in game.provided(AVERAGE_COSTS):
        for why, monthly in read(game, domain).items():
            due, cash = monthly * weeks // MONTH, game.get(Treasury, domain).cash
            move_cash(game, domain, -min(due, cash), why)
            short = short or due > cash
    lines = [line for line in game.trail.ledger[start:] if line.figure == "treasury"]
    cash = game.get(Treasury, domain).cash
    return Month(game.week - 1, lines, cash, in_kind, short, standings(game, domain))
