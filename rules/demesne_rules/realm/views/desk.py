"""What became of requests and events that nobody approved by hand."""

from demesne_rules.engine.matters import RequestDeclined, RequestLapsed
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.answers import AnsweredInWords
from demesne_rules.realm.desk.approvals import NotPublished, Published, PublishedThisTurn, has_no_dm

words = Wording()

_MOST_LISTED = 20


@words
def _request_declined(fact: RequestDeclined, reader: Reader) -> Report:
    text = f"The DM turned down your request {fact.subject}. {fact.note}"
    if has_no_dm(reader.view):
        text = f"Your request {fact.subject} cannot be granted. {fact.note}"
    return Report("Request declined", text.strip(), tone="bad")


@words
def _request_lapsed(fact: RequestLapsed, reader: Reader) -> Report:
    text = f"Your request {fact.subject} went unanswered for two turns, and has lapsed."
    return Report("Request lapsed", text)


@words
def _not_published(fact: NotPublished, reader: Reader) -> Report:
    return Report(f"{fact.event} was not published", f"{fact.refusal} It waits on your desk.")


@words
def _published_this_turn(fact: PublishedThisTurn, reader: Reader) -> Report:
    text = "/events published lists the rest." if fact.events[_MOST_LISTED:] else ""
    lines = [Line(event.title) for event in fact.events[:_MOST_LISTED]]
    return Report("Published automatically this turn", text, lines)


def published_report(world: World) -> Report:
    """For the DM's eyes, newest first."""
    by_week: dict[int, list[Line]] = {}
    for each in reversed(world.one(Published).events):
        by_week.setdefault(each.week, []).append(Line(each.title))
    sections = [Section(world.calendar.date_name(week), lines) for week, lines in by_week.items()]
    text = (
        "" if sections else "Nothing yet. The approval settings of /campaign settings say what is."
    )
    return Report("Published automatically", text, sections=sections)


@words
def _answered_in_words(fact: AnsweredInWords, reader: Reader) -> Report:
    return Report(f"Your orders: {fact.matter}", fact.words)
