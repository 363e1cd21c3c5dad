"""Keeping account of a round: what moved on each sheet, and who hears of it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from demesne_rules.engine.audience import DM, DomainId, court
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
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
) -> Iterator[list[Change]]:
    """Writes a ledger line for each figure that moves inside it. The result fills on leaving.

    `working` goes with every line, or is given figure by figure.
    """
    before = {domain: figures(game, domain) for domain in watched}
    changes: list[Change] = []
    yield changes
    for domain, old in before.items():
        new = figures(game, domain)
        notes = dict.fromkeys(old | new, working) if isinstance(working, str) else working
        changes += [
            game.record(domain, name, old.get(name, 0), new.get(name, 0), why, notes.get(name, ""))
            for name in old | new
            if old.get(name, 0) != new.get(name, 0)
        ]


class Played(Fact):
    """All that one reader learns of a stretch of play, in order."""

    records: Sequence[DomainFact]


class Records:
    """What each court learns of a stretch of play, and the whole truth for the DM."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.targeted: set[DomainId] = set()
        self._told: dict[DomainId, list[DomainFact]] = defaultdict(list)
        self._truth: list[DomainFact] = []

    def tell(self, fact: DomainFact) -> None:
        """To the court of its own domain."""
        self._told[fact.domain].append(fact.told_to(court(fact.domain)))

    def tell_dm(self, fact: DomainFact) -> None:
        self._truth.append(fact)

    def note(self, fact: DomainFact) -> None:
        """Something that a nation and the DM read alike."""
        self.tell(fact)
        self.tell_dm(fact.told_to(court(fact.domain)))

    def note_if_moved(self, fact: DomainFact) -> None:
        if fact.changes:
            self.note(fact)

    def publish(self, played: Callable[[Sequence[DomainFact]], Played]) -> None:
        # The court of a nation without players is the DM's desk, which gets everything.
        courts = {
            court(d): told for d, told in self._told.items() if self.game.get(Domain, d).players
        }
        for audience, records in (courts | {DM: self._truth}).items():
            if records:
                changes = [change for record in records for change in record.changes]
                self.game.tell(audience, replace(played(records), changes=changes))
