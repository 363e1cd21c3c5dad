"""The open round, and what each nation means to do and must face in it."""

from enum import StrEnum

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.calendar import SEASON
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Question, withdraw
from demesne_rules.engine.model import CourtEntity, Entity, Frozen, PublicEntity
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import counted, listed
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.subjects import Subject
from demesne_rules.systems.mandate import ways_out
from demesne_rules.systems.mandate.nations.nations import Nation
from demesne_rules.systems.mandate.nations.traits import Dots
from demesne_rules.systems.mandate.settings import MandateSettings


class Round(PublicEntity, tag="mandate.round"):
    number: int = 1
    opened: int = 0
    """The week in which it opened."""
    season: int = 0
    """Seasons that earlier rounds have covered. Cooldowns run on this count."""
    order: tuple[DomainId, ...] = ()


class Scene(StrEnum):
    """How a stunt that was played out as a scene ended."""

    WON = "won"
    TRIUMPH = "won, and the action cannot fail"
    FREE = "won, cannot fail and takes no slot"
    NO_BONUS = "lost, and the stunt adds nothing"
    FAILED = "lost, and the action fails"


class Lead(Frozen):
    """What a savant or sorcerer brings to an action."""

    leader: str
    ability: str = ""
    """Another Ability than the action's, which a stunt allows."""
    stunt: int = 0
    scene: Scene | None = None
    excellency: str = ""
    dice: int = 0
    successes: int = 0
    limiters: tuple[Dots, ...] = ()
    motes: int = 0
    artifact: bool = False

    @property
    def uses_excellencies(self) -> bool:
        return bool(self.dice or self.successes or self.limiters)


class Plan(Frozen):
    """A queued action."""

    id: str = ""
    action: str
    targets: tuple[DomainId, ...] = ()
    traits: tuple[Dots, ...] = ()
    name: str = ""
    amount: int | None = None
    patronage: bool = False
    specialties: tuple[str, ...] = ()
    effort: bool = False
    channel: str = ""
    lead: Lead | None = None
    own_virtue: bool = False
    motes_pay: bool = False

    @property
    def takes_slot(self) -> bool:
        return self.lead is None or self.lead.scene is not Scene.FREE

    def title(self, world: World) -> str:
        if not self.targets:
            return self.action
        return f"{self.action} → {listed(name_of(world, target) for target in self.targets)}"


class DrawnEvent(Frozen):
    """An Event that a nation faces this round."""

    id: str
    event: str
    refused: bool = False
    cancelled: bool = False


class Agenda(CourtEntity, tag="mandate.agenda"):
    plans: tuple[Plan, ...] = ()
    events: tuple[DrawnEvent, ...] = ()
    guard: str = ""
    """The action or Event against which the legitimate sorcerer's Virtue stands, or ANY."""
    tried: tuple[Plan, ...] = ()
    failed: tuple[str, ...] = ()
    played: tuple[Plan, ...] = ()
    """The queue of a turn that is over, kept until the round closes."""

    def at(self, position: int | None) -> Plan:
        """The plan at a place in the queue, counted from 1; by default the last."""
        if not self.plans:
            raise Refusal("Nothing is queued.", ways_out.ACT)
        if position is not None and not 1 <= position <= len(self.plans):
            held = counted(len(self.plans), "action")
            raise Refusal(f"The queue holds {held}.", ways_out.SEE_QUEUE)
        return self.plans[-1 if position is None else position - 1]

    def replacing(self, plan: Plan) -> "Agenda":
        return self.with_(plans=tuple(plan if old.id == plan.id else old for old in self.plans))


ANY = "anything"
NO_SLOT = "The turn has no slot left for it."


class Sabotage(Entity, tag="mandate.sabotage"):
    """Charms at work on a nation this round. It learns of them only as they bite."""

    domain: DomainId
    penalty: int = 0
    wasted: tuple[int, ...] = ()

    @property
    def key(self) -> str:
        return self.domain


def agenda_of(world: World, nation: DomainId) -> Agenda:
    return world.of(Agenda, nation)


def sabotage_of(world: World, nation: DomainId) -> Sabotage:
    return world.find(Sabotage, nation) or Sabotage(domain=nation)


def slots(world: World, nation: Nation) -> tuple[int, int]:
    """The actions and Events of its next turn. Limit Break swaps them."""
    settings = world.one(MandateSettings)
    counts = settings.actions, settings.events
    return (counts[1], counts[0]) if nation.in_break else counts


def seasons_in(world: World, span: str) -> int:
    long_year = world.one(MandateSettings).five_seasons and not world.has_rules_for(Subject.LAND)
    year = 5 if long_year else 4
    return {"instant": 0, "season": 1, "year": year, "decade": 10 * year}[span]


def round_seasons(world: World) -> int:
    return seasons_in(world, world.one(MandateSettings).round)


def cooldowns(world: World, nation: Nation) -> dict[str, int]:
    """The rounds for which each action or Event is still barred by its speed."""
    now, length = world.one(Round).season, round_seasons(world)
    waits = {name: (season - now) // length for name, season in nation.ready.items()}
    return {name: rounds for name, rounds in waits.items() if rounds > 0}


def due_week(world: World) -> int:
    seasons = 1 if world.one(MandateSettings).brisk else round_seasons(world)
    return (world.one(Round).opened // SEASON + seasons) * SEASON


def closing_week(world: World) -> int:
    """A round that is overdue, because its length was cut, closes with the season."""
    return max(due_week(world), (world.week // SEASON + 1) * SEASON)


def closing_date(world: World) -> str:
    return world.calendar.date_name(closing_week(world))


class OfANation(Question):
    """A question that is dropped when a nation that it concerns falls."""

    domain: DomainId

    def concerns(self, nation: DomainId) -> bool:
        return nation == self.domain


class OfTheRound(OfANation):
    """A question that the round's close settles, however much time it had left."""

    def closes(self, world: World) -> int:
        return closing_week(world)


class OfAPlan(OfTheRound):
    plan: str


def drop_requests(game: Game, plan: Plan, verdict: str) -> None:
    withdraw(game, lambda q: isinstance(q, OfAPlan) and q.plan == plan.id, verdict)


def queued(world: World, nation: DomainId) -> int:
    """The action slots that its queue fills."""
    return sum(plan.takes_slot for plan in agenda_of(world, nation).plans)
