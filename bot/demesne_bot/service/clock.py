"""The DM's hand on the clock: the pace, pausing, extending, and running or previewing a turn."""

from datetime import datetime, timedelta

from demesne_bot.render.cards import Card, cards, escape, timestamp
from demesne_bot.service.agenda import plan, set_deadline
from demesne_bot.service.asking import refresh_prompts
from demesne_bot.service.orders import judge, record
from demesne_bot.service.posting import post_cards
from demesne_bot.service.store import Campaign, Sitting, Snapshot, Store
from demesne_bot.storage import posts
from demesne_rules.core.audience import EVERYONE, Actor
from demesne_rules.core.calendar import TurnLength
from demesne_rules.core.matters import Stage
from demesne_rules.core.refusal import Refusal
from demesne_rules.preview import preview_of
from demesne_rules.turn import Advance

LONGEST_TURN = timedelta(days=365)


def outlook(campaign: Campaign) -> str:
    """Markdown on when the next turn runs."""
    if campaign.next_turn_at is None:
        return "The clock is paused: turns pass only when the DM advances it."
    if campaign.agenda.held:
        return "The next turn is due, and waits for a ruling by the DM."
    return f"The next turn runs {timestamp(campaign.next_turn_at)}; {escape(str(campaign.pace))}."


async def next_turn(store: Store, at: Snapshot) -> Advance:
    async with store.database.glance() as db:
        unsent = await posts.unsent(db, at.campaign.id)
    unseen = [
        post.matter
        for post in unsent
        if post.message_id is None and post.body.prompt and post.body.prompt.stage is Stage.DECISION
    ]
    return Advance(length=at.campaign.pace.length, unseen=unseen)


async def advance(store: Store, campaign_id: int, actor: Actor, token: str) -> str:
    """Run a turn now. The schedule stays as it is, unless it was waiting for this very turn."""
    async with store.holding(campaign_id) as held:
        ruling = await judge(held, actor, await next_turn(store, held))
        async with store.writing(held) as sitting:
            deadline = held.campaign.next_turn_at
            if deadline is not None and deadline <= held.now:
                deadline = held.campaign.pace.end_of_turn_begun(held.now)
            set_deadline(sitting, deadline, ruling.outcome.world.turn)
            receipt = await record(sitting, ruling, token)
            return f"{escape(receipt.summary)} {outlook(sitting.campaign)}"


async def preview(store: Store, campaign_id: int, actor: Actor) -> list[Card]:
    now = await store.snapshot(campaign_id)
    ruling = await judge(now, actor, await next_turn(store, now))
    return cards(preview_of(now.world, ruling.outcome))


async def set_pace(
    store: Store,
    campaign_id: int,
    actor: Actor,
    length: TurnLength | None,
    days: str | None,
    at: str | None,
    zone: str | None,
    early: bool | None,
) -> str:
    """Change the parts that are given, and start the clock."""
    actor.must_be_dm()
    async with store.changing(campaign_id) as sitting:
        old, deadline = sitting.campaign.pace, sitting.campaign.next_turn_at
        pace = old.changed(length, days, at, zone, early)
        if pace != old or deadline is None:
            sitting.campaign = sitting.campaign.with_(pace=pace)
            moved = (pace.days, pace.at, pace.zone) != (old.days, old.at, old.zone)
            if moved:
                sitting.campaign, deadline = sitting.campaign.planning(paused_deadline=None), None
            await reschedule(sitting, deadline or _fresh_deadline(sitting))
        return outlook(sitting.campaign)


async def pause(store: Store, campaign_id: int, actor: Actor) -> str:
    actor.must_be_dm()
    async with store.changing(campaign_id) as sitting:
        if sitting.campaign.next_turn_at is None:
            raise Refusal("The clock is already paused.")
        deadline = sitting.campaign.next_turn_at
        await reschedule(sitting, None)
        sitting.campaign = sitting.campaign.planning(paused_deadline=deadline)
        return outlook(sitting.campaign)


async def resume(store: Store, campaign_id: int, actor: Actor) -> str:
    actor.must_be_dm()
    async with store.changing(campaign_id) as sitting:
        if not sitting.campaign.pace.chosen:
            raise Refusal("No pace has been set yet. Start the clock with /clock pace.")
        if sitting.campaign.next_turn_at is None:
            await reschedule(sitting, _fresh_deadline(sitting))
        return outlook(sitting.campaign)


async def extend(store: Store, campaign_id: int, actor: Actor, by: str | None) -> str:
    """Put this turn's end off: as typed, or else to the next of the pace's own times."""
    actor.must_be_dm()
    async with store.changing(campaign_id) as sitting:
        pace, deadline = sitting.campaign.pace, sitting.campaign.next_turn_at
        if deadline is None:
            raise Refusal("The clock is paused, so this turn has no deadline to put off.")
        deadline = max(deadline, sitting.now)
        later = pace.next_slot(deadline) if by is None else pace.later(deadline, by)
        if later - sitting.now > LONGEST_TURN:
            raise Refusal("A turn can be put off for a year at most. /clock pause has no limit.")
        await reschedule(sitting, later)
        return outlook(sitting.campaign)


def _fresh_deadline(at: Snapshot) -> datetime:
    """The next turn time that cuts short neither a turn just begun nor an extension."""
    pace, agenda = at.campaign.pace, at.campaign.agenda
    times = [pace.next_slot(at.now)]
    # One that is further off than any can be put was set by a clock that was wrong.
    if agenda.paused_deadline and agenda.paused_deadline - at.now <= LONGEST_TURN:
        times.append(agenda.paused_deadline)
    if agenda.ran_at and agenda.ran_at <= at.now:
        times.append(pace.end_of_turn_begun(agenda.ran_at))
    return max(times)


async def reschedule(sitting: Sitting, next_turn_at: datetime | None) -> None:
    """Move or stop the clock, and let everyone know."""
    set_deadline(sitting, next_turn_at, sitting.world.turn)
    await plan(sitting)
    await post_cards(sitting, EVERYONE, [Card(title="The clock", body=outlook(sitting.campaign))])
    await refresh_prompts(sitting)
