"""A domain's news, a line to a report: since its ruler last read it, or of one turn."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from demesne_bot.render.cards import Card, escape, markdown, written
from demesne_bot.service.store import Sitting
from demesne_bot.storage.tables import channels, journal, news
from demesne_bot.storage.tables.posts import Post
from demesne_rules.campaign.views.preview import CHIEF_FIGURES
from demesne_rules.engine.audience import EVERYONE, Audience, court
from demesne_rules.engine.ledger import moved, net_changes
from demesne_rules.engine.words.text import counted
from demesne_rules.realm.domains.domains import Domain

_FIGURES = 8
_COURT_NEWS = 60
_PUBLIC_NEWS = 10
_NOTHING = "Nothing has happened to the domain."
_MEANWHILE = "Meanwhile, in the realm"

Linker = Callable[[Post | None, str], str]


async def linker(sitting: Sitting) -> Linker:
    places = await channels.ids_of(sitting.db, sitting.campaign.id)

    def link(post: Post | None, title: str) -> str:
        if post is None or post.message_id is None:
            return f"**{title}**"
        path = f"{sitting.campaign.guild_id}/{places[post.audience]}/{post.message_id}"
        return f"**{title}** [open](https://discord.com/channels/{path})"

    return link


async def since(sitting: Sitting, domain: Domain, after: int, link: Linker) -> list[Card]:
    """All that the journal entries later than `after` did to the domain."""
    net = await _net(sitting, domain, after)
    lines = await _latest(
        sitting, court(domain.id), after, link, _COURT_NEWS, "**Earlier turns** has"
    )
    title = "Since you last read your inbox" if after else "So far"
    return written(title, [net, *lines] if net or lines else [_NOTHING])


async def meanwhile(sitting: Sitting, after: int, link: Linker) -> list[Card]:
    lines = await _latest(sitting, EVERYONE, after, link, _PUBLIC_NEWS, "/chronicle has")
    return written(_MEANWHILE, lines) if lines else []


async def of_turn(sitting: Sitting, domain: Domain, turn: int) -> list[Card]:
    """The orders given in that turn, and what came of running it."""
    db, campaign_id, link = sitting.db, sitting.campaign.id, await linker(sitting)
    after, through = await journal.span_of(db, campaign_id, turn)
    net = await _net(sitting, domain, after, through)
    lines, public = [
        list(_by_date(sitting, _reports(await news.of(db, campaign_id, who, after, through)), link))
        for who in (court(domain.id), EVERYONE)
    ]
    stack = written(f"{domain.name}: turn {turn:,}", [net, *lines] if net or lines else [_NOTHING])
    return stack + written(_MEANWHILE, public) if public else stack


async def _net(sitting: Sitting, domain: Domain, after: int, through: int | None = None) -> str:
    campaign_id = sitting.campaign.id
    changes = await journal.ledger_since(sitting.db, campaign_id, after + 1, domain.id, through)
    figures = net_changes(changes).get(domain.id, {})
    ranked = sorted(figures, key=lambda figure: figure not in CHIEF_FIGURES)[:_FIGURES]
    lines = [markdown(moved(figure, *figures[figure])) for figure in ranked]
    if len(figures) > _FIGURES:
        lines.append("/domain ledger has the rest.")
    return "\n".join(lines)


def _reports(told: Sequence[Post]) -> list[tuple[Post, Card]]:
    return [(post, card) for post in told for card in post.body.cards if card.title and card.body]


async def _latest(
    sitting: Sitting, audience: Audience, after: int, link: Linker, most: int, elsewhere: str
) -> list[str]:
    db, campaign_id = sitting.db, sitting.campaign.id
    reports = await news.latest_reports(db, campaign_id, audience, most, after=after)
    lines = list(_by_date(sitting, reports, link))
    if len(reports) < most:
        return lines
    if earlier := await news.count_reports(db, campaign_id, audience, after) - len(reports):
        lines.insert(0, f"{elsewhere} {counted(earlier, 'earlier report')}.")
    return lines


def _by_date(sitting: Sitting, reports: Sequence[tuple[Post, Card]], link: Linker) -> Iterator[str]:
    """A line for each report, under its date."""
    linked: set[int] = set()
    for week, of_week in groupby(reports, key=lambda report: report[1].week):
        lines = [f"__{escape(sitting.world.calendar.date_name(week or 0))}__"]
        for post, card in of_week:
            title = link(None if post.id in linked else post, card.title)
            lines.append(f"{title} · {post.body.verdict or card.gist}")
            linked.add(post.id)
        yield "\n".join(lines)
