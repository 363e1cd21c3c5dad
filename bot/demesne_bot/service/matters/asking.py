"""Giving each open matter its prompt, and keeping the prompts true."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from itertools import chain, islice
from typing import cast

from demesne_bot.render.cards import cards
from demesne_bot.render.contents import Contents, Prompt
from demesne_bot.service.matters import summary
from demesne_bot.service.matters.wording import choices_of, outline_of, report_of, word_ahead
from demesne_bot.service.posts.pings import claim_pings, pinging_dms
from demesne_bot.service.posts.posting import destination, draft, draft_pages
from demesne_bot.service.store import Sitting, Snapshot
from demesne_bot.storage.tables import campaigns, posts
from demesne_bot.storage.tables.posts import Post
from demesne_rules.engine.audience import DM, Actor, Audience, DomainId, court
from demesne_rules.engine.edits import Edit
from demesne_rules.engine.game import Outcome
from demesne_rules.engine.matters import Event, Matter, Stage
from demesne_rules.engine.model import CourtEntity
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.npc.temperaments import is_bot_ruled

MOST_PROMPTS = 4
"""An order that brings more than this to the desk gives one summary instead."""
CROWD = 12
"""With more campaigns than this due at once, turns queue for the requests that Discord rations."""
_LATELY = timedelta(hours=1)


def word_prompts(world: World, edits: Sequence[Edit], actor: Actor) -> None:
    """Ahead of `ask` and `refresh_after`, so that they hold the database only briefly."""
    opened, for_courts = _to_be_asked(world, edits, actor)
    busy = len(opened) - len(for_courts) > MOST_PROMPTS
    word_ahead(world, for_courts if busy else opened)
    if busy:
        for matter in summary.on_the_desk(world):
            outline_of(world, matter)
    if actor.is_dm:
        for matter in world.all(Matter):
            if destination(world, matter.audience) != DM:
                choices_of(world, matter)


def _to_be_asked(
    world: World, edits: Sequence[Edit], actor: Actor
) -> tuple[list[Matter], list[Matter]]:
    """The matters that these edits opened, and those of them that do not go to the desk."""
    opened = [m for m in _opened_by(edits) if actor.is_dm or not _is_for_the_bot(world, m)]
    return opened, [m for m in opened if destination(world, m.audience) != DM]


async def ask(
    sitting: Sitting, before: World, edits: Sequence[Edit], entry_id: int | None, actor: Actor
) -> None:
    """Put the matters that these edits opened to whoever must answer them."""
    world = sitting.world
    opened, for_courts = _to_be_asked(world, edits, actor)
    is_turn, for_the_desk = world.turn != before.turn, len(opened) - len(for_courts)
    # A prompt and its reactions take four requests, and a summary takes one.
    busy = for_the_desk > MOST_PROMPTS or (
        for_the_desk > 1 and is_turn and actor.user is None and await _is_crowded(sitting)
    )
    # Between turns the DM is called only to a desk that was clear, and never by their own order.
    calls = (
        any(matter.audience == DM for matter in opened)
        and not (actor.is_dm and actor.user)
        and (is_turn or not before.where(Matter, "audience", DM))
    )
    present = None if is_turn else actor
    await post_prompts(sitting, for_courts if busy else opened, entry_id, present, calls_dms=calls)
    if busy and (is_turn or sitting.campaign.summary_id is None):
        await summary.post(sitting, entry_id, calls_dms=calls)
    elif is_turn or any(edit.kind in (Matter, Domain) for edit in edits):
        await summary.refresh(sitting)


async def _is_crowded(sitting: Sitting) -> bool:
    """A campaign that has long been due waits for its own server, and takes no requests."""
    return await campaigns.count_due(sitting.db, sitting.now - _LATELY, sitting.now) > CROWD


def _is_for_the_bot(world: World, matter: Matter) -> bool:
    """Its ruler answers as the turn ends. Until then a DM who looks finds it in the inbox."""
    return matter.stage is Stage.DECISION and is_bot_ruled(world, DomainId(matter.audience.key))


async def post_prompts(
    sitting: Sitting,
    matters: Sequence[Matter],
    entry_id: int | None = None,
    present: Actor | None = None,
    *,
    calls_dms: bool = False,
) -> None:
    """A fresh message for each. Only an audience's first one pings it."""
    world, drafts = sitting.world, []
    readers = [destination(world, matter.audience) for matter in matters]
    domains = [world.get(Domain, reader.key) for reader in dict.fromkeys(readers) if reader != DM]
    pings = await claim_pings(sitting, domains, present)
    for matter, reader in zip(matters, readers, strict=True):
        *earlier, last = cards(report_of(world, matter), world.today)
        contents = Contents(cards=(last,), prompt=prompt_of(sitting, matter))
        if reader != DM:
            contents = contents.with_(ping_users=pings.pop(reader.key, ()))
        elif calls_dms:
            contents, calls_dms = pinging_dms(sitting.campaign, contents), False
        drafts += draft_pages(sitting, reader, earlier, entry_id)
        drafts.append(draft(sitting, reader, contents, entry_id).with_(matter=matter.id))
    await posts.add(sitting.db, drafts)


async def ask_again(sitting: Sitting, post: Post, why: str) -> None:
    """Close a prompt whose message is spent or misplaced, and ask its matter afresh."""
    await posts.rewrite(sitting.db, post, post.body.closed(why))
    await post_prompts(sitting, [sitting.world.get(Matter, post.matter or "")], post.entry_id)


async def close_prompts(sitting: Sitting, outcome: Outcome, entry_id: int, by: int | None) -> None:
    unseen, closed = [], []
    for post in await prompts_closed_by(sitting, outcome.edits):
        verdict = outcome.trail.verdicts.get(post.matter or "")
        if verdict is None and post.message_id is None:
            unseen.append(post)
        else:
            body = post.body.closed(verdict or "Overtaken by events", by)
            closed.append(post.with_(body=body, closed_by=entry_id))
    await posts.withdraw(sitting.db, unseen)
    await posts.revise(sitting.db, closed)


async def prompts_closed_by(sitting: Sitting, edits: Iterable[Edit]) -> list[Post]:
    closed = (e.key for e in edits if isinstance(e.before, Matter) and not _carries_on(e))
    return await posts.prompts_of(sitting.db, sitting.campaign.id, closed)


async def posts_asking(sitting: Sitting, matters: Iterable[Matter]) -> dict[str | None, Post]:
    """The open prompt of each of these that has one, by its matter's id."""
    found = await posts.prompts_of(sitting.db, sitting.campaign.id, (m.id for m in matters))
    return {post.matter: post for post in found}


async def follow_rulers(sitting: Sitting, own: Audience, edits: Sequence[Edit]) -> None:
    """Move a domain's decisions between its court and the desk, now that its players differ."""
    matters = sitting.world.where(Matter, "audience", own)
    asked = await posts_asking(sitting, matters)
    reader, fresh = destination(sitting.world, own), _opened_by(edits)
    for matter in matters:
        post = asked.get(matter.id)
        if post and post.audience != reader:
            await ask_again(sitting, post, "Passed to whoever now rules")
        elif post is None and reader == own and matter not in fresh:
            await post_prompts(sitting, [matter])


async def refresh_prompts(sitting: Sitting, matters: Iterable[Matter] | None = None) -> None:
    """Keep true the deadlines, options and defaults that prompts show: all, or these matters'."""
    world, revised = sitting.world, []
    ids = (matter.id for matter in (world.all(Matter) if matters is None else matters))
    for post in await posts.prompts_of(sitting.db, sitting.campaign.id, ids):
        prompt = prompt_of(sitting, world.get(Matter, post.matter or ""))
        if prompt != post.body.prompt:
            revised.append(post.with_(body=post.body.with_(prompt=prompt)))
    await posts.revise(sitting.db, revised)


async def refresh_after(
    sitting: Sitting, before: Snapshot, edits: Sequence[Edit], by: Actor
) -> None:
    """A DM's order can alter any older prompt; a ruler's, those of the courts that it touched."""
    world = sitting.world
    if by.is_dm:
        await refresh_prompts(
            sitting, (m for m in world.all(Matter) if before.world.find(Matter, m.id))
        )
        return
    courts = {court(edit.after.domain) for edit in edits if isinstance(edit.after, CourtEntity)}
    altered = (
        matter
        for audience in courts
        for matter in before.world.where(Matter, "audience", audience)
        if world.find(Matter, matter.id) and prompt_of(before, matter) != prompt_of(sitting, matter)
    )
    await refresh_prompts(sitting, altered)


def prompt_of(at: Snapshot, matter: Matter) -> Prompt:
    world, last_turn = at.world, matter.last_turn
    options, default, closes = choices_of(world, matter)
    if closes is not None:
        weeks = at.campaign.pace.length.weeks
        last_turn = min(last_turn, world.turn + (closes - 1) // weeks - world.week // weeks)
    is_event = matter.stage is Stage.EVENT
    return Prompt(
        stage=matter.stage,
        options=options,
        default=default,
        last_turn=last_turn,
        answers=(cast(Event, matter.question) if is_event else Event).answers,
        deadline=at.campaign.agenda.approvals.get(matter.id)
        if is_event
        else _end_of(at, last_turn),
    )


def _end_of(at: Snapshot, turn: int) -> datetime | None:
    first, pace, later = at.campaign.next_turn_at, at.campaign.pace, turn - at.world.turn
    if first is None or later <= 0:
        return first
    second = pace.end_of_turn_begun(first)
    return next(islice(chain([second], pace.slots_after(second)), later - 1, None))


def _opened_by(edits: Sequence[Edit]) -> list[Matter]:
    opened = [e.after for e in edits if isinstance(e.after, Matter) and not _carries_on(e)]
    return sorted(opened, key=lambda matter: matter.id)


def _carries_on(edit: Edit) -> bool:
    """Whether only a matter's deadline moved, so that its prompt can stay."""
    old, new = edit.before, edit.after
    return (
        isinstance(old, Matter)
        and isinstance(new, Matter)
        and old.question == new.question
        and old.stage is new.stage
    )
