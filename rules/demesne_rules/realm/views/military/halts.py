"""Meetings and crossed borders, for each ruler concerned and for the DM."""

from collections.abc import Sequence

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import listed
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.military.field.borders import BorderCrossed, ForcesMet
from demesne_rules.realm.military.field.halts import ForceHalted, Halt, HaltJudged
from demesne_rules.realm.military.tables import TroopTables
from demesne_rules.realm.views.military.roster import banner, hex_name, whereabouts

words = Wording()


@words
def _halt(halt: Halt, reader: Reader) -> Report:
    view, forces = reader.view, halt.standing(reader.view)
    lines = [
        Line(f"{force.name} of {name_of(view, force.domain)}", force.makeup, whereabouts(force))
        for force in forces
    ]
    if any(map(halt.holds_up, forces)):
        ways = "Approve to let every march go on, or refuse to leave that to the rulers."
    else:
        ways = "No march is held up, so either answer only clears this from your desk."
    ways += " If it comes to blows, record the result with /dm battle."
    title = f"{'Forces meet' if halt.met else 'A border is crossed'} in {hex_name(view, halt.hex)}"
    news = f"{halt.name} of {name_of(view, halt.domain)} {_deeds(view, halt.invaded, halt.met)}."
    return Report(title, f"{news}\n\n{ways}", lines)


@words
def _force_halted(fact: ForceHalted, reader: Reader) -> Report:
    title = f"{fact.force.name} halts in {hex_name(reader.view, fact.place)}"
    return Report(title, "Its march waits for the DM's word, or for yours: /force move.")


@words
def _forces_met(fact: ForcesMet, reader: Reader) -> Report:
    own = listed(force.name for force in fact.own)
    others = listed(name_of(reader.view, domain) for domain in fact.others)
    text = f"Troops of {others} and {own} have met in peace. Only /force attack would break it."
    title = f"Banners in {hex_name(reader.view, fact.place)}"
    return Report(title, text, result=f"{own} met troops of {others}")


@words
def _border_crossed(fact: BorderCrossed, reader: Reader) -> Report:
    view = reader.view
    who, place = banner(view, fact.by), hex_name(view, fact.place)
    text = reader.aside(view.tables(TroopTables).news.crossing).format(who=who, place=place)
    seen = f"{who} in {place}"
    lines = [] if text else [Line(seen)]
    lines.append(Line("The two are at war." if fact.at_war else "No war has been declared."))
    title = f"The border of {name_of(view, fact.domain)} is crossed"
    return Report(title, text, lines, tone="bad", result=seen)


@words
def _halt_judged(fact: HaltJudged, reader: Reader) -> Report:
    force = fact.force
    if fact.marches_on:
        text = fact.note or f"Nothing bars the way to hex {force.route[-1]}."
        return Report(f"{force.name} marches on", text)
    text = fact.note or "The DM leaves its next step to you: /force move."
    return Report(f"News of {force.name}", text)


def _deeds(view: World, invaded: DomainId | None, met: Sequence[DomainId]) -> str:
    deeds = [f"has crossed into {name_of(view, invaded)}"] if invaded else []
    if met:
        deeds.append(f"has met troops of {listed(name_of(view, domain) for domain in met)}")
    return listed(deeds) if deeds else "has halted"
