"""The final standings. A rank is worked out only from what is published beside it."""

from enum import StrEnum

from pydantic import NonNegativeInt, PositiveInt

from demesne_rules.engine.audience import EVERYONE, DomainId
from demesne_rules.engine.model import Frozen
from demesne_rules.engine.words.text import Words
from demesne_rules.engine.world import World
from demesne_rules.realm.books.measures import measures_in_play, public_measures
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.goals.goals import Goal, goals_of, has_met, rests_on_a_secret
from demesne_rules.realm.land.hexes import Hex


class Reveal(StrEnum):
    """Each gives away all that the one before it does."""

    NOTHING = "nothing"
    RESULTS = "results"
    """Who met each goal that was set for everyone, by the true books."""
    SECRET_GOALS = "secret goals"
    FIGURES = "figures"
    """People, treasury and XP."""

    def covers(self, other: "Reveal") -> bool:
        return tuple(Reveal).index(self) >= tuple(Reveal).index(other)


class Result(Frozen):
    text: Words
    points: PositiveInt
    met: bool
    secret: bool = False


class Placing(Frozen):
    rank: PositiveInt
    domain: DomainId
    figures: dict[str, NonNegativeInt]
    """By measure."""
    results: tuple[Result, ...] = ()

    @property
    def points(self) -> int:
        return sum(result.points for result in self.results if result.met)


class Standings(Frozen):
    placings: tuple[Placing, ...]
    order: tuple[str, ...]
    """The measures that part domains with equal points."""
    uncounted: tuple[Words, ...] = ()
    """Goals for everyone whose results stay secret."""


def is_counted(world: World, goal: Goal, reveal: Reveal) -> bool:
    if goal.domain:
        return reveal.covers(Reveal.SECRET_GOALS)
    return reveal.covers(Reveal.RESULTS) or not rests_on_a_secret(world, goal)


def standings_of(world: World, reveal: Reveal) -> Standings:
    """By points, and then by the public figures. Those that are level in all share a rank."""
    order = tuple(measure.name for measure in public_measures(world))

    def score(placing: Placing) -> tuple[int, ...]:
        return placing.points, *(placing.figures[name] for name in order)

    unranked = [_placing(world, each.id, reveal) for each in world.all(Domain) if not each.ended]
    unranked.sort(key=score, reverse=True)
    scores = [score(placing) for placing in unranked]
    shared = world.where(Goal, "domain", None)
    return Standings(
        placings=tuple(each.with_(rank=scores.index(score(each)) + 1) for each in unranked),
        order=order,
        uncounted=tuple(goal.text for goal in shared if not is_counted(world, goal, reveal)),
    )


def _placing(world: World, domain: DomainId, reveal: Reveal) -> Placing:
    public = world.seen_by(EVERYONE)
    figures = {
        measure.name: measure.of(public if measure.is_public else world, domain)
        for measure in measures_in_play(world)
        if measure.is_public or reveal.covers(Reveal.FIGURES)
    }
    books = world if reveal.covers(Reveal.RESULTS) else public
    results = (
        Result(
            text=_published(public, goal),
            points=goal.points,
            met=has_met(books, domain, goal),
            secret=goal.domain is not None,
        )
        for goal in goals_of(world, domain)
        if is_counted(world, goal, reveal)
    )
    return Placing(rank=1, domain=domain, figures=figures, results=tuple(results))


def _published(public: World, goal: Goal) -> str:
    if goal.domain and goal.hex and public.find(Hex, goal.hex) is None:
        return "Hold a hidden place"
    return goal.text
