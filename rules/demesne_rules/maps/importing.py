"""The order that brings a map file into a campaign."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from pydantic import Field

from demesne_rules.campaign.scenario import DomainEntry, Scenario, entries_for
from demesne_rules.campaign.setup import UNFOLLOWED_MAP, seat_domains
from demesne_rules.engine.audience import EVERYONE
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import moved
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.world import World
from demesne_rules.maps.formats.cells import spoken
from demesne_rules.maps.formats.plots import Plot, Survey
from demesne_rules.maps.laying import erase_land, lay_land
from demesne_rules.maps.merging import merge, remember
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import Hex, hexes_of, people_in
from demesne_rules.realm.land.marks import Pictured
from demesne_rules.realm.settings import CampaignSettings

_DOMAINS_SHOWN = 8


class ImportMap(DmOrder, tag="import-map"):
    survey: Survey
    domains: tuple[DomainEntry, ...] = ()
    """How a scenario sets up its domains. Those that already exist are left as they are."""
    hex_miles: int | None = Field(None, ge=1, le=100)
    overwrite: bool = False
    """The file wins even where play has changed a hex."""
    prune: bool = False
    """Hexes that the file lacks are removed."""

    def decree(self, game: Game) -> str:
        plots = self.survey.plots
        standing = {hex_.id for hex_ in game.all(Hex)}
        census = _census(game)
        changes = list(self._rescale(game))
        merged = merge(game, plots, overwrite=self.overwrite)
        founded = lay_land(game, merged.plots)
        if founded:
            seat_domains(game, entries_for(founded, self.domains))
        missing = sorted(standing - {plot.hex for plot in plots})
        spared = erase_land(game, missing) if self.prune else missing
        remember(game, merged.plots)
        game.settle()

        new = [plot for plot in plots if plot.hex not in standing]
        if new:
            changes.append(Line("New hexes", f"{len(new):,}"))
        if founded:
            changes.append(Line("New domains, without players", _some(founded)))
        changes += [*_by_column(merged.changed), *_shifts(census, _census(game))]
        if removed := len(missing) - len(spared):
            changes.append(Line("Hexes removed", f"{removed:,}"))
        kept = list(_by_column(merged.kept))
        if kept:
            kept.append(Line("To take these from the file too, import with overwrite:True."))
        if spared:
            why = "in use by the game" if self.prune else "prune:True removes unused ones"
            kept.append(Line("Hexes that the file lacks", f"{len(spared):,}", why))
        if not changes:
            hint = " Where play has changed it, overwrite:True takes the file's values."
            raise Refusal(f"That file would change nothing on the map.{hint * bool(merged.kept)}")
        sections = [
            Section("What will change", changes),
            Section("Kept as the game has it", kept),
            Section("Notes", list(remarks(self.survey, new))),
        ]
        text = "The picture shows the map as it would be. Nothing changes until you confirm."
        lines = list(contents(plots))
        game.confirm(Pictured("Import this map?", text, lines, sections, world=game))
        _announce(game, founded)
        changed = len(merged.plots) - len(new)
        return (
            f"The map was imported: {_hexes(len(new))} added, {changed:,} changed "
            f"and {removed:,} removed."
        )

    def _rescale(self, game: Game) -> Iterator[Line]:
        settings = game.one(CampaignSettings)
        if self.hex_miles not in (None, settings.hex_miles):
            yield Line("Miles across a hex", f"{settings.hex_miles} → {self.hex_miles}")
            settings = game.put(settings.with_(hex_miles=self.hex_miles))
        if self.survey.pointy not in (None, settings.pointy_hexes):
            yield Line(f"Hexes will be drawn {'point' if self.survey.pointy else 'flat side'} up.")
            game.put(settings.with_(pointy_hexes=self.survey.pointy))


def import_of(file: Survey | Scenario, hex_miles: int | None = None, **options: bool) -> ImportMap:
    """From a scenario come its land, its scale and its new domains."""
    if isinstance(file, Survey):
        return ImportMap(survey=file, hex_miles=hex_miles, **options)
    if file.map is not None:
        raise Refusal(UNFOLLOWED_MAP)
    if not file.hexes:
        raise Refusal("That scenario has no hexes.")
    given = file.settings.get("campaign", {})
    chosen = (each for each in file.chosen_settings() if isinstance(each, CampaignSettings))
    settings = next(chosen, CampaignSettings())
    survey = Survey(
        plots=file.hexes,
        notes=("Of a scenario, only the land, its scale and the new domains are imported.",),
        pointy=settings.pointy_hexes if "pointy_hexes" in given else None,
    )
    miles = hex_miles or (settings.hex_miles if "hex_miles" in given else None)
    return ImportMap(survey=survey, domains=file.domains, hex_miles=miles, **options)


def contents(plots: Sequence[Plot]) -> Iterator[Line]:
    """What a file holds."""
    hidden = sum(bool(plot.hidden) for plot in plots)
    yield Line("Hexes", f"{len(plots):,}", f"{hidden:,} hidden from players" * bool(hidden))
    yield Line("Terrain", _tally(plot.terrain or "not given" for plot in plots))
    yield Line("Settlements", _tally(p.settlement for p in plots if p.settlement) or "none")
    if forts := _tally(plot.fort for plot in plots if plot.fort):
        yield Line("Forts", forts)
    for label, ways in (("Roads", [p.road for p in plots]), ("Rivers", [p.river for p in plots])):
        if length := sum(isinstance(way, tuple) for way in ways):
            yield Line(label, f"in {_hexes(length)}")
    if people := sum(plot.people or 0 for plot in plots):
        yield Line("People", f"{people:,}")


def remarks(survey: Survey, new: Sequence[Plot]) -> Iterator[Line]:
    """What was skipped or assumed, given which of the file's hexes are new."""
    if survey.unknown:
        yield Line("Words not understood", _some(word[:30] for word in survey.unknown))
    if blank := sum(plot.terrain is None for plot in new):
        yield Line(f"Taken as plains: {_hexes(blank)} with no terrain that I know.")
    yield from map(Line, survey.notes)


def _announce(game: Game, founded: list[str]) -> None:
    public = game.seen_by(EVERYONE)
    domains = (d for d in game.all(Domain) if d.name in founded and hexes_of(public, d.id))
    if names := [domain.name for domain in domains]:
        text = f"These await a player, who can ask for one with /domain found: {_some(names)}."
        game.tell(EVERYONE, Report("New domains are on the map", text))


def _by_column(columns: Mapping[str, Sequence[str]]) -> Iterator[Line]:
    for column, hexes in columns.items():
        yield Line(spoken(column).capitalize(), f"in {_hexes(len(hexes))}", _some(hexes, 5))


def _census(world: World) -> dict[str, int]:
    return {domain.name: people_in(hexes_of(world, domain.id)) for domain in world.all(Domain)}


def _shifts(before: Mapping[str, int], after: Mapping[str, int]) -> list[Line]:
    """The largest changes in the people of the domains that were already there."""
    names = [name for name in before if before[name] != after[name]]
    names.sort(key=lambda name: -abs(after[name] - before[name]))
    lines = [
        moved(f"people of {name}", before[name], after[name]) for name in names[:_DOMAINS_SHOWN]
    ]
    more = len(names) - len(lines)
    return lines + [Line(f"And those of {counted(more, 'more domain')}.")] * bool(more)


def _tally(words: Iterable[str]) -> str:
    return ", ".join(f"{word} {times:,}" for word, times in Counter(words).most_common())


def _some(names: Iterable[str], most: int = 12) -> str:
    every = list(names)
    more = len(every) - most
    return ", ".join(every[:most]) + f" and {more:,} more" * (more > 0)


def _hexes(number: int) -> str:
    return counted(number, "hex", "hexes")
