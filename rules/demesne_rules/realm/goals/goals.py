"""Goals: the DM sets them, and the books or the DM say who has met them."""

from textwrap import shorten
from typing import Annotated, NamedTuple

from pydantic import Field, NonNegativeInt

from demesne_rules.engine.audience import EVERYONE, Audience, DomainId, court
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import Entity
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Words, folded, named
from demesne_rules.engine.world import World
from demesne_rules.realm.books.measures import Measure, every_measure, measures_in_play
from demesne_rules.realm.domains.domains import Domain, name_of, still_standing
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.land.places import find_place, place_name

GOAL_LIMIT = 12
"""For everyone, and as many again for each court."""

Points = Annotated[int, Field(ge=1, le=100)]

_LONGEST_LABEL = 100


class Goal(Entity, tag="goal"):
    """With neither a measure nor a hex, it is the DM's to award."""

    id: str
    domain: DomainId | None = None
    """The court whose secret it is."""
    text: Words
    points: Points = 1
    measure: str | None = None
    target: NonNegativeInt = 0
    hex: str | None = None
    """The DM may since have erased it."""
    awarded: tuple[DomainId, ...] = ()

    @property
    def key(self) -> str:
        return self.id

    @property
    def audience(self) -> Audience:
        return court(self.domain) if self.domain else EVERYONE

    @property
    def is_the_dms_to_award(self) -> bool:
        return self.measure is None and self.hex is None

    def known_to(self, viewer: Audience) -> bool:
        return self.audience in (EVERYONE, viewer)


def goals_of(world: World, domain: DomainId) -> list[Goal]:
    return [*world.where(Goal, "domain", None), *world.where(Goal, "domain", domain)]


def measure_of(world: World, goal: Goal) -> Measure | None:
    return every_measure(world)[goal.measure] if goal.measure else None


def rests_on_a_secret(world: World, goal: Goal) -> bool:
    measure = measure_of(world, goal)
    return measure is not None and not measure.is_public


def has_met(view: World, domain: DomainId, goal: Goal) -> bool:
    """As things stand, and as far as this view shows."""
    if measure := measure_of(view, goal):
        return measure.of(view, domain) >= goal.target
    if goal.hex:
        hex_ = view.find(Hex, goal.hex)
        return hex_ is not None and hex_.holder == domain
    return domain in goal.awarded


class Listed(NamedTuple):
    """A goal as the DM picks it from a list."""

    name: str
    goal: Goal


def _listed(world: World, goal: Goal) -> Listed:
    whose = f"{name_of(world, goal.domain)}: " if goal.domain else ""
    return Listed((whose + " ".join(goal.text.split()))[:_LONGEST_LABEL].strip(), goal)


def listed_goals(world: World) -> list[Listed]:
    return [_listed(world, goal) for goal in world.all(Goal)]


def in_short(text: str) -> str:
    return text if len(text) <= _LONGEST_LABEL else shorten(text, _LONGEST_LABEL, placeholder=" …")


class GoalSet(Fact):
    goal: Goal


class GoalDropped(Fact):
    goal: Goal


class GoalAwarded(DomainFact):
    goal: Goal
    met: bool


class SetGoal(DmOrder, tag="set-goal"):
    measure: str | None = None
    target: str | None = None
    place: str | None = None
    text: Words = ""
    domain: str | None = None
    points: Points = 1

    def decree(self, game: Game) -> str:
        kinds = (self.measure or self.target, self.place, self.text)
        if sum(1 for kind in kinds if kind) != 1:
            raise Refusal(
                "A goal is one of three things: a measure with its target, a place to hold, "
                "or a text that you award yourself. Give just one."
            )
        owner = self.domain and still_standing(named(game.all(Domain), self.domain, "domain")).id
        goal = Goal(id=game.new_id(), domain=owner or None, text=self.text, points=self.points)
        if self.place:
            goal = _to_hold(game.seen_by(goal.audience), goal, self.place)
        elif not self.text:
            goal = self._measured(game, goal)
        if len(game.where(Goal, "domain", goal.domain)) >= GOAL_LIMIT:
            raise Refusal(f"There can be {GOAL_LIMIT} goals for everyone, and as many for a court.")
        name = _listed(game, goal).name
        if any(folded(each.name) == folded(name) for each in listed_goals(game)):
            raise Refusal(f"There is already a goal “{name}”.")
        game.tell(goal.audience, GoalSet(game.put(goal)))
        if goal.domain:
            return (
                f"{name_of(game, goal.domain)} has a secret goal: “{in_short(goal.text)}”. "
                "The final standings count it only if you reveal secret goals."
            )
        summary = f"Everyone has a new goal: “{in_short(goal.text)}”."
        if rests_on_a_secret(game, goal):
            summary += (
                " That figure is each court's secret, so the final standings count it only if "
                "you reveal results."
            )
        return summary

    def _measured(self, game: Game, goal: Goal) -> Goal:
        if not (self.measure and self.target):
            raise Refusal("Give both a measure and its target, such as land and 12.")
        measure = named(measures_in_play(game), self.measure, "measure in this campaign")
        try:
            target = measure.read(self.target)
        except ValueError as error:
            raise Refusal(f"That is no target for {measure.name}: {error}.") from None
        if target < 1:
            raise Refusal("Everybody has met that already. Set a target above 0.")
        text = measure.aim.format(measure.shown(target))
        return goal.with_(text=text, measure=measure.name, target=target)


def _to_hold(view: World, goal: Goal, typed: str) -> Goal:
    """It is looked for on the map of those who get the goal, so it names nothing hidden."""
    place = find_place(view, typed, "Those who would get that goal know of no hex {}.".format)
    if isinstance(place, Hex):
        name = f"{place.name} (hex {place.id})" if place.name else place_name(view, place)
        return goal.with_(text=f"Hold {name}", hex=place.id)
    return goal.with_(text=f"Hold {place_name(view, view.get(Hex, place.seat))}", hex=place.seat)


class DropGoal(DmOrder, tag="drop-goal"):
    after_the_end = True

    goal: str

    def decree(self, game: Game) -> str:
        name, goal = named(listed_goals(game), self.goal, "goal")
        game.remove(goal)
        game.tell(goal.audience, GoalDropped(goal))
        return f"“{name}” is no longer a goal."


class AwardGoal(DmOrder, tag="award-goal"):
    after_the_end = True

    goal: str
    domain: str | None = None
    met: bool = True

    def decree(self, game: Game) -> str:
        name, goal = named(listed_goals(game), self.goal, "goal")
        if not goal.is_the_dms_to_award:
            raise Refusal(f"The books judge “{name}”. You award only goals in your own words.")
        domain = named(game.all(Domain), self.domain, "domain").id if self.domain else goal.domain
        if domain is None:
            raise Refusal("That goal is for everyone. Name the domain that has met it.")
        winner = name_of(game, domain)
        if goal.domain not in (None, domain):
            raise Refusal(f"“{name}” is not a goal of {winner}.")
        if (domain in goal.awarded) != self.met:
            game.put(goal.with_(awarded=tuple(sorted({*goal.awarded} ^ {domain}))))
            game.tell(goal.audience, GoalAwarded(domain, goal, self.met))
        return f"{winner} has {'met' if self.met else 'not met'} “{in_short(goal.text)}”."
