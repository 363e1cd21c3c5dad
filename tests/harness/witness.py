"""A game that keeps every write, so that a test can see each value that a figure passed through."""

from contextlib import contextmanager

from demesne_rules.engine.audience import REFEREE
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal


class Witness(Game):
    def __init__(self, world, *args, **options):
        super().__init__(world, *args, **options)
        self.start, self.writes = world, []
        self.lines_when_told = {}
        """How long the ledger was, by the place of each notice in the trail."""

    def set(self, kind, key, entity):
        super().set(kind, key, entity)
        self.writes.append((kind, key, entity))

    def tell(self, audience, fact):
        self.lines_when_told[len(self.trail.notices)] = len(self.trail.ledger)
        super().tell(audience, fact)

    @contextmanager
    def attempt(self):
        kept = len(self.writes)
        try:
            with super().attempt():
                yield
        except Refusal:
            del self.writes[kept:]
            raise

    def moments(self, kinds):
        """The world at the start, after each write of one of these kinds, and at the end."""
        replay = Game(self.start, REFEREE, SecretDice(""), listening=False)
        yield replay
        for kind, key, entity in self.writes:
            replay.set(kind, key, entity)
            if kind in kinds:
                yield replay
        yield replay
