"""Taking back the latest orders, from the images of what they overwrote."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import chain, islice, takewhile
from typing import NamedTuple

from demesne_bot.render.cards import Card, escape, first_page, markdown, section, timestamp, written
from demesne_bot.service.lifecycle.campaigns import new_secret
from demesne_bot.service.matters import summary
from demesne_bot.service.matters.asking import ask, prompts_closed_by, refresh_prompts
from demesne_bot.service.orders import UNDO_ORDERS, UNDO_TURNS, commit, noticed
from demesne_bot.service.posts.posting import post_cards
from demesne_bot.service.store import Sitting, Store
from demesne_bot.service.turns.clock import reschedule
from demesne_bot.storage.tables import backlog, journal, members, posts, worlds
from demesne_bot.storage.tables.backlog import Writes
from demesne_bot.storage.tables.journal import Entry
from demesne_rules.campaign.setup import Begin
from demesne_rules.campaign.turn import Advance
from demesne_rules.engine.audience import DM, EVERYONE, Actor
from demesne_rules.engine.game import Game, Outcome
from demesne_rules.engine.ledger import Change, moved, net_changes
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.military.forces import with_morale_of_the_lasting

_ORDERS_SHOWN = 10
_DOMAINS_SHOWN = 6


class Reach(StrEnum):
    ORDER = "the last order"
    ORDERS = "every order of this turn"
    TURN = "the last turn, and every order since"


class Preview(NamedTuple):
    first: int
    last: int
    """The ids of the oldest and the newest entry that would be taken back."""
    has_turn: bool
    cards: Sequence[Card]


async def preview(store: Store, campaign_id: int, actor: Actor, reach: Reach) -> Preview:
    actor.must_be_dm()
    async with store.reading(campaign_id) as sitting:
        entries = _within(await _undoable(sitting), reach)
        changes = await journal.ledger_since(sitting.db, campaign_id, entries[-1].id)
        sent = await posts.count_editable(sitting.db, [entry.id for entry in entries])
    has_turn = any(entry.tag == Advance.tag for entry in entries)
    orders = [
        f"{f'<@{entry.user_id}>' if entry.user_id else 'The clock'}, {timestamp(entry.at, 'R')}: "
        + escape(entry.summary[:300])
        for entry in entries
    ]
    if rest := len(orders[_ORDERS_SHOWN:-1]):
        orders[_ORDERS_SHOWN:-1] = [f"… {counted(rest, 'more order')} …"]
    effects = [f"{counted(sent, 'post')} will be withdrawn."] if sent else []
    if has_turn:
        effects.append("The clock will pause. Unless you take fresh dice, the turn will repeat.")
    title = "Take this back?" if len(entries) == 1 else f"Take these {len(entries):,} back?"
    blocks = ["\n".join(orders), "\n".join(effects), *_reversed(sitting.world, changes)]
    page = first_page(written(title, blocks), "And more.")
    return Preview(entries[-1].id, entries[0].id, has_turn, page)


async def undo(
    store: Store, campaign_id: int, actor: Actor, first: int, last: int, fresh_dice: bool
) -> Card:
    """Take back the entries that were previewed, provided that they are still the latest."""
    actor.must_be_dm()
    async with store.holding(campaign_id) as held:
        async with store.reading(campaign_id) as sitting:
            if await journal.find(sitting.db, campaign_id, first) is None:
                raise Refusal("That is already done. Type /dm undo to take back more.")
            entries = [entry for entry in await _undoable(sitting) if entry.id >= first]
            if not entries or (entries[-1].id, entries[0].id) != (first, last):
                raise Refusal("That is no longer the last order. Type /dm undo to see what is.")
            images = [await journal.images(sitting.db, entry.id) for entry in entries]

        def restore() -> tuple[Outcome, Writes]:
            game = Game(held.world, actor, held.dice, listening=False)
            for kind, key, entity in chain(*images):
                game.set(kind, key, entity)
            outcome = game.finish("")
            rewrites = worlds.rewrites(outcome.edits)
            return noticed(outcome, rewrites), backlog.pack(worlds.batches(rewrites))

        outcome, writes = await store.work(held.campaign, restore)
        async with store.writing(held) as sitting:
            return await _take_back(sitting, actor, entries, outcome, writes, fresh_dice)


async def _take_back(
    sitting: Sitting,
    actor: Actor,
    entries: Sequence[Entry],
    outcome: Outcome,
    writes: Writes,
    fresh_dice: bool,
) -> Card:
    db, campaign_id, before = sitting.db, sitting.campaign.id, sitting.world
    ids = [entry.id for entry in entries]
    sitting.behind |= await journal.strike(db, campaign_id, ids)
    sitting.behind |= await posts.unfile(db, campaign_id, ids)
    withdrawn = await posts.of_entries(db, ids) + await prompts_closed_by(sitting, outcome.edits)
    reopened = [
        post.with_(body=post.body.closed("Taken back, and asked again"), closed_by=None)
        for post in await posts.closed_by(db, ids)
    ]
    await posts.revise(db, reopened)
    await posts.withdraw(db, withdrawn)
    await commit(sitting, outcome, writes)
    others = f" And {counted(len(ids) - 1, 'later order')}." if len(ids) > 1 else ""
    body = f"“{escape(entries[-1].summary[:1000])}”{others}\nUndone by <@{actor.user}>."
    card = Card(title="Taken back", body=body)
    await post_cards(sitting, DM, [card])
    if fresh_dice:
        sitting.campaign = sitting.campaign.with_(secret=new_secret())
    if sitting.world.turn != before.turn:
        await members.forget_turn(db, campaign_id)
        if sitting.campaign.next_turn_at is not None:
            await reschedule(sitting, None)
        await post_cards(sitting, EVERYONE, [_gone_back(before, sitting.world)])
    # The summary's buttons name the last entry, and its own turn may be gone.
    await summary.refresh(sitting)
    await ask(sitting, before, outcome.edits, None, actor)
    await refresh_prompts(sitting)
    await summary.restore(sitting)
    return card


def _gone_back(before: World, now: World) -> Card:
    body = (
        f"The DM took back the running of turn {now.turn:,}, and every order since.\n"
        f"Date: **{escape(before.today.name)} → {escape(now.today.name)}**\n"
        f"It is turn {now.turn:,} again. /inbox shows what waits for you."
    )
    return Card(title="The date has gone back", body=body)


async def _undoable(sitting: Sitting) -> list[Entry]:
    if entries := await journal.undoable(sitting.db, sitting.campaign.id):
        return entries
    if (await journal.last(sitting.db, sitting.campaign.id)).tag == Begin.tag:
        raise Refusal("There is nothing to take back: no order has been given.")
    raise Refusal(
        f"Undo reaches back {UNDO_TURNS} turns or {UNDO_ORDERS:,} orders, and no further. "
        "/dm adjust can still correct any number."
    )


def _within(entries: list[Entry], reach: Reach) -> list[Entry]:
    since = list(takewhile(lambda entry: entry.tag != Advance.tag, entries))
    if reach is Reach.ORDERS and not since:
        raise Refusal("No order has been given in this turn.")
    if reach is Reach.TURN and len(since) == len(entries):
        raise Refusal("There is no turn that can be taken back.")
    return entries[: {Reach.ORDER: 1, Reach.ORDERS: len(since), Reach.TURN: len(since) + 1}[reach]]


def _reversed(world: World, changes: list[Change]) -> list[str]:
    """Each figure that moved, from what it is now to what it will be again."""
    net = list(net_changes(with_morale_of_the_lasting(changes)).items())
    blocks = [
        section(
            name_of(world, domain),
            [markdown(moved(f, now, then)) for f, (then, now) in islice(figures.items(), 8)],
        )
        for domain, figures in net[:_DOMAINS_SHOWN]
    ]
    if rest := len(net[_DOMAINS_SHOWN:]):
        blocks.append(f"And {counted(rest, 'more domain')}.")
    return blocks
