"""Matters: stored questions that wait for a person.

A question's base class says who answers it. An encounter is both an `Event` and a `Decision`:
it goes to the DM, and once approved it goes on to the ruler.
"""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import ClassVar, NamedTuple, Self, TypeVar, cast

from pydantic import Field

from demesne_rules.engine.audience import DM, Audience, DomainId, court
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import Entity, Packed, Tagged
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.system import System
from demesne_rules.engine.words.reports import Report
from demesne_rules.engine.words.text import Words
from demesne_rules.engine.words.wording import Reader, word
from demesne_rules.engine.world import World

_MOST_REROLLS = 5


class Question(Tagged):
    """Holds every value already rolled. The DM can edit each field that has a `title`."""

    def belongs_to(self, system: System) -> bool:
        """If so, switching that system off closes it."""
        return type(self) in system.kinds

    def present(self, world: World, *, in_outline: bool = False) -> Report:
        """How it reads. `world` is the view of whoever is asked."""
        return word(self, Reader(world, world.week, in_outline=in_outline))

    def headline(self, world: World) -> str:
        """The title of `present`. Worth overriding where the rest takes long to word."""
        return self.present(world, in_outline=True).title

    def closes(self, world: World) -> int | None:
        """The week on reaching which the rules themselves will settle it, if there is one."""
        return None


Q = TypeVar("Q", bound=Question)


class Judged(Question):
    """A question for the DM."""

    singly: ClassVar[bool] = False
    """It is too grave to be approved along with others."""

    @abstractmethod
    def approve(self, game: Game) -> None:
        """Take effect. Costs and conditions are checked here, and may refuse."""

    def veto(self, game: Game) -> None:
        """By default it is dropped, and no player ever learns of it."""

    def amended(self, game: Game) -> Self:
        """After the DM's edit: check what only the world can check, and bring the rest in line."""
        return self

    def gap(self, world: World) -> str:
        """What is left for the DM to fill in.

        While there is any, it is approved only by itself: never automatically or in bulk.
        """
        return ""

    def needs_a_person(self, world: World) -> bool:
        """If so, it waits on the desk even where every approval is automatic."""
        return False

    def judge(self, game: Game) -> None:
        """Settle it fairly where there is no DM. A Refusal declines it, and says why."""
        self.approve(game)


class Event(Judged):
    """Something the dice propose. It stays secret and without effect until it is approved."""

    policy: ClassVar[str | None] = None
    """The approval setting that governs it. One without any always goes to the desk."""
    holds_up_the_turn: ClassVar[bool] = False
    answers: ClassVar[tuple[str, str, str]] = ("publish", "drop", "reroll")
    """What it means to approve it, to veto it and to reroll it."""

    words: Words = Field("", title="What the players read")

    def governed_by(self, world: World) -> str | None:
        """For one whose `policy` depends on whom it concerns."""
        return self.policy

    def is_routine(self, world: World) -> bool:
        """It does no harm by itself, and leaves the DM nothing to judge."""
        return False

    def befalls(self) -> DomainId | None:
        """The one domain whose fortune it is, if there is one."""
        return None

    @abstractmethod
    def title(self, world: World) -> str: ...

    @abstractmethod
    def story(self, world: World) -> str:
        """The stock wording, which follows the numbers until the DM writes their own."""

    @abstractmethod
    def reroll(self, game: Game) -> "Event": ...

    def phrases(self, world: World) -> dict[str, str]:
        """How a sentence would give its counts, as “three goblins”, each under a steady key."""
        return {}

    def told(self, world: World) -> str:
        return self.words or self.story(world)

    def judge(self, game: Game) -> None:
        """One that leaves a blank for the DM is rolled again, and in the end dropped."""
        event: Event = self
        for _ in range(_MOST_REROLLS):
            if not event.gap(game):
                event.approve(game)
                return
            event = event.reroll(game)
        raise Refusal(self.gap(game))


class RequestDeclined(Fact):
    subject: str
    note: str


class RequestLapsed(Fact):
    subject: str


class Request(Judged):
    """Something a player asks of the DM."""

    is_attempt: ClassVar[bool] = False
    """To approve it is to rule that it succeeds."""
    is_an_order: ClassVar[bool] = True
    """Its asker chose to send it, so it can be dropped with their other orders."""

    note: Words = Field("", title="Your words to the player (optional)")

    @property
    @abstractmethod
    def asker(self) -> Audience: ...

    @abstractmethod
    def subject(self, world: World) -> str:
        """What was asked, to follow “Your request”: “to found Ashford”."""

    def veto(self, game: Game) -> None:
        game.tell(self.asker, RequestDeclined(self.subject(game), self.note))

    def needs_a_person(self, world: World) -> bool:
        return bool(self.gap(world))

    def called_off(self, game: Game) -> None:
        """It has been taken back unanswered. Put back whatever waited on it."""

    def lapse(self, game: Game) -> None:
        game.tell(self.asker, RequestLapsed(self.subject(game)))


class Option(NamedTuple):
    id: str
    label: str
    needs_words: bool = False


class Stance(NamedTuple):
    """An answer that can be left as a standing order."""

    name: str
    option: str
    meaning: str
    needs_ruling: bool = False
    """It puts a request on the DM's desk."""


class Custom(NamedTuple):
    """A kind of decision, as standing orders know it."""

    name: str
    usual: str
    """The rulebook's default, in words."""
    stances: tuple[Stance, ...]

    def stance(self, name: str | None) -> Stance | None:
        return next((stance for stance in self.stances if stance.name == name), None)


class Decision(Question):
    """A question for a domain's rulers."""

    custom: ClassVar[Custom | None] = None

    domain: DomainId

    @abstractmethod
    def options(self, world: World) -> Sequence[Option]: ...

    @abstractmethod
    def default(self, world: World) -> Option:
        """What silence means. It must be something that `resolve` cannot refuse."""

    @property
    def takes_standing_orders(self) -> bool:
        return True

    def asked_by(self) -> DomainId | None:
        """The other domain whose ruler put it, if one did."""
        return None

    def can_be_settled(self, world: World) -> bool:
        """Whether an answer could end it in this turn. If not, the bot's rulers wait."""
        return True

    def hindrance(self, world: World, option: str) -> str:
        """Why `resolve` would refuse a standing order, as far as its own court can foresee."""
        return ""

    @abstractmethod
    def resolve(self, game: Game, option: str, words: str) -> None:
        """Take effect. Costs and conditions are checked here, and may refuse."""


class Stage(StrEnum):
    EVENT = "event"
    REQUEST = "request"
    DECISION = "decision"


class Matter(Entity, tag="matter"):
    id: str
    stage: Stage
    question: Packed[Question]
    audience: Audience
    last_turn: int
    """Time runs out when this turn ends."""

    @property
    def key(self) -> str:
        return self.id

    @property
    def decider(self) -> DomainId | None:
        """The domain whose decision it is, or will be once the DM has approved it."""
        return self.question.domain if isinstance(self.question, Decision) else None

    @property
    def asks(self) -> type[Question]:
        return type(self.question)

    def known_to(self, viewer: Audience) -> bool:
        return viewer == self.audience

    def title(self, world: World) -> str:
        return self.question.headline(world.seen_by(self.audience))

    def present(self, world: World, *, in_outline: bool = False) -> Report:
        """As its audience reads it."""
        report = self.question.present(world.seen_by(self.audience), in_outline=in_outline)
        if isinstance(self.question, Request) and self.question.note:
            return replace(report, text=f"{report.text}\n\nYour words: {self.question.note}")
        return report


def ask_dm(game: Game, question: Judged) -> None:
    stage = Stage.REQUEST if isinstance(question, Request) else Stage.EVENT
    _open(game, stage, question, DM, whole_turns=2)


def ask_ruler(game: Game, question: Decision) -> None:
    _open(game, Stage.DECISION, question, court(question.domain), whole_turns=1)


def _open(game: Game, stage: Stage, question: Question, to: Audience, whole_turns: int) -> None:
    # Part of the current turn is always gone, so the whole turns start with the next one.
    last_turn = game.turn + whole_turns
    game.put(
        Matter(id=game.new_id(), stage=stage, question=question, audience=to, last_turn=last_turn)
    )


def _matters(world: World, decider: DomainId | None) -> list[Matter]:
    return world.all(Matter) if decider is None else world.where(Matter, "decider", decider)


def asking(world: World, kind: Callable[..., Question]) -> list[Matter]:
    """The matters whose questions are of one class, which may be abstract."""
    return world.where_any(Matter, "asks", lambda asked: kind in asked.__mro__)


def waiting(world: World, kind: Callable[..., Q], decider: DomainId | None = None) -> list[Q]:
    """The open questions of one class, which may be abstract.

    A step that runs for every domain names the `decider`, so as not to read every domain's.
    """
    matters = asking(world, kind) if decider is None else _matters(world, decider)
    wanted = cast(type, kind)
    return cast(list[Q], [each.question for each in matters if isinstance(each.question, wanted)])


def withdraw(
    game: Game, moot: Callable[[Question], bool], verdict: str = "", decider: DomainId | None = None
) -> None:
    """Close, unanswered, the matters that the rules have overtaken. Their posts show `verdict`."""
    for matter in _matters(game, decider):
        if moot(matter.question):
            game.remove(matter)
            if verdict:
                game.trail.verdicts[matter.id] = verdict


def overdue(world: World, stage: Stage) -> list[Matter]:
    """The matters whose time ends with the current turn, or has ended."""
    return [m for m in world.where(Matter, "stage", stage) if m.last_turn <= world.turn]


def restart_time(game: Game, decision: Matter) -> None:
    """At a turn's end: it may yet arrive during the next, and then needs a whole one after that."""
    game.put(decision.with_(last_turn=game.turn + 2))
