"""How summer's outlook and fall's count of the people read."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from demesne_rules.engine.ledger import moved, net_lines
from demesne_rules.engine.words.reports import Line, Report, Section, Tone
from demesne_rules.engine.words.text import counted, listed, signed
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.books.odds import percent
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.land.hexes import Region
from demesne_rules.systems.liege.seasons.outlook import (
    FirstFallCame,
    Mood,
    MoodReported,
    SummerCame,
)
from demesne_rules.systems.liege.seasons.plague import deadliness
from demesne_rules.systems.liege.seasons.population import FallCame, PeopleCounted, RegionCount
from demesne_rules.systems.liege.tables import LiegeTables
from demesne_rules.systems.liege.unrest.revolts import RevoltCheck
from demesne_rules.systems.liege.unrest.unrest import is_unrest
from demesne_rules.systems.liege.views.regions import (
    abridged,
    phrase,
    phrase_for,
    tone_of,
    where,
    with_changes,
)
from demesne_rules.systems.liege.views.unrest import (
    cost_of_revolt,
    odds_of_suppression,
    rebels_line,
    unrest_lines,
)

words = Wording()

_WORRYING = 0.2
_MOST_IN_FULL = 5
"""A census of more regions gives a line to each, and its working only for revolts."""


@words
def _first_fall_came(_: FirstFallCame, reader: Reader) -> Report:
    ahead = (
        "Winter brings the weather and perhaps plague, and spring the harvest. Summer is for "
        "weddings and treaties. Next fall the people are counted, and the unhappy may revolt."
    )
    return Report("Fall: planting season", f"{phrase(reader, 'first_fall')}\n\n{ahead}")


@words
def _summer_came(_: SummerCame, reader: Reader) -> Report:
    return Report("Summer: winnowing season", phrase(reader, "summer"))


@words
def _mood_reported(fact: MoodReported, reader: Reader) -> Report:
    worst = max(fact.moods, key=lambda mood: (bool(mood.region.rebels), mood.revolt_odds))
    uneasy = worst.region.rebels or worst.revolt_odds >= _WORRYING
    text = phrase(reader, "uneasy_summer" if uneasy else "calm_summer")
    if fact.away:
        text += f" Still away from home: {listed(fact.away)}."
    text += "\n\nThe chance of a revolt this fall, if nothing else befalls your people:"
    result = f"{percent(worst.revolt_odds)} chance of revolt in {worst.region.name} this fall"
    return Report(
        f"The mood in {name_of(reader.view, fact.domain)}",
        text,
        [_mood(reader.view, mood) for mood in fact.moods],
        tone="bad" if uneasy else "plain",
        result=f"{worst.region.name} is still in revolt" if worst.region.rebels else result,
    )


def lasting_revolt(region: Region, chance: Fraction) -> Line:
    working = f"{percent(chance)} that it goes on after fall; /suppress can end it sooner"
    return Line(region.name, "already in revolt", working)


def _mood(view: World, mood: Mood) -> Line:
    region, land, markers, chance = mood
    if region.rebels:
        return lasting_revolt(region, chance)
    harvest = view.tables(LiegeTables).harvest[land.year.harvest]
    causes = [f"unrest {land.unrest}", harvest.name.lower()]
    if drag := land.year.drag(view):
        causes.append(drag)
    if markers:
        causes.append(counted(markers, "plague marker"))
    return Line(region.name, percent(chance), "; ".join(causes))


@words
def _fall_came(fact: FallCame, reader: Reader) -> Report:
    lines = [
        Line(name, f"{counted(left, 'marker')} left" if left else "it has abated")
        for name, left in fact.markers_left.items()
    ]
    plague = Section("The plague", abridged(lines))
    return Report("Fall: planting season", phrase(reader, "fall"), sections=[plague])


@words
def _people_counted(fact: PeopleCounted, reader: Reader) -> Report:
    view, rows = reader.view, [count.row for count in fact.regions]
    tone: Tone
    if any(count.plague for count in fact.regions):
        text, tone = phrase(reader, "plague_census"), "bad"
    else:
        text, tone = fact.words or phrase_for(reader, rows, "mixed_census"), tone_of(rows)
    revolts = [
        (rebels_line(view, count.region, count.revolt.rebels).value, count.region)
        for count in fact.regions
        if count.revolt and count.revolt.rebels
    ]
    in_full, in_brief = _by_detail(fact.regions)
    sections = [Section(each.region.name, list(_count(view, each))) for each in in_full]
    if in_brief:
        sections.append(Section("By region", abridged([_brief(each) for each in in_brief])))
    if revolts:
        text, tone = f"{text} {phrase(reader, 'rising')}", "bad"
        sections.append(Section("Against the rebels", odds_of_suppression(view, fact.domain)))
    name = name_of(view, fact.domain)
    totals = [change for change in fact.changes if not is_unrest(change)]
    result = where([*revolts, *((count.row.name, count.region) for count in fact.regions)])
    return Report(
        f"Fall's population in {name}" if fact.in_fall else f"The population of {name}",
        text,
        net_lines(totals) if in_brief else [],
        sections=sections,
        rolls=() if in_brief else fact.rolls,
        tone=tone,
        result=with_changes(result, totals),
    )


def _has_risen(count: RegionCount) -> bool:
    return bool(count.revolt and count.revolt.rebels)


def _gain(count: RegionCount) -> int:
    return sum(change.amount for change in (*count.growth, *count.deaths))


def _by_detail(counts: Sequence[RegionCount]) -> tuple[list[RegionCount], list[RegionCount]]:
    """Those told in full, and the rest with the worst first."""
    if len(counts) <= _MOST_IN_FULL:
        return list(counts), []
    ranked = sorted(counts, key=lambda count: (not _has_risen(count), _gain(count)))
    told = min(_MOST_IN_FULL, sum(map(_has_risen, counts)))
    return ranked[:told], ranked[told:]


def _brief(count: RegionCount) -> Line:
    notes = [f"{signed(_gain(count))} people"] if _gain(count) else []
    if count.plague:
        notes.append("plague")
    if unrest := sum(change.amount for change in count.unrest if is_unrest(change)):
        notes.append(f"unrest {signed(unrest)}")
    if _has_risen(count):
        notes.append("in revolt")
    elif count.revolt and count.revolt.withheld:
        notes.append("a revolt is possible")
    return Line(count.region.name, count.row.name, "; ".join(notes))


def _count(view: World, count: RegionCount) -> Iterator[Line]:
    row, working = count.row, []
    if count.harvest:
        working.append(f"{count.harvest.name.lower()}: rolled {count.rolls[0].total}")
    if count.year and (drag := count.year.drag(view)):
        working.append(drag)
    yield Line("Population", row.name, ", ".join(working))
    # The ledger counts a domain's people and not a region's, so only its amounts are used.
    grown = count.people + sum(change.amount for change in count.growth)
    share = f"{signed(row.percent)}%" if row.percent else ""
    yield moved("people here", count.people, grown, share)
    if count.plague:
        markers, abatement, left = count.plague
        spared = grown + sum(change.amount for change in count.deaths)
        toll = f"−{deadliness(view, markers)}% for {counted(markers, 'marker')}"
        yield moved("after the plague", grown, spared, toll)
        course = "it lingers" if left else "it has abated"
        yield moved("plague markers", markers, left, f"rolled {abatement.total}: {course}")
    yield from unrest_lines(count.unrest)
    if count.revolt:
        yield from _revolt(view, count.region, count.revolt)


def _revolt(view: World, region: Region, check: RevoltCheck) -> list[Line]:
    if check.withheld:
        return [Line("Revolt", "possible", "you will hear if the people rise")]
    if not check.rolls:
        return [Line("Revolt", "none", "nobody is left" if check.unrest else "there is no unrest")]
    working = f"rolled {check.rolls[0].total} against unrest {check.unrest}"
    if not check.rebels:
        return [Line("Revolt", "none", working)]
    share = f"{check.rolls[1].total}% of the people rise"
    line = rebels_line(view, region, check.rebels, working, share)
    return [line._replace(label="Revolt"), cost_of_revolt(view)]
