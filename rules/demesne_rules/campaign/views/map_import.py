"""What a map file holds, and what importing it would do."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from demesne_rules.campaign.map_import import DomainsMapped, WouldImport
from demesne_rules.engine.ledger import moved, net_changes
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import counted, some
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.maps.formats.cells import spoken
from demesne_rules.maps.formats.plots import Plot, Survey
from demesne_rules.maps.views.pictured import Pictured
from demesne_rules.realm.domains.domains import name_of

words = Wording()

_DOMAINS_SHOWN = 8


@words
def _would_import(fact: WouldImport, reader: Reader) -> Report:
    sections = [
        Section("What will change", list(_changing(fact, reader.view))),
        Section("Kept as the game has it", list(_kept(fact))),
        Section("Notes", list(remarks(fact.survey, fact.new))),
    ]
    text = "The picture shows the map as it would be. Nothing changes until you confirm."
    lines = list(contents(fact.survey.plots))
    return Pictured("Import this map?", text, lines, sections, world=reader.view)


def _changing(fact: WouldImport, view: World) -> Iterator[Line]:
    old, new = fact.scale_before, fact.scale_after
    if old.hex_miles != new.hex_miles:
        yield Line("Miles across a hex", f"{old.hex_miles} → {new.hex_miles}")
    if old.pointy_hexes != new.pointy_hexes:
        yield Line(f"Hexes will be drawn {'point' if new.pointy_hexes else 'flat side'} up.")
    if fact.new:
        yield Line("New hexes", f"{len(fact.new):,}")
    if fact.founded:
        yield Line("New domains, without players", some(fact.founded))
    changed = dict(fact.merged.changed)
    changed.pop("swapped", None)
    if fact.regridded:
        yield Line("Odd and even columns change places, so every hex gets other neighbours.")
    yield from _by_column(changed)
    shifts = [(domain, *net["people"]) for domain, net in net_changes(fact.changes).items()]
    shifts.sort(key=lambda shift: (-abs(shift[2] - shift[1]), shift[0]))
    for domain, before, after in shifts[:_DOMAINS_SHOWN]:
        yield moved(f"people of {name_of(view, domain)}", before, after)
    if rest := shifts[_DOMAINS_SHOWN:]:
        yield Line(f"And those of {counted(len(rest), 'more domain')}.")
    if fact.removed:
        yield Line("Hexes removed", f"{fact.removed:,}")


def _kept(fact: WouldImport) -> Iterator[Line]:
    if fact.merged.kept:
        yield from _by_column(fact.merged.kept)
        yield Line("To take these from the file too, import with overwrite:True.")
    if fact.spared:
        why = "in use by the game" if fact.pruning else "prune:True removes unused ones"
        yield Line("Hexes that the file lacks", f"{fact.spared:,}", why)


@words
def _domains_mapped(fact: DomainsMapped, reader: Reader) -> Report:
    names = some(name_of(reader.view, domain) for domain in fact.domains)
    text = f"These await a player, who can ask for one with /domain found: {names}."
    return Report("New domains are on the map", text)


def contents(plots: Sequence[Plot]) -> Iterator[Line]:
    """What a file holds."""
    hidden = sum(bool(plot.hidden) for plot in plots)
    yield Line("Hexes", f"{len(plots):,}", f"{hidden:,} hidden from players" if hidden else "")
    if any(plot.swapped for plot in plots):
        yield Line("Grid", "swapped", "even columns stand higher")
    yield Line("Terrain", _tally(plot.terrain or "not given" for plot in plots))
    yield Line("Settlements", _tally(p.settlement for p in plots if p.settlement) or "none")
    if forts := _tally(plot.fort for plot in plots if plot.fort):
        yield Line("Forts", forts)
    for label, ways in (("Roads", [p.road for p in plots]), ("Rivers", [p.river for p in plots])):
        if length := sum(isinstance(way, tuple) for way in ways):
            yield Line(label, f"in {_hexes(length)}")
    if people := sum(plot.people or 0 for plot in plots):
        yield Line("People", f"{people:,}")
    if noted := sum(bool(plot.notes) for plot in plots):
        yield Line("Private notes", f"on {_hexes(noted)}", "only a DM reads them, with /dm hex")


def remarks(survey: Survey, new: Sequence[Plot]) -> Iterator[Line]:
    """What was skipped or assumed, given which of the file's hexes are new."""
    if survey.unknown:
        yield Line("Words not understood", some(word[:30] for word in survey.unknown))
    if blank := [plot.hex for plot in new if plot.terrain is None]:
        hexes = f"{_hexes(len(blank))} with no terrain that I know"
        yield Line("Taken as plains", hexes, some(blank, 5))
    yield from map(Line, survey.notes)


def _by_column(columns: Mapping[str, Sequence[str]]) -> Iterator[Line]:
    for column, hexes in columns.items():
        yield Line(spoken(column).capitalize(), f"in {_hexes(len(hexes))}", some(hexes, 5))


def _tally(words: Iterable[str]) -> str:
    return ", ".join(f"{word} {times:,}" for word, times in Counter(words).most_common())


def _hexes(number: int) -> str:
    return counted(number, "hex")
