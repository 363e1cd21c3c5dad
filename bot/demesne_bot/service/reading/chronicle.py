"""The public history: all that the chronicle has been told and that still stands."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.render.cards import Card, escape, written
from demesne_bot.service.store import Store
from demesne_bot.storage.tables import journal, news
from demesne_rules.engine.audience import EVERYONE
from demesne_rules.engine.refusal import Refusal

REPORTS_A_PAGE = 12
_ROOM = 5500
_DATE_LINE = 100


class Page(NamedTuple):
    cards: list[Card]
    number: int
    pages: int


async def page(store: Store, campaign_id: int, number: int | None, year: int | None) -> Page:
    """The numbered page, or the one on which the year opens, or else the last."""
    calendar = (await store.snapshot(campaign_id)).world.calendar
    async with store.database.read() as db:
        size = await _size(store, db, campaign_id)
        pages = max(1, -(-size // REPORTS_A_PAGE))
        if year is not None:
            weeks = await news.report_weeks(db, campaign_id, EVERYONE)
            place = next((n for n, week in enumerate(weeks) if calendar.year(week) == year), None)
            if place is None:
                raise Refusal(f"The chronicle has nothing for year {year}.")
            number = pages - (size - 1 - place) // REPORTS_A_PAGE
        number = min(number or pages, pages)
        # The first page is the short one, so that the latest news fills its own.
        later = (pages - number) * REPORTS_A_PAGE
        told = await news.latest_reports(db, campaign_id, EVERYONE, REPORTS_A_PAGE, skip=later)
    shown = [card for _, card in told]
    share = _share_of_room(shown)
    blocks = (
        f"__{escape(calendar.date_name(week or 0))}__\n"
        + "\n".join(_entry(card, share) for card in of_week)
        for week, of_week in groupby(shown, key=lambda card: card.week)
    )
    *others, last = written("The chronicle", blocks)
    return Page([*others, last.with_(footer=f"Page {number} of {pages}")], number, pages)


async def _size(store: Store, db: AsyncConnection, campaign_id: int) -> int:
    """What undo cannot reach is counted once, or every page would read all the years."""
    since, earlier = 0, 0
    known = store.chronicled.get(campaign_id)
    # A deleted campaign's number can be given to another.
    if known and await journal.find(db, campaign_id, known[0].id) == known[0]:
        since, earlier = known[0].id, known[1]
    size = earlier + await news.count_reports(db, campaign_id, EVERYONE, since)
    if (fixed := await journal.last_beyond_undo(db, campaign_id)).id != since:
        later = await news.count_reports(db, campaign_id, EVERYONE, fixed.id)
        store.chronicled[campaign_id] = fixed, size - later
    return size


def _share_of_room(shown: Sequence[Card]) -> int:
    """The most characters for each card that is shown in full, so that the page is one message."""
    room = _ROOM - sum(len(_entry(card, 0)) + _DATE_LINE for card in shown)
    sizes = sorted(len(card.body) for card in shown if card.in_full)
    for number, size in enumerate(sizes):
        if size > (share := room // (len(sizes) - number)):
            return share
        room -= size
    return _ROOM


def _entry(card: Card, share: int) -> str:
    if not card.in_full:
        return f"**{card.title}** · {card.gist}"
    body = card.body.replace("\n\n", "\n")
    if len(body) > share:
        # Whole lines, or else whole words, so that no markup is cut in two.
        start = body[: max(0, share)]
        body = (start.rpartition("\n")[0] or start.rpartition(" ")[0]) + " …"
    return f"**{card.title}**\n{body}"


async def as_markdown(store: Store, campaign_id: int, name: str) -> str:
    calendar = (await store.snapshot(campaign_id)).world.calendar
    parts = [f"# The chronicle of {escape(name)}"]
    for week, of_week in groupby(await _told(store, campaign_id), key=lambda card: card.week):
        parts.append(f"## {escape(calendar.date_name(week or 0))}")
        for card in of_week:
            if card.title:
                parts.append(f"### {card.title}")
            # Markdown runs lines together unless they end in two spaces.
            parts.append(re.sub(r"(?<!\n)\n(?!\n)", "  \n", card.body))
    return "\n\n".join(parts) + "\n"


async def _told(store: Store, campaign_id: int) -> list[Card]:
    """A heading with nothing under it, such as a turn's opening, is no history."""
    async with store.database.glance() as db:
        told = await news.of(db, campaign_id, EVERYONE)
    return [card for post in told for card in post.body.cards if card.body]
