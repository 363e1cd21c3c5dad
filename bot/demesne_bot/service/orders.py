"""Carrying out an order: its changes, its journal entry and its posts, in one transaction."""

import asyncio
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from demesne_bot.render.cards import Card, cards
from demesne_bot.render.contents import WITHDRAWN
from demesne_bot.service.posting import (
    ask_again,
    destination,
    post_notices,
    post_prompts,
    refresh_prompts,
)
from demesne_bot.service.store import Sitting, Store
from demesne_bot.storage import channels, drafts, journal, posts, worlds
from demesne_bot.storage.drafts import Draft
from demesne_bot.storage.journal import Entry
from demesne_bot.storage.posts import Post
from demesne_rules.core.audience import DM, Actor, court
from demesne_rules.core.domains import Domain
from demesne_rules.core.game import Edit, Outcome, Unconfirmed
from demesne_rules.core.marks import Pictured
from demesne_rules.core.matters import Matter
from demesne_rules.core.orders import Order
from demesne_rules.core.refusal import Refusal
from demesne_rules.core.world import World
from demesne_rules.engine import decide

_TIME_TO_REPLY = timedelta(seconds=30)


class Receipt(NamedTuple):
    summary: str
    posts: Sequence[Post]
    """What the domain that acted is told."""


class Pause(NamedTuple):
    warning: Sequence[Card]
    pictured: World | None
    """The world whose map goes with the warning."""


async def submit(
    store: Store,
    campaign_id: int,
    actor: Actor,
    order: Order,
    token: str,
    *,
    in_court: bool = False,
) -> Receipt | Pause:
    """A Pause means that nothing was done: the order waits for `confirm` with the same token.

    With `in_court`, the caller's reply will be the receipt's first post. The courier then leaves
    that post alone for a while, and sends it only if the reply fails.
    """
    async with store.changing(campaign_id) as sitting:
        try:
            receipt = await carry_out(sitting, actor, order, token, confirmed=False)
        except Unconfirmed as pause:
            draft = Draft(order=order, warning=tuple(cards(pause.warning)))
            await drafts.put(sitting.db, campaign_id, actor.user or 0, token, draft)
            pictured = pause.warning.world if isinstance(pause.warning, Pictured) else None
            return Pause(draft.warning, pictured)
        if in_court and receipt.posts:
            later = sitting.now + _TIME_TO_REPLY
            await posts.change(sitting.db, receipt.posts[0].id, not_before=later)
        return receipt


async def confirm(store: Store, campaign_id: int, actor: Actor, token: str) -> Receipt:
    """Carry out the actor's draft, provided that its warning is still true."""
    async with store.changing(campaign_id) as sitting:
        draft = await drafts.take(sitting.db, campaign_id, actor.user or 0, token)
        if draft is None:
            raise Refusal("That is not your latest unconfirmed order. Type the command again.")
        try:
            return await carry_out(sitting, actor, draft.order, token, confirmed=False)
        except Unconfirmed as pause:
            if tuple(cards(pause.warning)) != draft.warning:
                raise Refusal("Things have changed since. Type the command again.") from None
        return await carry_out(sitting, actor, draft.order, token)


async def carry_out(
    sitting: Sitting, actor: Actor, order: Order, token: str, *, confirmed: bool = True
) -> Receipt:
    db, campaign_id, before = sitting.db, sitting.campaign.id, sitting.world
    if await journal.stands(db, campaign_id, token):
        raise Refusal("That has already been done.")
    # On a large map an import or a turn takes seconds, which the event loop cannot spare.
    outcome = await asyncio.to_thread(
        decide, before, order, actor, sitting.dice, confirmed=confirmed
    )
    entry = Entry(
        campaign_id=campaign_id,
        token=token,
        at=sitting.now,
        user_id=actor.user,
        week=before.week,
        tag=order.tag,
        summary=outcome.summary,
    )
    entry_id = await journal.add(db, entry, order, outcome)
    # A turn closes matters by their deadlines, which is nobody's answer.
    by = actor.user if outcome.world.turn == before.turn else None
    for post in await prompts_closed_by(sitting, outcome.edits):
        verdict = outcome.trail.verdicts.get(post.matter or "")
        if verdict is None and post.message_id is None:
            await posts.rewrite(db, post, WITHDRAWN)
        else:
            closed = post.body.closed(verdict or "Overtaken by events", by)
            await posts.rewrite(db, post, closed, closed_by=entry_id)
    await commit(sitting, outcome)

    told = await post_notices(sitting, outcome.trail.notices, entry_id)
    acted_for = outcome.trail.acted_for
    own_court = acted_for and court(acted_for)
    # Whoever has just acted is present, and needs no ping.
    present = [DM] if actor.is_dm and actor.user else [own_court] if own_court else []
    await post_prompts(sitting, opened_by(outcome.edits), entry_id, present)
    if sitting.world.turn != before.turn:
        await refresh_prompts(sitting)
    own = own_court and destination(sitting, own_court)
    return Receipt(outcome.summary, [post for post in told if post.audience == own])


async def commit(sitting: Sitting, outcome: Outcome) -> None:
    """Save the new world, and keep each court open to its domain's players and no others."""
    db, campaign = sitting.db, sitting.campaign
    for batch in journal.batches(outcome.edits):
        await worlds.save(db, campaign.id, batch)
    sitting.world = outcome.world
    sitting.campaign = campaign.with_(revision=campaign.revision + 1)
    for edit in outcome.edits:
        domain = edit.after or edit.before
        if not isinstance(domain, Domain) or _players(edit.before) == _players(edit.after):
            continue
        await channels.want(db, campaign.id, court(domain.id), domain.name, _players(edit.after))
        for post in await posts.prompts(db, campaign.id):
            matter = sitting.world.get(Matter, post.matter or "")
            if post.audience != destination(sitting, matter.audience):
                await ask_again(sitting, post, "Passed to whoever now rules")


async def prompts_closed_by(sitting: Sitting, edits: Sequence[Edit]) -> list[Post]:
    closed = [edit.key for edit in edits if isinstance(edit.before, Matter)]
    return [p for key in closed for p in await posts.prompts(sitting.db, sitting.campaign.id, key)]


def opened_by(edits: Sequence[Edit]) -> list[Matter]:
    opened = [edit.after for edit in edits if isinstance(edit.after, Matter)]
    return sorted(opened, key=lambda matter: matter.id)


def _players(domain: object) -> tuple[int, ...]:
    return domain.players if isinstance(domain, Domain) else ()
