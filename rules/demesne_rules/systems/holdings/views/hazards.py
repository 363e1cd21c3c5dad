"""How the Hazard Die's threats, crises and discoveries read."""

from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.incidents.threats import Ending
from demesne_rules.realm.views.incidents import ThreatWords, threat_odds
from demesne_rules.systems.holdings.forts.maintenance import maintenance_of
from demesne_rules.systems.holdings.hazards.crises import Crisis, CrisisEnded
from demesne_rules.systems.holdings.hazards.hazard_die import Discovered
from demesne_rules.systems.holdings.hazards.prompts import Prompted
from demesne_rules.systems.holdings.hazards.threats import FortThreat

words = Wording()

_OF_A_THREAT = {
    Ending.IGNORED: "The gates stay shut, and it does what it came to do.",
    Ending.BEATEN: "Your orders are carried out, and the danger is past.",
    Ending.FAILED: "Your people do as you bid them, and it is not enough.",
}
_OF_A_CRISIS = {
    Ending.BEATEN: "The matter is settled, and people go back to their work.",
    Ending.FAILED: "That has not mended it. Something else must be tried.",
}


def _harms(threat: FortThreat, view: World) -> Line:
    harms = []
    if threat.deaths:
        harms.append(f"{counted(threat.deaths, 'person')} lost")
    if threat.lair:
        harms.append(f"hex {threat.hex} is no longer cleared")
    if threat.damage and (fort := threat.own_fort(view)):
        harms.append(f"{gp(maintenance_of(view, fort.kind))} of repairs to {fort.name}")
    return Line("If it is not met", ", ".join(harms) or "no lasting harm")


THREATS = ThreatWords(
    FortThreat, _harms, lambda _, ending, __, reader: reader.aside([_OF_A_THREAT[ending]])
)
CRISES = ThreatWords(
    Crisis,
    lambda *_: Line("If it fails", "the crisis goes back to the ruler"),
    lambda _, ending, __, reader: reader.aside([_OF_A_CRISIS[ending]]),
)


def _card(threat: Prompted, view: World, *lines: Line) -> Report:
    return Report(threat.title(view), threat.told(view), lines, rolls=threat.rolls, tone="bad")


@words
def _threat(threat: FortThreat, reader: Reader) -> Report:
    view, lines = reader.view, [_harms(threat, reader.view)]
    if threat.foe:
        lines.append(Line("Seen", str(threat.foe), f"in hex {threat.hex}"))
    if threat.own_fort(view):
        saved = Line(
            "If the garrison turns out", f"{threat.saved_in_6(view)} in 6 to save the fort"
        )
        lines += threat_odds(threat, view) if threat.foe else [saved]
    return _card(threat, view, *lines)


@words
def _crisis(crisis: Crisis, reader: Reader) -> Report:
    fort, lost = crisis.own_fort(reader.view), crisis.overtaken(reader.view)
    if lost or fort is None:
        return _card(crisis, reader.view, Line(lost))
    blocks = f"no settlement of {fort.name} is begun or finished"
    return _card(crisis, reader.view, Line("Until it is resolved", blocks))


@words
def _crisis_ended(fact: CrisisEnded, reader: Reader) -> Report:
    if fact.blew_over:
        return Report(f"{fact.title}: blown over", tone="good")
    return Report(f"{fact.title}: resolved", "The DM rules that it is over.", tone="good")


@words
def _discovered(fact: Discovered, reader: Reader) -> Report:
    title = f"{name_of(reader.view, fact.domain)}: {fact.title}"
    return Report(title, fact.story, rolls=fact.rolls)
