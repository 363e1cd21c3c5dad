"""Holidays, tournaments and guests."""

from dataclasses import replace

from demesne_rules.engine.ledger import net_lines
from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import capital, counted, signed
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.domains.rulers import ruler_name
from demesne_rules.systems.dominion.court.holidays import (
    ExpectedHoliday,
    HolidayDeclared,
    HolidayHeld,
    HolidayObserved,
    HolidaySkipped,
    SecondHolidayAsked,
)
from demesne_rules.systems.dominion.court.tournaments import (
    TournamentAsked,
    TournamentHeld,
    TournamentProclaimed,
)
from demesne_rules.systems.dominion.court.visits import (
    DutyVisitsMissed,
    Guests,
    GuestsAsked,
    GuestsKept,
    Party,
    VisitAnswered,
    VisitBegun,
)
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.dominion.tables import DominionTables

words = Wording()

_HOLIDAY = "Work stops in {domain}, and the tables are carried out for {holiday}."
_TOURNAMENT = "The pavilions go up, lances are broken, and everyone has a cousin who saw it."
_AT_THE_LIMIT = "confidence can rise no further this month"


@words
def _holiday_declared(fact: HolidayDeclared, reader: Reader) -> Report:
    name = name_of(reader.view, fact.domain)
    news = reader.aside([_HOLIDAY]).format(domain=name, holiday=fact.name)
    if fact.kings:
        news += " It is this year's King's holiday, which every vassal is expected to keep."
    return Report(f"A holiday in {name}", news.strip(), tone="good")


def _holiday_lines(fact: HolidayHeld) -> list[Line]:
    *paid, cheer = fact.changes
    if fact.points is None:
        why = "only a season's first holiday raises it"
    elif cheer.amount < fact.points:
        why = _AT_THE_LIMIT
    else:
        why = f"{signed(fact.points)} for the season's first holiday"
    lines = [Line("Cost", gp(fact.cost), fact.working), *net_lines(paid), cheer.line(why)]
    if fact.declared.kings:
        vassals = counted(fact.vassals_bound, "vassal")
        lines.append(Line("Also binds", vassals, "each at their own cost"))
    return lines


@words
def _holiday_held(fact: HolidayHeld, reader: Reader) -> Report:
    news = _holiday_declared(fact.declared, reader)
    return replace(news, title=fact.declared.name, lines=_holiday_lines(fact))


@words
def _second_holiday_asked(fact: SecondHolidayAsked, reader: Reader) -> Report:
    held = fact.held
    text = f"This season has had its holiday. Another costs {gp(held.cost)} and adds no confidence."
    return Report(f"Declare {held.declared.name} all the same?", text, _holiday_lines(held))


@words
def _expected_holiday(question: ExpectedHoliday, reader: Reader) -> Report:
    skipped = signed(reader.view.one(DominionSettings).holiday_skipped)
    lines = [
        Line("Cost", gp(question.cost), f"{question.working}, services first"),
        Line("If skipped", f"{skipped} confidence, and a check"),
    ]
    return Report(f"{question.name} in {name_of(reader.view, question.domain)}", lines=lines)


@words
def _holiday_observed(fact: HolidayObserved, reader: Reader) -> Report:
    title, cost = f"{fact.name} in {name_of(reader.view, fact.domain)}", gp(fact.cost)
    kept = f"Kept for {cost}"
    return Report(title, f"{kept}.", net_lines(fact.changes), tone="good", result=kept)


@words
def _holiday_skipped(fact: HolidaySkipped, reader: Reader) -> Report:
    title = f"{fact.name} in {name_of(reader.view, fact.domain)}"
    text, score = (
        reader.aside(["The day passes like any other, and nobody forgets it."]),
        fact.changes[0].line(),
    )
    return Report(f"{title}: skipped", text, [score], tone="bad", result=f"Skipped · {score.plain}")


def _tournament_lines(view: World, fact: TournamentHeld) -> list[Line]:
    *paid, cheer = fact.changes
    lines = [Line("Lists and prizes", gp(fact.cost), f"in coin; {fact.working}")]
    if fact.guests:
        lines.append(keep_line(view, fact.guests))
    return [
        *lines,
        *net_lines(paid),
        cheer.line(_AT_THE_LIMIT if cheer.amount < fact.points else ""),
    ]


@words
def _tournament_asked(fact: TournamentAsked, reader: Reader) -> Report:
    held, text = fact.held, ""
    if held.changes[-1].amount <= 0:
        text = "It will be paid for in full, and adds no confidence."
    elif held.cost > held.least or held.guests:
        text = f"Whatever is spent beyond {gp(held.least)} adds no confidence."
    title = f"Hold a tournament at {name_of(reader.view, held.domain)}?"
    return Report(title, text, _tournament_lines(reader.view, held))


@words
def _tournament_held(fact: TournamentHeld, reader: Reader) -> Report:
    title = f"A tournament at {name_of(reader.view, fact.domain)}"
    return Report(
        title, reader.aside([_TOURNAMENT]), _tournament_lines(reader.view, fact), tone="good"
    )


@words
def _tournament_proclaimed(fact: TournamentProclaimed, reader: Reader) -> Report:
    return Report(f"A tournament at {name_of(reader.view, fact.domain)}", _TOURNAMENT, tone="good")


def keep_line(view: World, party: Party) -> Line:
    return Line("Guests' keep", gp(party.cost(view)), party.working(view))


@words
def _guests(question: Guests, reader: Reader) -> Report:
    view, party = reader.view, question.party
    who = ruler_name(view, question.visitor) if question.visitor else party.title.one
    text = f"{capital(who)} asks to be received."
    return Report(f"Guests at {name_of(view, question.domain)}", text, [keep_line(view, party)])


@words
def _guests_kept(fact: GuestsKept, reader: Reader) -> Report:
    cost = gp(-sum(change.amount for change in fact.changes))
    text = reader.aside(
        ["They are made welcome: the best rooms are aired, and a feast is laid each day."]
    )
    lines = [keep_line(reader.view, fact.party), *net_lines(fact.changes)]
    title = f"Guests at {name_of(reader.view, fact.domain)}"
    return Report(title, text, lines, result=f"Their keep cost {cost}")


@words
def _guests_asked(fact: GuestsAsked, reader: Reader) -> Report:
    text = "Their keep is yours to pay, and adds no confidence unless the DM awards some."
    return Report("Keep these guests?", text, _guests_kept(fact.kept, reader).lines)


@words
def _visit_begun(fact: VisitBegun, reader: Reader) -> Report:
    view = reader.view
    lines = [keep_line(view, fact.party)]
    if fact.duty_visits is not None:
        owed = view.tables(DominionTables).duty_visits
        lines.append(Line("Duty visits this year", f"{fact.duty_visits} of {owed}"))
    text = "Your host pays, if you are received."
    return Report(f"A visit to {name_of(view, fact.host)}", text, lines)


@words
def _visit_answered(fact: VisitAnswered, reader: Reader) -> Report:
    host = capital(ruler_name(reader.view, fact.host))
    text = f"{host} {'receives you' if fact.received else 'will not receive you'}."
    return Report(f"Your visit to {name_of(reader.view, fact.host)}", text)


@words
def _duty_visits_missed(fact: DutyVisitsMissed, reader: Reader) -> Report:
    title = f"{name_of(reader.view, fact.domain)} has neglected its liege"
    line = Line(f"Duty visits in {fact.year}", f"{fact.made} of {fact.owed}")
    return Report(title, lines=[line], tone="bad")
