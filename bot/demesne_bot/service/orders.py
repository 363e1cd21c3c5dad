"""Carrying out an order: its changes, its journal entry and its posts, in one transaction."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.heavy.sharing import free_by_degrees
from demesne_bot.render.cards import Card, cards
from demesne_bot.render.pictures.unsaved import UnsavedMap
from demesne_bot.service.matters.asking import (
    ask,
    close_prompts,
    follow_rulers,
    refresh_after,
    word_prompts,
)
from demesne_bot.service.posts.posting import destination, draft_notices, post_notices
from demesne_bot.service.previews import Asked
from demesne_bot.service.store import Campaign, Sitting, Snapshot, Store
from demesne_bot.service.turns.agenda import plan
from demesne_bot.storage.tables import backlog, channels, drafts, journal, members, posts, worlds
from demesne_bot.storage.tables.backlog import Writes
from demesne_bot.storage.tables.drafts import Draft
from demesne_bot.storage.tables.journal import Entry
from demesne_bot.storage.tables.posts import Post
from demesne_bot.storage.tables.worlds import Rewrite
from demesne_rules.campaign.decide import decide
from demesne_rules.campaign.map_import import ImportMap
from demesne_rules.campaign.setup import Begin
from demesne_rules.engine.audience import Actor, court
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Outcome, Unconfirmed
from demesne_rules.engine.matters import Matter
from demesne_rules.engine.model import CourtEntity
from demesne_rules.engine.orders import Order
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Report
from demesne_rules.engine.words.wording import News
from demesne_rules.engine.world import World
from demesne_rules.maps.views.pictured import Pictured
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import Hex

UNDO_TURNS = 6
UNDO_ORDERS = 2000
_TIME_TO_REPLY = timedelta(seconds=30)


class Receipt(NamedTuple):
    summary: str
    posts: Sequence[Post]
    """What the domain that acted is told."""


class Pause(NamedTuple):
    warning: Sequence[Card]
    pictured: UnsavedMap | None
    """The map that goes with the warning."""
    alternative: str = ""
    """The label of a second way to go on."""


class Lapsed(Refusal):
    """A warning's buttons can never work again."""

    def __init__(self) -> None:
        super().__init__("That order no longer waits to be confirmed, so this click did nothing.")


class Ruling(NamedTuple):
    """An order that has been decided, and has yet to be saved."""

    actor: Actor
    order: Order
    order_json: str
    outcome: Outcome
    """With only the edits that are `noticed`."""
    writes: Writes
    posts: Sequence[Post]
    """Its news, to be sent."""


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
    async with store.holding(campaign_id) as held:
        try:
            ruling = await judge(store, held, actor, order, confirmed=False, in_court=in_court)
        except Unconfirmed as pause:
            draft = Draft(order=order, warning=tuple(cards(pause.warning)))
            body = await store.work(held.campaign, partial(store.previews.write, draft))
            async with store.database.write() as db:
                # An order that went through unasked may need a warning the second time.
                await journal.refuse_repeat(db, campaign_id, token)
                await drafts.put(db, campaign_id, actor.user or 0, token, body)
            pictured = None
            if isinstance(pause.warning, Pictured):
                pictured = await store.work(held.campaign, partial(_map_of, pause.warning.world))
            return Pause(draft.warning, pictured, pause.alternative)
        async with store.writing(held) as sitting:
            receipt = await record(sitting, ruling, token)
            if in_court and receipt.posts:
                later = sitting.now + _TIME_TO_REPLY
                await posts.change(sitting.db, receipt.posts[0].id, not_before=later)
            return receipt


def _map_of(world: World) -> UnsavedMap | None:
    free_by_degrees(world, [*world])
    return UnsavedMap.of(world) if world.all(Hex) else None


async def get_ready(store: Store, campaign: Campaign) -> None:
    """While its warning is drawn and read, do for a map's import what Confirm would wait for."""
    await store.work(campaign, partial(store.previews.get_ready, campaign.id))


async def confirm(
    store: Store,
    campaign_id: int,
    actor: Actor,
    token: str,
    *,
    in_court: bool,
    alternative: bool = False,
) -> Receipt:
    """Carry out the actor's draft, provided that its warning is still true."""
    async with store.holding(campaign_id) as held:
        async with store.database.glance() as db:
            await _check_waiting(db, campaign_id, actor, token)
            body = await drafts.find(db, campaign_id, actor.user or 0, token)
        if body is None:
            raise Lapsed
        draft = await store.work(held.campaign, partial(store.previews.read, body))
        order = draft.order.alternative() if alternative else draft.order
        ruling = await judge(store, held, actor, order, in_court=in_court)
        warning = ruling.outcome.warning
        if warning and tuple(cards(warning)) != draft.warning:
            raise Refusal("Things have changed since, so nothing was done. Give the order again.")
        async with store.writing(held) as sitting:
            await drafts.drop(sitting.db, campaign_id, actor.user or 0)
            return await record(sitting, ruling, token)


async def cancel(store: Store, campaign_id: int, actor: Actor, token: str) -> None:
    async with store.holding(campaign_id), store.database.write() as db:
        await _check_waiting(db, campaign_id, actor, token)
        await drafts.drop(db, campaign_id, actor.user or 0)


async def _check_waiting(db: AsyncConnection, campaign_id: int, actor: Actor, token: str) -> None:
    await journal.refuse_repeat(db, campaign_id, token)
    owner = await drafts.owner(db, campaign_id, token)
    if owner is None:
        raise Lapsed
    if owner != (actor.user or 0):
        raise Refusal("Only whoever gave that order can confirm or cancel it.")


def _told_in_court(outcome: Outcome) -> Outcome:
    """A reply that a court can read must be a post, or undo could not withdraw it."""
    domain = outcome.trail.acted_for
    if domain is None or any(each.audience == court(domain) for each in outcome.news):
        return outcome
    reply = News(court(domain), outcome.world.week, Fact(), Report("", outcome.summary))
    return replace(outcome, news=[*outcome.news, reply])


def _with_own_words(outcome: Outcome, order: Order) -> Outcome:
    """A court keeps a copy of what its ruler wrote, which might otherwise reach only the DM."""
    domain = outcome.trail.acted_for
    if domain is None:
        return outcome
    told = [each.report for each in outcome.news if each.audience == court(domain)]
    unkept = [text for text in order.own_words() if not any(r.quotes(text) for r in told)]
    if not unkept:
        return outcome
    text = "\n\n".join(unkept)
    report = Report("Your words", text) if told else Report("", f"{outcome.summary}\n\n“{text}”")
    copy = News(court(domain), outcome.world.week, Fact(), report)
    return replace(outcome, news=[*outcome.news, copy])


async def judge(
    store: Store,
    at: Snapshot,
    actor: Actor,
    order: Order,
    *,
    confirmed: bool = True,
    in_court: bool = False,
) -> Ruling:
    def prepared(outcome: Outcome) -> Ruling:
        outcome = _with_own_words(outcome, order)
        return prepare(at, actor, order, _told_in_court(outcome) if in_court else outcome)

    def ruling() -> Ruling:
        if not isinstance(order, ImportMap):
            return prepared(decide(at.world, order, actor, at.dice, confirmed=confirmed))
        asked = Asked(at.campaign, at.world, actor, order)
        finish: Callable[[], Ruling] | None = store.previews.take(asked)
        if finish and confirmed:
            return finish()
        outcome = decide(at.world, order, actor, at.dice)
        if outcome.warning and not confirmed:
            store.previews.keep(asked, partial(prepared, outcome))
            raise Unconfirmed(outcome.warning)
        return prepared(outcome)

    return await store.work(at.campaign, ruling)


def prepare(at: Snapshot, actor: Actor, order: Order, outcome: Outcome) -> Ruling:
    """Most of the work of saving, done beforehand so that the transaction is short."""
    acted_for, is_turn = outcome.trail.acted_for, outcome.world.turn != at.world.turn
    told = draft_notices(
        Snapshot(at.now, at.dice, at.campaign, outcome.world),
        outcome.news,
        court(acted_for) if acted_for else None,
        is_turn=is_turn,
    )
    word_prompts(outcome.world, outcome.edits, actor)
    rewrites = worlds.rewrites(outcome.edits)
    batches = [
        *journal.batches(outcome.trail, rewrites if _is_undoable(order) else ()),
        *worlds.batches(rewrites),
        posts.filing(post for post in told if not post.version),
    ]
    to_send = [post for post in told if post.version]
    writes = backlog.pack(batches)
    return Ruling(
        actor, order, order.model_dump_json(), noticed(outcome, rewrites), writes, to_send
    )


def noticed(outcome: Outcome, rewrites: Sequence[Rewrite]) -> Outcome:
    """With only the edits that can bear on a prompt or a court, which the land's do not.

    The others are let go with it, and so are their `rewrites`.
    """
    kinds = {edit.kind for edit in outcome.edits}
    bearing = {kind for kind in kinds if issubclass(kind, Matter | Domain | CourtEntity)}
    kept = replace(outcome, edits=[edit for edit in outcome.edits if edit.kind in bearing])
    free_by_degrees(kept, [*outcome.edits, *rewrites])
    return kept


def _is_undoable(order: Order) -> bool:
    return not isinstance(order, Begin)


async def carry_out(
    store: Store, held: Snapshot, actor: Actor, order: Order, token: str
) -> Receipt:
    ruling = await judge(store, held, actor, order)
    async with store.writing(held) as sitting:
        return await record(sitting, ruling, token)


async def record(sitting: Sitting, ruling: Ruling, token: str) -> Receipt:
    db, campaign_id, before = sitting.db, sitting.campaign.id, sitting.world
    actor, order, order_json, outcome, writes, to_send = ruling
    if outcome.idle:
        # The clock may have spent an event's timer on it, which its prompt shows.
        await plan(sitting)
        await refresh_after(sitting, sitting, (), actor)
        return Receipt(outcome.summary, ())
    entry = Entry(
        campaign_id=campaign_id,
        token=token,
        at=sitting.now,
        user_id=actor.user,
        week=before.week,
        turn=before.turn,
        tag=order.tag,
        summary=outcome.summary,
        undoable=_is_undoable(order),
    )
    entry_id = await journal.add(db, entry, order_json, outcome.trail.rolls)
    is_turn = outcome.world.turn != before.turn
    # A turn closes matters by their deadlines, which is nobody's answer.
    await close_prompts(sitting, outcome, entry_id, None if is_turn else actor.user)
    await _move_on(sitting, outcome)
    told = await post_notices(sitting, to_send, entry_id)
    # After the posts that are sent, since one that is filed may continue one of those.
    sitting.behind |= await backlog.save(db, campaign_id, writes)
    await ask(sitting, before, outcome.edits, entry_id, actor)
    await refresh_after(sitting, replace(sitting, world=before), outcome.edits, actor)
    if is_turn or sitting.campaign.revision % (UNDO_ORDERS // 10) == 0:
        oldest = sitting.world.turn - UNDO_TURNS
        sitting.behind |= await journal.forget_images(db, campaign_id, oldest, UNDO_ORDERS)
    acted_for = outcome.trail.acted_for
    own = destination(sitting.world, court(acted_for)) if acted_for else None
    return Receipt(outcome.summary, [post for post in told if post.audience == own])


async def commit(sitting: Sitting, outcome: Outcome, writes: Writes | None = None) -> None:
    """Save a world that no order made. Without `writes`, every row is written at once."""
    writes = writes or Writes(worlds.batches(worlds.rewrites(outcome.edits)))
    sitting.behind |= await backlog.save(sitting.db, sitting.campaign.id, writes)
    await _move_on(sitting, outcome)


async def _move_on(sitting: Sitting, outcome: Outcome) -> None:
    """To the new world, keeping each court open to its domain's players and no others."""
    db, campaign = sitting.db, sitting.campaign
    sitting.world = outcome.world
    # An event that is given more time, or that undo brings back, waits its hours afresh.
    written = {edit.key for edit in outcome.edits if edit.kind is Matter}
    timers = {key: due for key, due in campaign.agenda.approvals.items() if key not in written}
    sitting.campaign = campaign.with_(revision=campaign.revision + 1).planning(approvals=timers)
    await plan(sitting)
    for edit in outcome.edits:
        domain = edit.after or edit.before
        if isinstance(domain, Domain) and _players(edit.before) != _players(edit.after):
            await channels.want(
                db, campaign.id, court(domain.id), domain.name, _players(edit.after)
            )
            if edit.after is not None:
                newcomers = set(_players(edit.after)) - set(_players(edit.before))
                seated = (await members.of(db, campaign.id, newcomers)).values()
                await members.save(db, (m.with_(seated_turn=outcome.world.turn) for m in seated))
                await follow_rulers(sitting, court(domain.id), outcome.edits)


def _players(domain: object) -> tuple[int, ...]:
    return domain.players if isinstance(domain, Domain) else ()
