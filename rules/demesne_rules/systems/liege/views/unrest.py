"""How unrest, revolts and their suppression read."""

from collections.abc import Sequence

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.ledger import Change, moved, net_lines
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.incidents.sorties import odds_against
from demesne_rules.realm.land.hexes import Region
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.views.military.sorties import odds_lines
from demesne_rules.systems.liege.dm.refereeing import RegionRuledOn
from demesne_rules.systems.liege.unrest.revolts import (
    NobodyRose,
    RebelsWentHome,
    RevoltBegan,
    RevoltEnded,
    RevoltsReported,
    UnclaimedLandRose,
)
from demesne_rules.systems.liege.unrest.suppression import (
    RevoltSuppressed,
    Suppression,
    SuppressionCalledOff,
    SuppressionFailed,
    regions_in_revolt,
    revolt_in,
)
from demesne_rules.systems.liege.unrest.unrest import is_unrest
from demesne_rules.systems.liege.views.regions import abridged, phrase, where, with_changes

words = Wording()


def unrest_lines(changes: Sequence[Change]) -> list[Line]:
    """Each move of unrest with its cause, and then what it did in other systems."""
    moves = [c.line(c.why[:1].lower() + c.why[1:]) for c in changes if is_unrest(c)]
    felt = net_lines(change for change in changes if not is_unrest(change))
    return [*moves, *(line._replace(working="from the unrest") for line in felt)]


def yield_in_revolt(view: World) -> str:
    """What a region in revolt gives, under the rules in play."""
    builds = view.has_rules_for(Subject.VISITORS) or view.has_rules_for(Subject.FORTS)
    nothing = "no projects or recruits" if builds else "no recruits"
    return f"half its income and {nothing}" if view.has_rules_for(Subject.INCOME) else nothing


def cost_of_revolt(view: World, regions: int = 1) -> Line:
    end = "until you /suppress it, or a fall's roll raises no new revolt"
    return Line(f"{'It' if regions == 1 else 'Each'} gives {yield_in_revolt(view)} {end}.")


def rebels_line(view: World, region: Region, rose: int, *working: str) -> Line:
    """The count is read from the books, and not from the fact.

    A confidence check follows a revolt within the same order or turn, and can add the militia.
    """
    rebels = max(rose, view.get(Region, region.id).rebels)
    if rebels > rose:
        working += (f"{rose:,} rose first, and the militia has joined them",)
    return Line(region.name, counted(rebels, "rebel"), "; ".join(working))


@words
def _revolt_began(fact: RevoltBegan, reader: Reader) -> Report:
    name = name_of(reader.view, fact.against)
    against = "their ruler" if name == fact.region else name
    text = fact.words or phrase(reader, "revolt", region=fact.region, domain=against)
    return Report(f"Revolt in {fact.region}", text, tone="bad")


def odds_of_suppression(view: World, domain: DomainId) -> list[Line]:
    """For a single revolt. With several, the same troops would be counted against each."""
    risen = regions_in_revolt(view, domain)
    if len(risen) != 1:
        return []
    return odds_lines(view, odds_against(view, revolt_in(view, domain, risen[0])))


@words
def _revolts_reported(fact: RevoltsReported, reader: Reader) -> Report:
    lines = [rebels_line(reader.view, region, region.rebels) for region in fact.regions]
    return Report(
        f"A rising against {name_of(reader.view, fact.domain)}",
        fact.story,
        [
            *lines,
            cost_of_revolt(reader.view, len(lines)),
            *odds_of_suppression(reader.view, fact.domain),
        ],
        rolls=fact.rolls,
        tone="bad",
        result=where(zip((line.value for line in lines), fact.regions, strict=True)),
    )


@words
def _unclaimed_land_rose(fact: UnclaimedLandRose, _: Reader) -> Report:
    lines = [Line(region.name, counted(region.rebels, "rebel")) for region in fact.regions]
    text = "No domain holds these regions. You can end a rising with /dm countryside."
    return Report("Risings in unclaimed land", text, abridged(lines))


@words
def _nobody_rose(fact: NobodyRose, _: Reader) -> Report:
    text = "It has risen already, or nobody is left there to rise."
    return Report(f"No new revolt in {fact.region}", text)


@words
def _revolt_ended(fact: RevoltEnded, reader: Reader) -> Report:
    return Report(
        f"The revolt in {fact.region} is over", reader.aside(["The beacons have gone out."])
    )


@words
def _rebels_went_home(fact: RebelsWentHome, _: Reader) -> Report:
    text = "The rebels have gone home for the planting. Nothing is done about their grievances."
    result = "The rebels went home, and the unrest remains"
    return Report(f"The revolt in {fact.region} is over", text, tone="good", result=result)


@words
def _suppression(request: Suppression, reader: Reader) -> Report:
    view = reader.view
    title, name = f"Suppressing {request.name}", name_of(view, request.domain)
    if (revolt := request.revolt(view)) is None:
        text = f"The revolt has ended, or {name} has no land there. Either answer closes this."
        return Report(title, text)
    lines = [
        Line("Rebels", f"{view.get(Region, request.region).rebels:,}"),
        *odds_lines(view, odds_against(view, revolt)),
        Line("Troops lost, either way", f"{request.losses:,}"),
    ]
    text = f"{name} moves against the rebels. Approve if it succeeds, and refuse if it fails."
    if request.plan:
        text += f"\n\nThe plan: {request.plan}"
    return Report(title, text, lines)


def _losses(fallen: int, changes: Sequence[Change]) -> list[Line]:
    return [Line("Troops lost", f"{fallen:,}"), *net_lines(changes)] if fallen else []


@words
def _revolt_suppressed(fact: RevoltSuppressed, reader: Reader) -> Report:
    return Report(
        f"The revolt in {fact.region} is over",
        fact.note or reader.aside(["The rebels scatter to their farms."]),
        [*unrest_lines(fact.unrest), *_losses(fact.fallen, fact.losses)],
        tone="good",
        result=with_changes("Suppressed", fact.changes),
    )


@words
def _suppression_failed(fact: SuppressionFailed, _: Reader) -> Report:
    return Report(
        f"The rebels of {fact.region} hold out",
        fact.note or "The attempt has failed. You may /suppress again, with more troops or a plan.",
        _losses(fact.fallen, fact.changes),
        tone="bad",
        result=with_changes("The attempt failed", fact.changes),
    )


@words
def _suppression_called_off(fact: SuppressionCalledOff, _: Reader) -> Report:
    text = f"The revolt in {fact.region} has ended, or is no longer yours to put down."
    return Report("Your troops stand down", text)


@words
def _region_ruled_on(fact: RegionRuledOn, _: Reader) -> Report:
    lines = [Line("Held securely", fact.secure)] if fact.secure else []
    lines += unrest_lines(fact.changes)
    if fact.plague:
        lines.append(moved("plague markers", *fact.plague))
    if fact.rebels:
        lines.append(moved("rebels", *fact.rebels))
    result = " · ".join(f"{line.label}: {line.value}" for line in lines)
    return Report(f"The DM rules on {fact.region}", lines=lines, result=result)
