"""Keeping account of a round: what moved on each sheet, and who hears of it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from demesne_rules.engine.audience import DM, DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.systems.mandate.nations.backgrounds import patron_dots
from demesne_rules.systems.mandate.nations.nations import Nation, magnitude
from demesne_rules.systems.mandate.nations.traits import (
    ABILITIES,
    ATTRIBUTES,
    BACKGROUNDS,
    FORTIFICATIONS,
    LIMIT,
    MAGNITUDE,
    PATRON,
    VIRTUES,
    WILLPOWER,
)

Moves = dict[DomainId, list[Line]]
_RATED = (*ATTRIBUTES, FORTIFICATIONS, *VIRTUES, *ABILITIES, *BACKGROUNDS)


def figures(world: World, domain: DomainId) -> dict[str, int]:
    nation = world.find(Nation, domain)
    if nation is None:
        return {}
    return {
        MAGNITUDE: magnitude(world, domain),
        **{trait: nation.rating(trait) for trait in _RATED},
        PATRON: patron_dots(world, domain),
        **{pool.figure: points for pool, points in nation.unspent.items()},
        WILLPOWER: nation.willpower,
        LIMIT: nation.limit,
    }


@contextmanager
def moving(
    game: Game, why: str, *watched: DomainId, working: str | Mapping[str, str] = ""
) -> Iterator[Moves]:
    """Writes a ledger line for each figure that moves inside it. The result fills on leaving.

    `working` goes with every line, or is given figure by figure.
    """
    before = {domain: figures(game, domain) for domain in watched}
    moves: Moves = {}
    yield moves
    for domain, old in before.items():
        new = figures(game, domain)
        notes = dict.fromkeys(old | new, working) if isinstance(working, str) else working
        changes = [
            game.record(domain, name, old.get(name, 0), new.get(name, 0), why, notes.get(name, ""))
            for name in old | new
            if old.get(name, 0) != new.get(name, 0)
        ]
        moves[domain] = [change.line() for change in changes] if old and new else []
        if old.get(LIMIT) != new.get(LIMIT) and new and game.get(Nation, domain).in_break:
            moves[domain].append(
                Line("Limit Break", working="its next turn swaps its actions and Events")
            )


class Records:
    """One report for each court, and the whole truth for the DM."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.targeted: set[DomainId] = set()
        self._told: dict[DomainId, list[Section]] = defaultdict(list)
        self._truth: list[Section] = []

    def tell(self, domain: DomainId, heading: str, lines: Iterable[Line]) -> None:
        if shown := list(lines):
            self._told[domain].append(Section(heading, shown))

    def record(self, heading: str, lines: Iterable[Line]) -> None:
        if shown := list(lines):
            self._truth.append(Section(heading, shown))

    def note(self, domain: DomainId, heading: str, lines: Iterable[Line]) -> None:
        """Something that a nation and the DM read alike."""
        shown = list(lines)
        self.tell(domain, heading, shown)
        self.record(f"{name_of(self.game, domain)} · {heading}", shown)

    def publish(self, title: str) -> None:
        for domain, sections in self._told.items():
            # The court of a nation without players is the DM's desk, which gets everything.
            if self.game.get(Domain, domain).players:
                self.game.tell(court(domain), Report(title, sections=sections))
        if self._truth:
            self.game.tell(DM, Report(f"{title}, in full", sections=self._truth))
