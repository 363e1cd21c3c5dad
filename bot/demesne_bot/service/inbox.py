"""A ruler's inbox: what they must decide, by when, and what happened since they last acted."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from demesne_bot.render.cards import Card, escape, markdown, section, timestamp, written
from demesne_bot.service.asking import posts_asking, prompt_of
from demesne_bot.service.clock import outlook
from demesne_bot.service.store import Sitting, Store
from demesne_bot.storage import channels, journal, posts
from demesne_bot.storage.posts import Post
from demesne_rules.campaign.preview import CHIEF_FIGURES, net_changes
from demesne_rules.engine.audience import EVERYONE, Actor, Audience, court, player
from demesne_rules.engine.calendar import date_name
from demesne_rules.engine.ledger import moved
from demesne_rules.engine.matters import Matter, Request, waiting
from demesne_rules.engine.words.text import capital, counted
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, ruled_domain

_FIGURES = 8
_COURT_NEWS = 40
_PUBLIC_NEWS = 10
_UNRULED_POSTS = 4

Linker = Callable[[Post | None, str], str]


async def of(store: Store, campaign_id: int, actor: Actor, name: str | None) -> list[Card]:
    """For the named domain, or else for each that the actor plays."""
    async with store.reading(campaign_id) as sitting:
        public = sitting.world.seen_by(EVERYONE)
        own = [domain for domain in public.all(Domain) if actor.user in domain.players]
        asked = _requests(sitting.world, [player(actor.user)] if actor.user else [])
        if asked and not own and name is None:
            return written("You rule no domain yet", [section("With the DM", asked)])
        domains = own if own and name is None else [ruled_domain(public, actor, name)]
        last = await journal.last_by(sitting.db, campaign_id, actor.user or 0)
        link, stack = await _linker(sitting), []
        for domain in domains:
            stack += await _to_decide(sitting, domain, actor, link)
            if domain.players:
                # A DM who looks in is shown what has happened since any of its rulers acted.
                users = [actor.user] if actor.user in domain.players else domain.players
                one_of_many = domain.id if len(own) > 1 else None
                acts = [
                    await journal.last_by(sitting.db, campaign_id, u or 0, one_of_many)
                    for u in users
                ]
                last = max(filter(None, acts), key=lambda entry: entry.id, default=None)
                stack += await _since(sitting, domain, last, link)
            else:
                filed = await posts.news(sitting.db, campaign_id, court(domain.id))
                stack += [card for post in filed[-_UNRULED_POSTS:] for card in post.body.shown]
        told = await posts.news(sitting.db, campaign_id, EVERYONE, last.id if last else 0)
        if news := list(_by_date(told, link, _PUBLIC_NEWS, "/chronicle")):
            stack += written("Meanwhile, in the realm", news)
        return stack


async def _linker(sitting: Sitting) -> Linker:
    places = await channels.of(sitting.db, sitting.campaign.id)

    def link(post: Post | None, title: str) -> str:
        if post is None or post.message_id is None:
            return f"**{title}**"
        path = f"{sitting.campaign.guild_id}/{places[post.audience].channel_id}/{post.message_id}"
        return f"**{title}** [open](https://discord.com/channels/{path})"

    return link


async def _to_decide(sitting: Sitting, domain: Domain, actor: Actor, link: Linker) -> list[Card]:
    world, own = sitting.world, court(domain.id)
    matters = world.where(Matter, "audience", own)
    asked = await posts_asking(sitting, matters)
    decisions = [
        f"{link(asked.get(matter.id), escape(matter.title(world)))}\n"
        + prompt_of(sitting, matter).guidance
        for matter in matters
    ]
    requests = _requests(world, [own, *(player(u) for u in domain.players if u == actor.user)])
    state = f"{counted(len(decisions), 'decision')} to make" if decisions else "nothing to decide"
    blocks = [*decisions, section("With the DM", requests), outlook(sitting.campaign)]
    return written(f"{domain.name}: {state}", blocks)


def _requests(world: World, askers: Sequence[Audience]) -> list[str]:
    return [
        f"Your request {escape(request.subject(world))}"
        for request in waiting(world, Request)
        if request.asker in askers
    ]


async def _since(
    sitting: Sitting, domain: Domain, last: journal.Entry | None, link: Linker
) -> list[Card]:
    db, campaign_id, after = sitting.db, sitting.campaign.id, last.id if last else 0
    changes = await journal.ledger_since(db, campaign_id, after + 1, domain.id)
    figures = net_changes(changes).get(domain.id, {}) if last else {}
    ranked = sorted(figures, key=lambda figure: figure not in CHIEF_FIGURES)[:_FIGURES]
    net = [markdown(moved(figure, *figures[figure])) for figure in ranked]
    net += ["/domain ledger has the rest."] * (len(figures) > _FIGURES)
    told = await posts.news(db, campaign_id, court(domain.id), after)
    news = list(_by_date(told, link, _COURT_NEWS, "the court"))
    when = f"That was {timestamp(last.at, 'R')}, in turn {last.turn}." if last else ""
    nothing = "" if net or news else "Nothing has happened to the domain."
    return written(
        "Since you last acted" if last else "So far",
        [f"{when} {nothing}".strip(), "\n".join(net), *news],
    )


def _by_date(told: Sequence[Post], link: Linker, most: int, source: str) -> Iterator[str]:
    """A line for each report, under its date."""
    reports = [
        (post, card) for post in told for card in post.body.cards if card.title and card.body
    ]
    if earlier := len(reports[:-most]):
        yield f"{capital(source)} has {counted(earlier, 'earlier report')}."
    linked: set[int] = set()
    for week, of_week in groupby(reports[-most:], key=lambda report: report[1].week):
        lines = [f"__{date_name(week or 0)}__"]
        for post, card in of_week:
            title = link(None if post.id in linked else post, card.title)
            lines.append(f"{title} · {post.body.verdict or card.gist}")
            linked.add(post.id)
        yield "\n".join(lines)
