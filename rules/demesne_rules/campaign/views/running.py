"""How a campaign's start, its turns and changes to its settings read."""

from demesne_rules.campaign.configuration import (
    SettingChanged,
    SystemArrived,
    SystemSwitched,
    WouldSwitchOff,
    WouldSwitchOn,
)
from demesne_rules.campaign.dating import CalendarChanged
from demesne_rules.campaign.setup import CampaignBegan
from demesne_rules.engine.calendar import FROM_SPRING, MONTHS, Calendar
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.domains.rulers import titled_name
from demesne_rules.realm.ways_out import way_in

words = Wording()


@words
def _campaign_began(fact: CampaignBegan, reader: Reader) -> Report:
    text = f"To rule, type {way_in(reader.view)} with a name of your choosing."
    if fact.domains:
        text += " Or give it the name of one of these, which await a player:"
    view = reader.view
    lines = [Line(name_of(view, each), "", titled_name(view, each)) for each in fact.domains]
    wars = [Line(" against ".join(name_of(reader.view, each) for each in war)) for war in fact.wars]
    return Report(f"{fact.name} begins", text, lines, [Section("At war", wars)] if wars else [])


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


@words
def _calendar_changed(fact: CalendarChanged, reader: Reader) -> Report:
    old, new = (calendar.date_name(reader.week) for calendar in (fact.before, fact.after))
    text = f"It is {new}."
    if old != new:
        text = f"What was {old} is now called {new}. No time has passed."
    lines = calendar_lines(fact.after)
    return Report("The calendar has changed", f"{text} Earlier posts keep their words.", lines)


def calendar_lines(calendar: Calendar) -> list[Line]:
    """Only what differs from the plain calendar."""
    lines = []
    if calendar.seasons:
        pairs = zip(calendar.seasons, FROM_SPRING, strict=True)
        lines.append(Line("Seasons", "", ", ".join(f"{name} is {each}" for name, each in pairs)))
    if calendar.months:
        lines.append(Line("Months", "", ", ".join(calendar.months)))
    if calendar.months or calendar.new_year:
        lines.append(Line("The year begins", f"in {MONTHS[calendar.new_year]}"))
    return lines
