"""How a campaign's start, its turns and changes to its settings read."""

from demesne_rules.campaign.configuration import (
    SettingChanged,
    SystemArrived,
    SystemSwitched,
    WouldSwitchOff,
    WouldSwitchOn,
)
from demesne_rules.campaign.setup import CampaignBegan
from demesne_rules.campaign.turn import TurnOpened
from demesne_rules.engine.calendar import year_of
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.ways_out import way_in

words = Wording()


@words
def _campaign_began(fact: CampaignBegan, reader: Reader) -> Report:
    text = f"To rule, type {way_in(reader.view)} with a name of your choosing."
    if fact.domains:
        text += " Or give it the name of one of these, which await a player:"
    lines = [Line(name_of(reader.view, domain)) for domain in fact.domains]
    return Report(f"{fact.name} begins", text, lines)


@words
def _turn_opened(fact: TurnOpened, reader: Reader) -> Report:
    old, new = year_of(fact.from_week), year_of(fact.to_week)
    if new > old:
        return Report(f"Year {new} begins", f"Year {old} is over. Turn {fact.turn} is open.")
    return Report(f"Turn {fact.turn} is open")


@words
def _setting_changed(fact: SettingChanged, reader: Reader) -> Report:
    line = Line(fact.before.name, f"{fact.before.value} → {fact.after.value}")
    return Report("A rule has changed", fact.before.meaning, [line], result=line.plain)


@words
def _would_switch_on(fact: WouldSwitchOn, reader: Reader) -> Report:
    text = f"{fact.system.arrival} Each court is told what is new, and what to do first."
    return Report(f"Switch {fact.system.name} on?", text)


@words
def _system_arrived(fact: SystemArrived, reader: Reader) -> Report:
    system, domain = fact.system, name_of(reader.view, fact.domain)
    text = f"{system.novelty} {system.first_step}"
    title = f"The {system.name} rules come to {domain}"
    return Report(title, text, result=str(system.first_step))


@words
def _would_switch_off(fact: WouldSwitchOff, reader: Reader) -> Report:
    text = f"Its records are kept, and {counted(fact.matters, 'open matter')} will be closed."
    return Report(f"Switch {fact.system} off?", text)


@words
def _system_switched(fact: SystemSwitched, reader: Reader) -> Report:
    state = "on" if fact.on else "off"
    return Report("The rules have changed", f"The {fact.system} rules are now {state}.")
