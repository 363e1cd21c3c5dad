"""Giving each open matter its prompt, and keeping the prompts true."""

from collections.abc import Container, Iterable, Sequence
from datetime import datetime
from itertools import chain, islice
from typing import cast

from demesne_bot.render.cards import cards
from demesne_bot.render.contents import Contents, Prompt
from demesne_bot.service import summary
from demesne_bot.service.pings import pinging_dms, pinging_rulers
from demesne_bot.service.posting import add, destination, post_cards
from demesne_bot.service.store import Sitting, Snapshot
from demesne_bot.storage import posts
from demesne_bot.storage.posts import Post
from demesne_rules.core.audience import DM, Actor, Audience
from demesne_rules.core.desk.answers import options_of
from demesne_rules.core.desk.standing import default_of
from demesne_rules.core.domains import Domain
from demesne_rules.core.game import Edit, Outcome
from demesne_rules.core.matters import Decision, Matter, Stage
from demesne_rules.core.world import World

MOST_PROMPTS = 4
"""An order that brings more than this to the desk gives one summary instead."""


async def ask(
    sitting: Sitting, before: World, edits: Sequence[Edit], entry_id: int | None, actor: Actor
) -> None:
    """Put the matters that these edits opened to whoever must answer them."""
    world = sitting.world
    opened = _opened_by(edits)
    for_the_desk = [m for m in opened if destination(world, m.audience) == DM]
    is_turn, busy = world.turn != before.turn, len(for_the_desk) > MOST_PROMPTS
    # Between turns the DM is called only to a desk that was clear, and never by their own order.
    calls = (
        any(matter.audience == DM for matter in opened)
        and not (actor.is_dm and actor.user)
        and (is_turn or not before.where(Matter, "audience", DM))
    )
    for matter in opened:
        if matter not in for_the_desk:
            await post_prompt(sitting, matter, entry_id, present=None if is_turn else actor)
        elif not busy:
            await post_prompt(sitting, matter, entry_id, calls_dms=calls)
            calls = False
    if busy and (is_turn or sitting.campaign.summary_id is None):
        await summary.post(sitting, entry_id, calls_dms=calls)
    elif is_turn or any(edit.kind in (Matter, Domain) for edit in edits):
        await summary.refresh(sitting)


async def post_prompt(
    sitting: Sitting,
    matter: Matter,
    entry_id: int | None,
    *,
    present: Actor | None = None,
    calls_dms: bool = False,
) -> None:
    world = sitting.world
    audience = destination(world, matter.audience)
    *earlier, last = cards(matter.present(world), world.week)
    await post_cards(sitting, audience, earlier, entry_id)
    contents = Contents(cards=(last,), prompt=prompt_of(sitting, matter))
    if audience != DM:
        contents = await pinging_rulers(sitting, world.get(Domain, audience.key), contents, present)
    elif calls_dms:
        contents = pinging_dms(sitting.campaign, contents)
    await add(sitting, audience, contents, entry_id, matter=matter.id)


async def ask_again(sitting: Sitting, post: Post, why: str) -> None:
    """Close a prompt whose message is spent or misplaced, and ask its matter afresh."""
    await posts.rewrite(sitting.db, post, post.body.closed(why))
    await post_prompt(sitting, sitting.world.get(Matter, post.matter or ""), post.entry_id)


async def close_prompts(sitting: Sitting, outcome: Outcome, entry_id: int, by: int | None) -> None:
    for post in await prompts_closed_by(sitting, outcome.edits):
        verdict = outcome.trail.verdicts.get(post.matter or "")
        if verdict is None and post.message_id is None:
            await posts.withdraw(sitting.db, post)
        else:
            closed = post.body.closed(verdict or "Overtaken by events", by)
            await posts.rewrite(sitting.db, post, closed, closed_by=entry_id)


async def prompts_closed_by(sitting: Sitting, edits: Iterable[Edit]) -> list[Post]:
    closed = {edit.key for edit in edits if edit.kind is Matter and not _carries_on(edit)}
    standing = await posts.prompts(sitting.db, sitting.campaign.id) if closed else []
    return [post for post in standing if post.matter in closed]


async def follow_rulers(sitting: Sitting, court: Audience, edits: Sequence[Edit]) -> None:
    """Move a domain's decisions between its court and the desk, now that its players differ."""
    asked = {post.matter: post for post in await posts.prompts(sitting.db, sitting.campaign.id)}
    reader, fresh = destination(sitting.world, court), _opened_by(edits)
    for matter in sitting.world.where(Matter, "audience", court):
        post = asked.get(matter.id)
        if post and post.audience != reader:
            await ask_again(sitting, post, "Passed to whoever now rules")
        elif post is None and reader == court and matter not in fresh:
            await post_prompt(sitting, matter, None)


async def refresh_prompts(sitting: Sitting, courts: Container[Audience] | None = None) -> None:
    """Keep true the deadlines, options and defaults that prompts show: all, or these courts'."""
    matters = {m.id: m for m in sitting.world.all(Matter) if courts is None or m.audience in courts}
    for post in await posts.prompts(sitting.db, sitting.campaign.id) if matters else ():
        if (
            post.matter in matters
            and (prompt := prompt_of(sitting, matters[post.matter])) != post.body.prompt
        ):
            await posts.rewrite(sitting.db, post, post.body.with_(prompt=prompt))


def prompt_of(at: Snapshot, matter: Matter) -> Prompt:
    view = at.world.seen_by(matter.audience)
    decision = cast(Decision, matter.question) if matter.stage is Stage.DECISION else None
    last_turn = matter.last_turn
    if (closes := matter.question.closes(view)) is not None:
        weeks = at.campaign.pace.length.weeks
        last_turn = min(last_turn, view.turn + (closes - 1) // weeks - view.week // weeks)
    is_event = matter.stage is Stage.EVENT
    return Prompt(
        stage=matter.stage,
        options=tuple(options_of(view, matter)),
        default=default_of(view, decision).label if decision else "",
        last_turn=last_turn,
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
