"""Putting an order's reports and matters into the outbox."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import islice
from typing import cast

from demesne_bot.render.cards import Card, cards, pages
from demesne_bot.render.contents import Contents, Prompt
from demesne_bot.service.store import Sitting
from demesne_bot.storage import channels, posts
from demesne_bot.storage.posts import Post
from demesne_rules.core.answers import options_of
from demesne_rules.core.audience import DM, Audience
from demesne_rules.core.domains import Domain, Estate
from demesne_rules.core.matters import Decision, Matter, Stage
from demesne_rules.core.reports import Notice


def destination(sitting: Sitting, audience: Audience) -> Audience:
    """A domain without players has no court, and its news goes to the DM."""
    if audience.kind == "court" and not sitting.world.get(Domain, audience.key).players:
        return DM
    return audience


async def post_notices(
    sitting: Sitting, notices: Iterable[Notice], entry_id: int | None = None
) -> list[Post]:
    """One digest for each audience, in as few messages as will hold it."""
    digests: dict[Audience, list[Card]] = defaultdict(list)
    for audience, week, report in notices:
        digests[destination(sitting, audience)] += cards(report, week)
    made = []
    for audience, digest in digests.items():
        made += await post_cards(sitting, audience, digest, entry_id)
    return made


async def post_cards(
    sitting: Sitting, audience: Audience, stack: Sequence[Card], entry_id: int | None = None
) -> list[Post]:
    if audience.kind == "player":
        await channels.want(sitting.db, sitting.campaign.id, audience, "", (int(audience.key),))
    return [await _add(sitting, audience, Contents(cards=page), entry_id) for page in pages(stack)]


async def alert_dm(sitting: Sitting, card: Card) -> None:
    """Something that the DM must act on."""
    await _add(sitting, DM, _pinging(sitting, DM, Contents(cards=(card,))), None)


async def post_prompts(
    sitting: Sitting,
    matters: Iterable[Matter],
    entry_id: int | None = None,
    unpinged: Iterable[Audience] = (),
) -> None:
    """A fresh message for each matter. Only an audience's first one pings it."""
    quiet = set(unpinged)
    for matter in matters:
        audience = destination(sitting, matter.audience)
        *earlier, last = cards(matter.present(sitting.world), sitting.world.week)
        await post_cards(sitting, audience, earlier, entry_id)
        contents = Contents(cards=(last,), prompt=_prompt(sitting, matter))
        if audience not in quiet:
            contents = _pinging(sitting, audience, contents)
            quiet.add(audience)
        await _add(sitting, audience, contents, entry_id, matter.id)


async def ask_again(sitting: Sitting, post: Post, why: str) -> None:
    """Close a prompt whose message is spent or misplaced, and ask its matter afresh."""
    await posts.rewrite(sitting.db, post, post.body.closed(why))
    await post_prompts(sitting, [sitting.world.get(Matter, post.matter or "")], post.entry_id)


async def refresh_prompts(sitting: Sitting) -> None:
    """Keep the deadlines and options that open prompts show true after the clock has changed."""
    for post in await posts.prompts(sitting.db, sitting.campaign.id):
        prompt = _prompt(sitting, sitting.world.get(Matter, post.matter or ""))
        if prompt != post.body.prompt:
            await posts.rewrite(sitting.db, post, post.body.with_(prompt=prompt))


def _prompt(sitting: Sitting, matter: Matter) -> Prompt:
    view = sitting.world.seen_by(matter.audience)
    decision = cast(Decision, matter.question) if matter.stage is Stage.DECISION else None
    last_turn = matter.last_turn
    if (closes := matter.question.closes(view)) is not None:
        weeks = sitting.campaign.pace.length.weeks
        last_turn = min(last_turn, view.turn + (closes - 1) // weeks - view.week // weeks)
    return Prompt(
        stage=matter.stage,
        options=tuple(options_of(view, matter)),
        default=decision.default(view).label if decision else "",
        last_turn=last_turn,
        deadline=None if matter.stage is Stage.EVENT else _end_of(sitting, last_turn),
    )


def _end_of(sitting: Sitting, turn: int) -> datetime | None:
    first = sitting.campaign.next_turn_at
    later = turn - sitting.world.turn
    if first is None or later <= 0:
        return first
    return next(islice(sitting.campaign.pace.slots_after(first), later - 1, None))


def _pinging(sitting: Sitting, audience: Audience, contents: Contents) -> Contents:
    if audience == DM:
        return contents.with_(ping_role=sitting.campaign.dm_role_id)
    address = sitting.world.get(Estate, audience.key).address
    return contents.with_(
        ping_users=sitting.world.get(Domain, audience.key).players,
        greeting=f"{address}, this awaits your word." if address else "",
    )


async def _add(
    sitting: Sitting, to: Audience, body: Contents, entry_id: int | None, matter: str | None = None
) -> Post:
    campaign_id = sitting.campaign.id
    post = Post(campaign_id=campaign_id, entry_id=entry_id, audience=to, body=body, matter=matter)
    return await posts.add(sitting.db, post)
