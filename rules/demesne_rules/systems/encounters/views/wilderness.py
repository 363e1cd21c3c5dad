"""How reports from the wild read, and lairs, and the list of creatures."""

from dataclasses import replace

from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import capital, counted, folded
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.incidents.at_large import dwellers, uncleared
from demesne_rules.realm.incidents.lairs import lair_heading
from demesne_rules.realm.incidents.sorties import odds_against
from demesne_rules.realm.incidents.threats import Ending
from demesne_rules.realm.land.hexes import Hex, Terrain
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.views.effects import outcome
from demesne_rules.realm.views.incidents import (
    ThreatWords,
    against,
    challenge,
    ruling_card,
    threat_odds,
    verdict,
)
from demesne_rules.realm.views.military.sorties import odds_lines
from demesne_rules.systems.encounters.settings import EncounterSettings
from demesne_rules.systems.encounters.tables import EncounterTables
from demesne_rules.systems.encounters.views.encounters import encounter_card
from demesne_rules.systems.encounters.wilderness.bestiary import creatures_of
from demesne_rules.systems.encounters.wilderness.incursions import Incursion
from demesne_rules.systems.encounters.wilderness.lairs import (
    Clearing,
    LairAssaulted,
)
from demesne_rules.systems.encounters.wilderness.reports import (
    MovedOn,
    PaidOff,
    WatchSet,
    WildReport,
)

words = Wording()


def stock_account(reader: Reader, kind: str, *, won: bool) -> str:
    """Of this kind of attempt, with its slots still to be filled."""
    outcomes = reader.view.tables(EncounterTables).outcomes[kind]
    return reader.aside(outcomes.won if won else outcomes.lost)


def _account(report: WildReport, ending: Ending, answer: str, reader: Reader) -> str:
    if ending is Ending.IGNORED:
        return report.threat.worded(reader.aside(report.threat.row(reader.view).ignored))
    return report.threat.worded(stock_account(reader, answer, won=ending is Ending.BEATEN))


def _stakes(threat: Incursion, view: World, *, ignored: bool) -> Line:
    row, (deaths, plunder) = threat.row(view), threat.to_come
    more, stakes, remarks = "more " if threat.taken else "", [], []
    if 0 < row.harm < 1:
        remarks.append(f"{row.harm} of a raid")
    if deaths:
        stakes.append(counted(deaths, f"{more}person") + " lost")
    if plunder:
        stakes.append(f"up to {gp(plunder)} {more}lost")
        remarks.append(f"at most {threat.plunder_limit(view)}")
    if row.raid_in_6:
        stakes.append(f"{row.raid_in_6} chances in 6 of a raid")
    if row.lair:
        stakes.append(f"hex {threat.hex} is no longer cleared")
        remarks.append("they stay until they are driven out")
        # A fort defends no uncleared hex but its own.
        site = view.find(Hex, threat.hex)
        if view.has_rules_for(Subject.FORTS) and site and not site.fort:
            remarks.append("meanwhile it is undefended, and can be lost")
    if ignored and view.has_rules_for(Subject.CONFIDENCE):
        remarks.append("it also costs confidence")
    ending = ", ".join(stakes) or threat.worded("{they} [wanders|wander] off")
    return Line("If ignored" if ignored else "If it fails", ending, "; ".join(remarks))


REPORTS = ThreatWords(
    WildReport, lambda report, view: _stakes(report.threat, view, ignored=False), _account
)


@words
def _report(report: WildReport, reader: Reader) -> Report:
    threat, view, lines = report.threat, reader.view, []
    # Otherwise the stock story tells the ruler as much.
    if report.words or not report.published:
        lines.append(Line("Seen", str(threat.band), f"in hex {threat.hex}"))
    if taken := threat.taken:
        people = counted(taken.people, "person")
        lines.append(Line("Already lost", f"{people} and {gp(taken.coin)}", "the first half"))
    elif threat.is_raid and not report.published:
        lines.append(Line("Half of the loss is taken as it is published, whatever the answer."))
    lines.append(_stakes(threat, view, ignored=True))
    if threat.tribute:
        label = "To pay {them} off" if threat.band.creature.talks else "To lure {them} off"
        lines.append(Line(threat.worded(label), gp(threat.tribute)))
    if not report.watched:
        weeks = counted(view.one(EncounterSettings).watch_weeks, "week")
        odds = threat.row(view).leaves_in_6
        hope = threat.worded(f"{odds} chances in 6 that {{they}} [moves|move] on") if odds else ""
        lines.append(Line(f"A watch puts this off for {weeks}", working=hope))
    if report.published:
        lines += threat_odds(report, view)
    advice = [] if report.published or reader.in_outline else threat_odds(report, view)
    return replace(encounter_card(report, reader, lines, *advice), tone="bad")


@words
def _paid_off(fact: PaidOff, reader: Reader) -> Report:
    threat, sequels = fact.threat, reader.view.tables(EncounterTables).sequels
    text = threat.worded(
        reader.aside(sequels.paid if threat.band.creature.talks else sequels.lured)
    )
    title = f"{threat.title(reader.view)}: {threat.bought_off}"
    return Report(title, text, outcome(reader, fact.changes))


@words
def _watch_set(fact: WatchSet, reader: Reader) -> Report:
    text = fact.threat.worded(reader.aside(reader.view.tables(EncounterTables).sequels.watched))
    due = Line("Word is due", reader.view.calendar.date_name(fact.last_week))
    return Report(f"{fact.threat.title(reader.view)}: under watch", text, [due], result=due.plain)


@words
def _moved_on(fact: MovedOn, reader: Reader) -> Report:
    text = fact.threat.worded(reader.aside(reader.view.tables(EncounterTables).sequels.left))
    return Report(f"{fact.threat.title(reader.view)}: moved on", text, tone="good")


@words
def _clearing(ruling: Clearing, reader: Reader) -> Report:
    view = reader.view
    advice = [Line("Approve if the hex is cleared. Edit first to set losses or loot.")]
    if all(hex_.id != ruling.hex for hex_ in uncleared(view, ruling.domain)):
        advice.insert(0, Line("The hex has since been cleared, or is no longer theirs."))
    foes = [against(band.foe) for band in dwellers(view, ruling.hex) if band.foe]
    odds = odds_lines(view, odds_against(view, ruling.lair))
    title = f"Ruling: {ruling.realm(view)} would clear hex {ruling.hex}"
    return ruling_card(ruling, view, title, foes, *odds, *advice)


@words
def _lair_assaulted(fact: LairAssaulted, reader: Reader) -> Report:
    account = stock_account(reader, "lair", won=fact.won)
    return verdict(fact, reader, lair_heading(fact.ruling.hex, won=fact.won), account)


def bestiary_report(world: World, terrain: Terrain | None) -> Report:
    world.require("encounters")
    highest = world.one(EncounterSettings).highest_cr
    lines = []
    for creature in sorted(creatures_of(world), key=lambda c: (c.cr, folded(c.name))):
        if terrain is None or terrain in creature.terrains:
            traits = {
                "talks": creature.talks,
                "for hire": creature.hires,
                "too strong to be rolled": creature.cr > highest,
            }
            notes = [*(() if terrain else creature.terrains), *filter(traits.get, traits)]
            lines.append(Line(capital(creature.name), challenge(creature.cr), ", ".join(notes)))
    return Report(f"Creatures: {terrain or 'all terrains'}", lines=lines)
