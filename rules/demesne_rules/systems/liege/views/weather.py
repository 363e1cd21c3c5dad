"""How the weather and the harvest read."""

from dataclasses import replace

from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.books.odds import odds, percent
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.systems.liege.seasons.weather import (
    HarvestCame,
    HarvestReported,
    LocalWinterCame,
    SeasonEvent,
    SeasonReported,
    WeatherReported,
    Winter,
    WinterCame,
)
from demesne_rules.systems.liege.tables import LiegeTables, SeasonRow
from demesne_rules.systems.liege.views.regions import on_the_desk, phrase_for, tone_of, where

words = Wording()

_CUSTOM = "By custom, this is the season to arrange marriages and alliances with /pact propose."


def _harvest_odds(view: World, weather: SeasonRow) -> list[Line]:
    return [
        Line(row.name, percent(chance), f"{chance.numerator} in {chance.denominator}")
        for row, chance in odds(view.tables(LiegeTables).harvest, weather.next)
        if chance
    ]


def _advised(report: Report, due: bool, average: str) -> Report:
    advice = [Line("The next turn waits for your answer.")]
    if due:
        advice.append(Line(f"If you drop it, the players are told of {average}."))
    return replace(report, sections=[*report.sections, Section("For you alone", advice)])


@words
def _winter(event: Winter, reader: Reader) -> Report:
    row, story = event.row(reader.view), event.told(reader.view)
    report = _winter_came(WinterCame(row, story, due=False, rolls=event.rolls), reader)
    return _advised(report, event.due, "an average winter")


@words
def _season(event: SeasonEvent, reader: Reader) -> Report:
    return _advised(on_the_desk(event, reader), event.due, "an average one everywhere")


@words
def _winter_came(fact: WinterCame, reader: Reader) -> Report:
    row, text = fact.weather, f"{fact.story}\n\n{_CUSTOM}" if fact.due else fact.story
    outlook = Section(f"Each region's harvest, on {row.next}", _harvest_odds(reader.view, row))
    return Report(f"Winter's weather: {row.name}", text, (), [outlook], fact.rolls, row.tone)


@words
def _local_winter_came(fact: LocalWinterCame, reader: Reader) -> Report:
    rows = reader.view.tables(LiegeTables).weather.rows
    lines = [
        Line(row.name, counted(n, "region")) for row in rows if (n := fact.regions.get(row.id))
    ]
    result = " · ".join(line.plain for line in lines)
    return Report("Winter's weather", f"{fact.story}\n\n{_CUSTOM}", lines, result=result)


@words
def _harvest_came(fact: HarvestCame, _: Reader) -> Report:
    text = f"{fact.story}\n\nLand that was stripped or burned can be foraged again."
    return Report("The harvest is in", text)


def _for_a_court(fact: SeasonReported, reader: Reader, title: str, mixed: str) -> Report:
    rows = [each.row for each in fact.regions]
    return Report(
        f"{title} in {name_of(reader.view, fact.domain)}",
        fact.words or phrase_for(reader, rows, mixed),
        rolls=fact.rolls,
        tone=tone_of(rows),
        result=where((each.row.name, each.region) for each in fact.regions),
    )


@words
def _weather_reported(fact: WeatherReported, reader: Reader) -> Report:
    lines = [Line(each.region.name, each.row.name) for each in fact.regions]
    sections = [
        Section(f"{row.name}: the harvest, on {row.next}", _harvest_odds(reader.view, row))
        for row in sorted({each.row for each in fact.regions}, key=lambda row: row.span)
    ]
    report = _for_a_court(fact, reader, "Winter", "mixed_weather")
    return replace(report, lines=lines, sections=sections)


@words
def _harvest_reported(fact: HarvestReported, reader: Reader) -> Report:
    lines = []
    for region, row, year in fact.regions:
        ahead = f"fall's population will roll {row.next}"
        if year and (drag := year.drag(reader.view)):
            ahead += f", then {drag}"
        lines.append(Line(region.name, row.name, ahead))
    return replace(_for_a_court(fact, reader, "The harvest", "mixed_harvest"), lines=lines)
