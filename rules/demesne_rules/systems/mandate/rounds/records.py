"""Keeping account of a round: what moved on each sheet, and who hears of it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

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


class _Sheet(NamedTuple):
    nation: Nation
    magnitude: int
    patron: int


def _sheet(world: World, domain: DomainId) -> _Sheet | None:
    nation = world.find(Nation, domain)
    return _Sheet(nation, magnitude(world, domain), patron_dots(world, domain)) if nation else None


def _figures(sheet: _Sheet | None, traits: Sequence[str]) -> dict[str, int]:
    if sheet is None:
        return {}
    nation = sheet.nation
    return {
        MAGNITUDE: sheet.magnitude,
        **{trait: nation.rating(trait) for trait in traits},
        PATRON: sheet.patron,
        **{pool.figure: points for pool, points in nation.unspent.items()},
        WILLPOWER: nation.willpower,
        LIMIT: nation.limit,
    }


def figures(world: World, domain: DomainId) -> dict[str, int]:
    return _figures(_sheet(world, domain), _RATED)


@contextmanager
def moving(
    game: Game, why: str, *watched: DomainId, working: str | Mapping[str, str] = ""
) -> Iterator[list[Change]]:
    """Writes a ledger line for each figure that moves inside it. The result fills on leaving.

    `working` goes with every line, or is given figure by figure.
    """
    before = {domain: _sheet(game, domain) for domain in watched}
    changes: list[Change] = []
    yield changes
    for domain, was in before.items():
        now = _sheet(game, domain)
        traits = () if was and now and was.nation.is_rated_like(now.nation) else _RATED
        old, new = _figures(was, traits), _figures(now, traits)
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
