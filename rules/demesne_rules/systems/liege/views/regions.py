"""What the reports that go region by region share."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeVar

from demesne_rules.engine.ledger import Change, net_lines
from demesne_rules.engine.words.reports import Line, Report, Section, Tone
from demesne_rules.engine.words.text import counted, listed
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.land.hexes import Region, holder_of
from demesne_rules.systems.liege.seasons.regional_events import RegionalEvent, rolls_of
from demesne_rules.systems.liege.tables import LiegeTables, ToldRow

T = TypeVar("T")

words = Wording()

_MOST_LINES = 20
_MOST_NAMES = 3
_MOST_ROLLS = 6


def phrase(reader: Reader, topic: str, **names: str) -> str:
    return reader.deal(reader.view.tables(LiegeTables).news[topic]).format(**names)


def aside(reader: Reader, topic: str, **names: str) -> str:
    return reader.aside(reader.view.tables(LiegeTables).news[topic]).format(**names)


def phrase_for(reader: Reader, rows: Iterable[ToldRow], mixed: str) -> str:
    return reader.deal(reader.view.tables(LiegeTables).news_of(rows, mixed))


def tone_of(rows: Iterable[ToldRow]) -> Tone:
    first, *others = {row.tone for row in rows}
    return "plain" if others else first


def abridged(lines: Sequence[T]) -> list[T | Line]:
    """A list of places that stays readable on a map of thousands."""
    rest = len(lines) - _MOST_LINES
    return [*lines[:_MOST_LINES], Line(f"And {rest:,} more.")] if rest > 0 else list(lines)


def where(results: Iterable[tuple[str, Region]]) -> str:
    """“Famine in The Downs · Good harvest in 5 regions”, for the inbox."""
    places = defaultdict(list)
    for result, region in results:
        places[result].append(region.name)
    return " · ".join(f"{result} in {_some(names)}" for result, names in places.items())


def _some(names: Sequence[str]) -> str:
    return listed(names) if len(names) <= _MOST_NAMES else counted(len(names), "region")


def with_changes(result: str, changes: Iterable[Change]) -> str:
    return " · ".join([result, *(line.plain for line in net_lines(changes))])


@words
def on_the_desk(event: RegionalEvent, reader: Reader) -> Report:
    world, lines, tally = reader.view, [], Counter[str]()
    # Held land comes first, since a long list is cut short.
    affected = sorted(event.affected(world), key=lambda at: not holder_of(world, at[0]))
    for region, result in affected:
        holder, shown = holder_of(world, region), event.shown(world, result.value)
        whose = name_of(world, holder) if holder else "unclaimed"
        lines.append(Line(region.name, shown, "" if whose == region.name else whose))
        tally[shown] += 1
    short = abridged(lines)
    totals = [Line(name, counted(n, "region")) for name, n in tally.items() if short != lines]
    rolls = rolls_of(affected or event.standing(world))
    return Report(
        event.title(world),
        event.told(world),
        short or [Line("Nothing comes of it.")],
        [Section("In all", abridged(totals))],
        rolls if len(rolls) <= _MOST_ROLLS else (),
    )
