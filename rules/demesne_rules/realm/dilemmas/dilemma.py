"""A dilemma as it waits in a court, with every figure settled."""

from collections.abc import Sequence

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Decision, Option
from demesne_rules.engine.model import Frozen, Packed
from demesne_rules.engine.system import System
from demesne_rules.engine.world import World
from demesne_rules.realm.dilemmas.effects import Taken, Unrest
from demesne_rules.realm.diplomacy.relations import are_enemies
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.incidents.effects import Effect, apply_all
from demesne_rules.realm.incidents.incidents import announce
from demesne_rules.realm.land.hexes import Region, RegionId, hexes_of, holder_of
from demesne_rules.realm.military.forces import without_morale
from demesne_rules.realm.money.treasury import check_means, move_cash, spend
from demesne_rules.realm.npc.temperaments import is_bot_ruled
from demesne_rules.realm.subjects import Subject


class Sequel(Frozen):
    words: str = ""
    effects: tuple[Packed[Effect], ...] = ()


class Course(Frozen):
    name: str
    price: int = 0
    working: str = ""
    payee: DomainId | None = None
    sure: Sequel
    in_six: int = 0
    won: Sequel | None = None
    lost: Sequel | None = None

    @property
    def effects(self) -> list[Effect]:
        """Whichever way the die falls."""
        return [e for sequel in (self.sure, self.won, self.lost) if sequel for e in sequel.effects]


class DilemmaSettled(DomainFact):
    title: str
    course: str
    words: str
    effects: Sequence[Effect]
    shortfalls: Sequence[Taken]
    """What was offered of a neighbour's, where it had less to spare."""


class DilemmaOvertaken(DomainFact):
    title: str
    cause: str


class Dilemma(Decision, tag="dilemma"):
    title: str
    story: str
    region: RegionId
    holder: DomainId
    """The region's."""
    parties: tuple[DomainId, ...] = ()
    """The neighbour that it is about, and then any third party."""
    is_reprisal: bool = False
    courses: tuple[Course, ...]

    def belongs_to(self, system: System) -> bool:
        """Without those rules, an answer would bring its reward and not its cost."""
        stirs = any(isinstance(e, Unrest) for course in self.courses for e in course.effects)
        return Subject.INCOME in system.owns or (stirs and Subject.UNREST in system.owns)

    def headline(self, world: World) -> str:
        return self.title

    def options(self, world: World) -> Sequence[Option]:
        return [Option(str(number), course.name) for number, course in enumerate(self.courses)]

    def default(self, world: World) -> Option:
        return self.options(world)[-1]

    def resolve(self, game: Game, option: str, words: str) -> None:
        if cause := self._overtaken(game):
            announce(game, DilemmaOvertaken(self.domain, self.title, cause), self.title)
            return
        course, start = self.courses[int(option)], len(game.trail.ledger)
        if course.price:
            check_means(game, self.domain, course.price, "That answer")
            spend(game, self.domain, course.price, self.title, course.working)
            if course.payee:
                move_cash(game, course.payee, course.price, f"Paid by {name_of(game, self.domain)}")
        sequels, rolls = [course.sure], []
        if course.won or course.lost:
            rolls.append(game.roll("d6", "dilemma.luck", self.domain))
            sequels += filter(
                None, [course.won if rolls[0].total <= course.in_six else course.lost]
            )
        taken = [e for sequel in sequels for e in sequel.effects if isinstance(e, Taken)]
        shortfalls = [each for each in taken if each.spared(game) != each]
        effects = [effect for sequel in sequels for effect in self._follow(game, sequel)]
        changes = without_morale([c for c in game.trail.ledger[start:] if c.domain == self.domain])
        told = " ".join(sequel.words for sequel in sequels if sequel.words)
        fact = DilemmaSettled(
            self.domain,
            self.title,
            course.name,
            told,
            effects,
            shortfalls,
            changes=changes,
            rolls=rolls,
        )
        announce(game, fact, self.title)

    def _follow(self, game: Game, sequel: Sequel) -> list[Effect]:
        effects = [effect.foreseen(game, self.domain) for effect in sequel.effects]
        apply_all(game, self.domain, self.title, effects)
        return effects

    def _overtaken(self, world: World) -> str:
        region = world.get(Region, self.region)
        if holder_of(world, region) != self.holder:
            return f"{region.name} has changed hands"
        for party in (self.domain, *self.parties):
            if world.get(Domain, party).ended or not hexes_of(world, party):
                return f"{name_of(world, party)} has no land"
        for party in self.parties:
            if are_enemies(world, self.domain, party) and not self.is_reprisal:
                return f"you are at war with {name_of(world, party)}"
            if not is_bot_ruled(world, party):
                return f"{name_of(world, party)} has a new ruler"
        return ""
