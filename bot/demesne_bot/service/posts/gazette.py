"""The gazette's card, which alone of all reports knows the real time of the next turn."""

from demesne_bot.render.cards import Card, cards, escape, timestamp
from demesne_bot.service.store import Snapshot
from demesne_rules.engine.words.reports import Report
from demesne_rules.engine.words.text import capital
from demesne_rules.realm.chronicle.gazette import TurnOpened
from demesne_rules.realm.goals.campaign_end import has_ended


def gazette_cards(at: Snapshot, fact: TurnOpened, report: Report) -> tuple[Card, list[Card]]:
    """The one to post, and any more of its record, which are only to be filed."""
    calendar = at.world.calendar
    posted = cards(report, calendar.date(fact.to_week))
    # The chronicle files it under the time that it tells of.
    record, *more = cards(report.on_record or report, calendar.date(fact.from_week))
    deadline = at.campaign.next_turn_at
    until = timestamp(deadline) if deadline else "the DM ends it"
    closing = f"**Turn {fact.turn} is open** until {until}."
    if has_ended(at.world):
        closing = "**That was the last turn.**"
    elif (year := calendar.year_name(fact.to_week)) != calendar.year_name(fact.from_week):
        closing = f"{escape(capital(year))} begins. {closing}"
    body = f"{posted[0].body}\n\n{closing}".strip()
    last = posted[-1]
    return record.with_(as_posted=body, footer=last.footer, illustration=last.illustration), more
