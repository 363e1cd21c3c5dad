"""How goals read: as they are set, and as each court stands in them."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DM, DomainId
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import counted, some
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.goals.campaign_end import CampaignEnd, GoalsJudged, last_month
from demesne_rules.realm.goals.goals import (
    Goal,
    GoalAwarded,
    GoalDropped,
    GoalSet,
    goals_of,
    has_met,
    in_short,
    measure_of,
    rests_on_a_secret,
)
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.views.rulebook import Page, notes

words = Wording()


def the_end(view: World) -> str:
    """A sentence, if the campaign has an end."""
    end = view.one(CampaignEnd)
    if end.has_come:
        return "The campaign has ended."
    return f"The campaign ends after {last_month(view, end.week)}." if end.week else ""


def court_goals(view: World, domain: Domain) -> Report:
    goals = goals_of(view, domain.id)
    lines = [_progress(view, domain.id, goal) for goal in goals]
    if not goals:
        text = "The DM has set no goals."
    elif view.one(CampaignEnd).has_come:
        text = f"You earned {_score(view, domain.id)}."
    else:
        text = f"You have {_score(view, domain.id)}. What counts is how things stand at the end."
    return Report(f"The goals of {domain.name}", f"{the_end(view)} {text}".strip(), lines)


def goals_in_brief(view: World, domain: DomainId) -> str:
    score = f"Your goals: {_score(view, domain)}." if goals_of(view, domain) else ""
    return f"{the_end(view)} {score}".strip()


def _score(view: World, domain: DomainId) -> str:
    goals = goals_of(view, domain)
    earned = sum(goal.points for goal in goals if has_met(view, domain, goal))
    return f"{earned:,} of {counted(sum(goal.points for goal in goals), 'point')}"


def _progress(view: World, domain: DomainId, goal: Goal) -> Line:
    met, state = has_met(view, domain, goal), ""
    if measure := measure_of(view, goal):
        state = f"now {measure.shown(measure.of(view, domain))}"
    elif goal.is_the_dms_to_award:
        state = "the DM awards it"
    elif not met and (hex_ := view.find(Hex, goal.hex or "")):
        state = f"{name_of(view, hex_.holder) if hex_.holder else 'nobody'} holds it"
    secret = "secret" if goal.domain else ""
    return Line(goal.text, "met" if met else "not met", notes(state, _worth(goal), secret))


def _worth(goal: Goal) -> str:
    return counted(goal.points, "point")


def every_goal(view: World) -> Report:
    """For the DM, or for somebody who rules no domain."""
    goals = view.all(Goal)
    sections = [
        Section(
            f"Secret to {name_of(view, owner)}" if owner else "For everyone",
            [_who_meets(view, goal) for goal in goals if goal.domain == owner],
        )
        for owner in dict.fromkeys((None, *(goal.domain for goal in goals)))
    ]
    text = "" if goals else "The DM has set no goals."
    if view.viewer == DM and not goals:
        text = "/campaign goal sets a goal, and /campaign end with a year sets an end date."
    return Report("The goals", f"{the_end(view)} {text}".strip(), sections=sections)


def _who_meets(view: World, goal: Goal) -> Line:
    if view.viewer != DM and rests_on_a_secret(view, goal):
        return Line(goal.text, working=_worth(goal))
    standing = (d for d in view.all(Domain) if not d.ended and goal.domain in (None, d.id))
    names = some(domain.name for domain in standing if has_met(view, domain.id, goal))
    return Line(goal.text, f"met by {names}" if names else "not met", _worth(goal))


def goal_pages(world: World) -> Iterator[Page]:
    yield Page(
        "Goals and the end",
        "The DM can set goals, for everyone or in secret for one court, and a date on which the "
        "campaign ends. /goals shows yours. The books judge a figure or a place as it stands at "
        "the end, and the DM awards the rest. The final standings rank by points, and then by "
        "what everyone knows, such as land. A secret goal, or one that rests on a secret figure, "
        "counts only if the DM reveals it.",
    )


@words
def _goal_set(fact: GoalSet, reader: Reader) -> Report:
    goal = fact.goal
    title = "A goal for every domain"
    if goal.domain:
        title = f"A secret goal for {name_of(reader.view, goal.domain)}"
    judge = "The DM awards it" if goal.is_the_dms_to_award else "It is judged at the campaign's end"
    text = f"{goal.text}\n\n{judge}, and it is worth {_worth(goal)}. /goals shows how you stand."
    return Report(title, text, result=goal.text)


@words
def _goal_dropped(fact: GoalDropped, reader: Reader) -> Report:
    return Report("A goal is withdrawn", f"“{in_short(fact.goal.text)}” no longer counts.")


@words
def _goal_awarded(fact: GoalAwarded, reader: Reader) -> Report:
    name, goal = name_of(reader.view, fact.domain), fact.goal
    if not fact.met:
        return Report("An award is withdrawn", f"{name} has not met “{in_short(goal.text)}”.")
    text = f"“{in_short(goal.text)}” earns it {_worth(goal)}."
    return Report(f"{name} meets a goal", text, tone="good", result=text)


@words
def _goals_judged(fact: GoalsJudged, reader: Reader) -> Report:
    return court_goals(reader.view, reader.view.get(Domain, fact.domain))
