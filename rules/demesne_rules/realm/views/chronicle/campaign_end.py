"""How the end of a campaign and its standings read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import counted, listed, some
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import Charter, World
from demesne_rules.realm.books.measures import every_measure
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.goals.campaign_end import (
    EndDateSet,
    EndHasCome,
    Reopened,
    StandingsPublished,
    StandingsWait,
    WouldEnd,
    has_ended,
    last_month,
)
from demesne_rules.realm.goals.goals import Goal, in_short
from demesne_rules.realm.goals.standings import Placing, Reveal, Standings, is_counted

words = Wording()

_MOST_WITHOUT_A_PLAYER = 12
_REVEALED = {
    Reveal.NOTHING: "nothing that is not public already",
    Reveal.RESULTS: "who met each goal that was set for everyone",
    Reveal.SECRET_GOALS: "every secret goal, and who met each goal",
    Reveal.FIGURES: "every secret goal, who met each goal, and each domain's people, coin and XP",
}


def _verdict(view: World, standings: Standings) -> str:
    first = [name_of(view, each.domain) for each in standings.placings if each.rank == 1]
    if not first:
        return "No domain is left standing."
    return f"{some(first)} share first place." if first[1:] else f"{first[0]} stands first."


def _method(standings: Standings) -> str:
    has_goals = any(placing.results for placing in standings.placings)
    order = ["points", *standings.order] if has_goals else standings.order
    text = f"Ranked by {', then '.join(order)}."
    if standings.uncounted:
        goals = listed(f"“{in_short(goal)}”" for goal in standings.uncounted)
        text += f" Not counted, since the books stay closed: {goals}."
    return text


def _figures_of(view: World, placing: Placing) -> list[str]:
    """The chief one, and any other that it has."""
    measures, figures = every_measure(view), enumerate(placing.figures.items())
    return [measures[name].shown(value) for n, (name, value) in figures if value or not n]


def _results_of(placing: Placing) -> Iterator[Line]:
    for result in placing.results:
        if result.met or result.secret:
            outcome = f"+{result.points}" if result.met else "not met"
            yield Line(in_short(result.text), outcome, "a secret goal" if result.secret else "")


def standings_report(view: World, standings: Standings) -> Report:
    """Every player's domain, and whoever else is near the top or has a secret to show."""
    shown = [
        placing
        for number, placing in enumerate(standings.placings)
        if number < _MOST_WITHOUT_A_PLAYER
        or view.get(Domain, placing.domain).players
        or any(result.secret for result in placing.results)
    ]
    return final_report(view, shown, standings)


def final_title(view: World) -> str:
    return f"The end of {view.get(Charter).name}"


def final_report(view: World, shown: Sequence[Placing], standings: Standings) -> Report:
    sections = []
    for placing in shown:
        points = f" · {counted(placing.points, 'point')}" if placing.results else ""
        lines = [Line(" · ".join(_figures_of(view, placing))), *_results_of(placing)]
        sections.append(Section(f"{placing.rank}. {name_of(view, placing.domain)}{points}", lines))
    if more := len(standings.placings) - len(shown):
        sections.append(Section(f"And {more:,} more", [Line("/chronicle with html has them all.")]))
    return Report(
        final_title(view),
        f"{_verdict(view, standings)} {_method(standings)}",
        sections=sections,
        result=_verdict(view, standings),
    )


def _for_the_dm(
    world: World, standings: Standings, reveal: Reveal, title: str, lead: str
) -> Report:
    report = standings_report(world, standings)
    text = f"{lead} They reveal {_REVEALED[reveal]}."
    if left := sum(not is_counted(world, goal, reveal) for goal in world.all(Goal)):
        text += f" That leaves out {counted(left, 'goal')}; /campaign end has a reveal option."
    return replace(report, title=title, text=f"{text}\n\n{report.text}", result="")


@words
def _would_end(fact: WouldEnd, reader: Reader) -> Report:
    title, lead = "Publish these standings?", "Everyone will read the standings below."
    if not has_ended(reader.view):
        title = "End the campaign now?"
        lead = f"The clock stops and rulers give no more orders, until /campaign reopen. {lead}"
    return _for_the_dm(reader.view, fact.standings, fact.reveal, title, lead)


@words
def _standings_wait(fact: StandingsWait, reader: Reader) -> Report:
    lead = (
        "Open matters now wait, in case you reopen the campaign. Only you have seen these "
        "standings: award any last goals, and publish them with /campaign end."
    )
    report = _for_the_dm(reader.view, fact.standings, fact.reveal, "The standings wait", lead)
    return replace(report, pings=True)


@words
def _standings_published(fact: StandingsPublished, reader: Reader) -> Report:
    return replace(standings_report(reader.view, fact.standings), tone="good")


@words
def _end_has_come(fact: EndHasCome, reader: Reader) -> Report:
    text = "The DM will soon publish the final standings."
    return Report(f"{reader.view.get(Charter).name} is over", text)


@words
def _end_date_set(fact: EndDateSet, reader: Reader) -> Report:
    when = last_month(reader.view, fact.end.week or 0)
    text = (
        f"The campaign ends after {when}. Its standings will reveal {_REVEALED[fact.end.reveal]}."
    )
    return Report("The end is set", text)


@words
def _reopened(fact: Reopened, reader: Reader) -> Report:
    if fact.had_ended:
        return Report("Play goes on", "The DM has reopened the campaign. Rulers can give orders.")
    return Report("The end is called off", "The campaign no longer has an end date.")
