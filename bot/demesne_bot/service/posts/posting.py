"""Putting reports into the outbox."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby

from demesne_bot.render.cards import Card, cards, first_page, pages
from demesne_bot.render.contents import Contents
from demesne_bot.service.posts.gazette import gazette_cards
from demesne_bot.service.posts.pings import pinging_all, pinging_dms
from demesne_bot.service.store import Sitting, Snapshot
from demesne_bot.storage.tables import channels, posts
from demesne_bot.storage.tables.posts import Post
from demesne_rules.engine.audience import DM, EVERYONE, Audience, DomainId
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.wording import News
from demesne_rules.engine.world import World
from demesne_rules.realm.chronicle.annals import YearReviewed
from demesne_rules.realm.chronicle.gazette import TurnOpened, to_be_posted
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.npc.ruling import RulerActed
from demesne_rules.realm.npc.temperaments import is_bot_ruled

_UNRULED_IN_FULL = 2
"""With news of more domains than this, even those that the DM runs by hand get a line each."""


def destination(world: World, audience: Audience) -> Audience:
    """A domain without players has no court, and its news goes to the DM."""
    if audience.kind == "court" and not world.get(Domain, audience.key).players:
        return DM
    return audience


def draft_notices(
    at: Snapshot, notices: Sequence[News], acting: Audience | None, *, is_turn: bool
) -> list[Post]:
    """One digest for each audience, in as few messages as will hold it."""
    world = at.world
    digests: dict[Audience, list[Card]] = defaultdict(list)
    unruled: dict[Audience, list[Card]] = defaultdict(list)
    overflow: list[Card] = []
    closing: list[Card] = []
    dates = {week: world.calendar.date(week) for week in {notice.week for notice in notices}}
    for audience, week, fact, report in to_be_posted(notices):
        if isinstance(fact, TurnOpened):
            gazette, overflow = gazette_cards(at, fact, report)
            digests[audience].insert(0, gazette)
            continue
        stack, reader = cards(report, dates[week]), destination(world, audience)
        # A year's review, and the standings after it, are a message of their own.
        if isinstance(fact, YearReviewed) or (closing and audience == EVERYONE):
            closing += stack
            continue
        digests[reader] += stack
        if reader != audience:
            unruled[audience] += stack
    drafts = [post for audience, digest in unruled.items() for post in _filed(at, audience, digest)]
    urgent = {destination(world, notice.audience) for notice in notices if notice.report.pings}
    others = set(unruled) - {acting}
    if len(others) <= _UNRULED_IN_FULL:
        others = {each for each in others if is_bot_ruled(world, DomainId(each.key))}
    if others:
        digests[DM] = _with_headlines(world, notices, others)
    for audience, digest in digests.items():
        made = draft_pages(at, audience, digest, None)
        if audience in urgent:
            made[0] = made[0].with_(body=pinging_all(at, audience, made[0].body))
        if is_turn and audience.kind == "court":
            made[-1] = made[-1].with_(body=made[-1].body.with_(opens_home=True))
        drafts += made
    drafts += _filed(at, EVERYONE, overflow)
    drafts += draft_pages(at, EVERYONE, closing, None)
    return drafts


async def post_notices(sitting: Sitting, drafts: Sequence[Post], entry_id: int) -> list[Post]:
    db, campaign_id = sitting.db, sitting.campaign.id
    for audience in dict.fromkeys(post.audience for post in drafts):
        if audience.kind == "player":
            await channels.want(db, campaign_id, audience, "", (int(audience.key),))
    # A campaign's first order is drafted before the campaign has an id.
    placed = [post.with_(campaign_id=campaign_id, entry_id=entry_id) for post in drafts]
    return await posts.add(db, placed)


def _filed(at: Snapshot, to: Audience, stack: Iterable[Card]) -> list[Post]:
    """To be read back, and never sent."""
    return [post.with_(version=0) for post in draft_pages(at, to, stack, None)]


def _with_headlines(world: World, notices: Sequence[News], unruled: set[Audience]) -> list[Card]:
    """The desk's digest, with the news of these domains cut to its deeds and titles."""
    desk = [notice for notice in notices if destination(world, notice.audience) == DM]
    cut = [notice for notice in desk if notice.audience in unruled and not notice.report.pings]
    whole = (
        cards(notice.report, world.calendar.date(notice.week))
        for notice in desk
        if notice.audience not in unruled or notice.report.pings
    )
    cut.sort(key=lambda notice: notice.audience)
    lines, sections = [], []
    for audience, news in groupby(cut, key=lambda notice: notice.audience):
        name, (deeds, titles) = name_of(world, DomainId(audience.key)), _deeds_and_titles([*news])
        if deeds:
            sections.append(Section(name, [*deeds, Line("News", "", titles)] if titles else deeds))
        else:
            lines.append(Line(name, "", titles))
    text = "/inbox with a domain's name gives its latest news in full."
    report = Report("News of the domains without a player", text, lines, sections)
    headlines = first_page(cards(report, world.today), "And more.")
    return [*(card for stack in whole for card in stack), *headlines]


def _deeds_and_titles(news: Sequence[News]) -> tuple[list[Line], str]:
    """What the bot did for a domain, a line each, and the titles of its other news."""
    acted = [(each.fact, each.report) for each in news if isinstance(each.fact, RulerActed)]
    echoes = {id(deed.echo) for fact, _ in acted for deed in fact.deeds}
    titles = (
        each.report.title
        for each in news
        if not isinstance(each.fact, RulerActed) and id(each.fact) not in echoes
    )
    return [line for _, report in acted for line in report.lines], "; ".join(dict.fromkeys(titles))


async def post_cards(
    sitting: Sitting, audience: Audience, stack: Iterable[Card], pinged: tuple[int, ...] = ()
) -> None:
    """What no order made, and so no undo withdraws."""
    await posts.add(sitting.db, draft_pages(sitting, audience, stack, None, pinged))


async def alert_dm(sitting: Sitting, card: Card) -> None:
    """Something that the DM must act on."""
    await add(sitting, DM, pinging_dms(sitting.campaign, Contents(cards=(card,))), None)


async def add(sitting: Sitting, to: Audience, body: Contents, entry_id: int | None) -> Post:
    return (await posts.add(sitting.db, [draft(sitting, to, body, entry_id)]))[0]


def draft(at: Snapshot, to: Audience, body: Contents, entry_id: int | None) -> Post:
    return Post(campaign_id=at.campaign.id, entry_id=entry_id, audience=to, body=body)


def draft_pages(
    at: Snapshot,
    to: Audience,
    stack: Iterable[Card],
    entry_id: int | None,
    pinged: tuple[int, ...] = (),
) -> list[Post]:
    return [
        draft(at, to, Contents(cards=page, ping_users=() if number else pinged), entry_id)
        for number, page in enumerate(pages(stack))
    ]
