"""What the DM reads of a hex or a region, and how the DM's changes to them read."""

from demesne_rules.engine.ledger import moved, net_lines
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.maps.describing import described
from demesne_rules.maps.editing import WouldErase, WouldRegroup, WouldTakeLand, in_use
from demesne_rules.maps.formats.cells import resources_as_text, spoken
from demesne_rules.maps.formats.plots import plot_of
from demesne_rules.maps.laying import WHY, LandRedrawn
from demesne_rules.maps.lookup import hexes_at, read_area, region_called
from demesne_rules.maps.views.pictured import Pictured
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.land.hexes import hexes_in, people_in
from demesne_rules.realm.subjects import Subject

words = Wording()

_MOST_LOSERS = 30


def hex_report(world: World, text: str) -> Report:
    first, *others = hexes_at(world, read_area(world, text))
    if others:
        raise Refusal(
            "Say what to change in those hexes, or give just one to read about it. "
            "/dm region describes a region."
        )
    shown = described(plot := plot_of(world, first))
    del shown["notes"]
    unused = () if world.has_rules_for(Subject.FORTS) or first.fort else ("fort", "hamlets")
    lines = [Line(spoken(key).capitalize(), shown[key]) for key in shown if key not in unused]
    notes = Section("Private notes", [Line(line) for line in (plot.notes or "").splitlines()])
    return Report(f"Hex {first.id}", lines=lines, sections=[notes])


def region_report(world: World, name: str) -> Report:
    region = region_called(world, name)
    hexes = hexes_in(world, region)
    lines = [
        Line("Hexes", f"{len(hexes):,}", " ".join(hex_.id for hex_ in hexes[:40])),
        Line("Seat", region.seat),
        Line("Location type", region.location),
        Line("Resources", resources_as_text(region.resources) or "none"),
        Line("People", f"{people_in(hexes):,}"),
    ]
    return Report(region.name, lines=lines)


@words
def _land_redrawn(fact: LandRedrawn, reader: Reader) -> Report:
    lines = [moved("hexes", fact.hexes_before, fact.hexes_after), *net_lines(fact.changes)]
    result = " · ".join(line.plain for line in lines)
    return Report(WHY, "/map shows how your land now lies.", lines, result=result)


@words
def _would_take_land(fact: WouldTakeLand, reader: Reader) -> Report:
    lines = [
        Line(
            f"{name_of(reader.view, domain)} loses",
            counted(hexes, "hex"),
            counted(people, "person"),
        )
        for domain, hexes, people in fact.losses[:_MOST_LOSERS]
    ]
    return Report(f"Give this land to {fact.gainer or 'nobody'}?", lines=lines)


@words
def _would_erase(fact: WouldErase, reader: Reader) -> Report:
    text = in_use(fact.kept) if fact.kept else ""
    return Pictured(f"Erase {counted(fact.hexes, 'hex')}?", text, world=reader.view)


@words
def _would_regroup(fact: WouldRegroup, reader: Reader) -> Report:
    line = Line("Unnamed regions", f"{fact.regions_before:,} → {fact.regions_after:,}")
    text = "Each new region takes the location type and resources of one that it replaces."
    return Pictured(f"Regroup for {fact.miles}-mile hexes?", text, [line], world=reader.view)
