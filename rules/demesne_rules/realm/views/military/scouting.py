"""Sightings, spies, and the odds that are worked from them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import capital, counted, listed, some
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.military.forces import makeup_of
from demesne_rules.realm.military.sightings.odds import Intelligence
from demesne_rules.realm.military.sightings.scouting import TroopsSighted
from demesne_rules.realm.military.sightings.sightings import (
    Sighting,
    sighting_name,
    sightings_of,
    truth_behind,
)
from demesne_rules.realm.military.sightings.spying import (
    AgentLost,
    AgentReported,
    Dossier,
    SpyCaught,
    SpySent,
)
from demesne_rules.realm.military.sightings.tables import ScoutTables
from demesne_rules.realm.views.figures.figure import OFF_THE_SHEET, Figure, Part
from demesne_rules.realm.views.npc.rivals import attitude
from demesne_rules.realm.views.rulebook import Page

_MOST_LISTED = 12
_RIDERS = (
    "A rider comes in with a count scratched on a stick.",
    "Your scouts have lain in the bracken, counting cook fires.",
    "There is dust on the road, and your scouts have been to see whose.",
)

words = Wording()


def ago(weeks: int) -> str:
    return f"{counted(weeks, 'week')} ago" if weeks else "this week"


def age_of(view: World, sighting: Sighting) -> str:
    when = ago(view.week - sighting.week)
    return f"{when}, gone since" if sighting.gone else when


def sighting_lines(view: World, sightings: Sequence[Sighting]) -> list[Line]:
    lines = [
        Line(sighting_name(view, each), f"about {makeup_of(each.units)}", age_of(view, each))
        for each in sightings[:_MOST_LISTED]
    ]
    if more := len(sightings[_MOST_LISTED:]):
        lines.append(Line(f"{more:,} more are on /map."))
    return lines


def _margin(view: World) -> str:
    return f"A count may be out by {view.tables(ScoutTables).error}%."


def odds_lines(view: World, known: Intelligence | None, label: str) -> list[Line]:
    if known is None:
        advice = "nobody has been sighted there, which does not mean that nobody is"
        return [Line(label, "unknown", f"{advice}; /spy or a force with horse would tell")]
    return [*sighting_lines(view, known.sightings), chance_line(known, label)]


def chance_line(known: Intelligence, label: str) -> Line:
    def span(ends: Sequence[Fraction], form: str) -> str:
        return " to ".join(dict.fromkeys(format(float(end), form) for end in ends))

    against = f"against a strength of {span(known.strength, ',g')}"
    return Line(label, span(known.odds, ".1%"), f"{against}, if fed and at morale {known.morale}")


@words
def _troops_sighted(fact: TroopsSighted, reader: Reader) -> Report:
    view, seen = reader.view, fact.sightings
    counts = (f"about {s.troops:,} of {name_of(view, s.banner)} in {s.hex}" for s in seen)
    return Report(
        "Troops sighted",
        f"{reader.aside(_RIDERS)} {_margin(view)}".strip(),
        sighting_lines(view, seen),
        result=capital(some(counts, 3)),
    )


@words
def _spy_sent(fact: SpySent, reader: Reader) -> Report:
    host, table = name_of(reader.view, fact.host), reader.view.tables(ScoutTables).spy
    if fact.placed:
        title = f"An agent in {host}"
        text = "Your spy has a place in the household, and will report at each month's end."
    elif fact.exposed:
        title, text = f"Your spy is caught in {host}", f"{host} knows who sent them."
    else:
        title = f"No way into {host}"
        text = "Your spy has come home unnoticed. You can try again next turn."
    lines = [*(change.line() for change in fact.changes), Line("Needed", f"{table.placed_from}+")]
    return Report(title, text, lines, rolls=fact.rolls, tone="good" if fact.placed else "bad")


_FOUND_OUT = (
    "One of your household was an agent of {}, and will write no more letters.",
    "The under-butler has been in the pay of {}. The keys have been taken from him.",
    "A pigeon came down in your own yard, with your muster roll on its leg, addressed to {}.",
    "A clerk made two copies of everything, and the second went to {}. That has been stopped.",
    "A laundress who could not read was found reading. She had been writing to {}.",
    "Your falconer had more silver than his wages explain. It came from {}, and he has fled.",
    "A chaplain has confessed, for a change. His letters went to {}.",
    "A groom talked in his sleep, in the accent of {}. He has sent his last report.",
)
_TAKEN_AT_THE_GATE = (
    "A stranger was taken at your gate, with the coin of {} sewn into a hem.",
    "A pedlar asked too much about your garrison. His pack held a cipher of {}.",
    "A cook who sought a place with you could not boil an egg, and admits that {} sent her.",
    "A pilgrim was found pacing out your walls. He names {} as his paymaster.",
    "A porter was offered gold to leave a door unbarred, and brought it to you. It came from {}.",
    "A minstrel with soft fingertips was searched at the ford, and had orders from {}.",
)


@words
def _spy_caught(fact: SpyCaught, reader: Reader) -> Report:
    sender = name_of(reader.view, fact.sender)
    text = reader.deal(_FOUND_OUT if fact.was_placed else _TAKEN_AT_THE_GATE).format(sender)
    return Report("A spy is caught", text, result=f"Sent by {sender}")


@words
def _agent_lost(fact: AgentLost, reader: Reader) -> Report:
    host = name_of(reader.view, fact.host)
    text = f"{host} knows whose they were. /spy sends another."
    return Report(f"Your agent in {host} is unmasked", text, tone="bad", result="No more reports")


@words
def _agent_reported(fact: AgentReported, reader: Reader) -> Report:
    view, dossier = reader.view, fact.dossier
    troops = sum(each.troops for each in fact.sightings if not each.gone)
    army = f"About {counted(troops, 'soldier')}" if troops else "No troops found"
    purse = f"about {gp(dossier.treasury or 0)}"
    return Report(
        f"Your agent in {name_of(view, dossier.host)} reports",
        f"The letter is dated {reader.view.calendar.date_name(dossier.week)}. {_margin(view)}",
        [
            *(sighting_lines(view, fact.sightings) or [Line(army)]),
            Line("Treasury", purse),
            *_regard_lines(view, dossier, "Regard for you"),
        ],
        result=f"{army}, and {purse}",
    )


def _regard_lines(view: World, dossier: Dossier, label: str) -> list[Line]:
    return [] if dossier.regard is None else [Line(label, attitude(view, dossier.regard))]


def _dossier_lines(view: World, domain: DomainId) -> Iterator[Line]:
    for dossier in view.where(Dossier, "domain", domain):
        host = name_of(view, dossier.host)
        if dossier.treasury is not None:
            when = ago(view.week - dossier.week)
            source = f"{when}; your agent is still there" if dossier.agent else when
            yield Line(f"Treasury of {host}", f"about {gp(dossier.treasury)}", source)
            yield from _regard_lines(view, dossier, f"Regard of {host}")
        elif dossier.agent:
            yield Line(f"Agent in {host}", "reports at the month's end")


def known_of_others(view: World, domain: DomainId) -> list[Section]:
    lines = [*sighting_lines(view, sightings_of(view, domain)), *_dossier_lines(view, domain)]
    return [Section("From your scouts and spies", lines)] if lines else []


def sighting_parts(world: World, domain: Domain) -> Iterator[Part]:
    yield Part(OFF_THE_SHEET, (_figure(world, each) for each in sightings_of(world, domain.id)))


def _figure(world: World, sighting: Sighting) -> Figure:
    def line(arm: str, count: int) -> Line:
        least, most = truth_behind(world, count)
        return Line(capital(arm), f"about {count:,}", f"in truth {least:,} to {most:,}")

    return Figure(
        sighting_name(world, sighting),
        sighting.troops,
        f"As they were counted when they were seen. {_margin(world)}",
        [line(unit.arm, unit.count) for unit in sighting.units],
        note=age_of(world, sighting),
    )


def scouting_pages(world: World) -> Iterator[Page]:
    tables = world.tables(ScoutTables)
    text = (
        "You see others' troops on your own land and in the hexes of your forces. A sighting is "
        "counted once, and your odds are worked from it as a range. /spy tries to place an agent, "
        "once a turn for each domain, who reports its troops and treasury each month."
    )
    towers = dict.fromkeys((*tables.lookout_works, *tables.lookout_forts))
    lookouts = listed(("a force with horse", *towers), "or")
    unmasked = "where confidence is scored, the band's chance at each check instead"
    lines = [
        Line("A lookout sees", f"{counted(tables.lookout_range, 'hex')} on", lookouts),
        Line("A count is out by", f"up to {tables.error}%"),
        Line(
            "A sighting is kept for",
            counted(tables.kept_weeks, "week"),
            f"{tables.gone_weeks} if they are known to have left",
        ),
        Line("A spy costs", gp(tables.spy.cost)),
        Line("An agent is placed on", f"{tables.spy.placed_from} or more", "2d6"),
        Line("The target learns who tried on", f"{tables.spy.exposed_up_to} or less"),
        Line("An agent is unmasked", f"{tables.spy.unmasked_in_six} in 6 a season", unmasked),
    ]
    yield Page("Scouts and spies", text, lines)
