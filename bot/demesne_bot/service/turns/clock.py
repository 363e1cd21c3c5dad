"""The DM's hand on the clock: the pace, pausing, extending, and running or previewing a turn."""

from datetime import datetime, timedelta
from typing import NamedTuple

from demesne_bot.render.cards import Card, cards, escape, timestamp, written
from demesne_bot.service.matters.asking import refresh_prompts
from demesne_bot.service.orders import judge, record
from demesne_bot.service.posts.posting import post_cards
from demesne_bot.service.store import Campaign, Sitting, Snapshot, Store
from demesne_bot.service.turns.agenda import plan, set_deadline, with_next_turn
from demesne_bot.storage.tables import journal, posts
from demesne_rules.campaign.decide import decide
from demesne_rules.campaign.turn import Advance
from demesne_rules.campaign.views.preview import preview_of
from demesne_rules.engine.audience import EVERYONE, Actor
from demesne_rules.engine.calendar import TurnLength
from demesne_rules.engine.matters import Matter, Stage
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import counted, folded
from demesne_rules.realm.goals.campaign_end import must_go_on

LONGEST_TURN = timedelta(days=365)


class TooSoon(NamedTuple):
    """Nothing was run: somebody else has only just opened this turn."""

    turn: int
    warning: list[Card]


def outlook(campaign: Campaign) -> str:
    """Markdown on when the next turn runs."""
    if campaign.agenda.ended:
        return "The campaign has ended, and its clock has stopped."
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


async def advance(store: Store, campaign_id: int, actor: Actor, token: str) -> str | TooSoon:
    actor.must_be_dm()
    async with store.holding(campaign_id) as held:
        must_go_on(held.world)
        return await _too_soon(store, held, actor) or await _run_turn(store, held, actor, token)


async def advance_anyway(
    store: Store, campaign_id: int, actor: Actor, token: str, turn: int
) -> str:
    """Run the turn that the DM was asked about, and no other."""
    actor.must_be_dm()
    async with store.holding(campaign_id) as held:
        if turn != held.world.turn:
            raise Refusal(f"That is already done: it is turn {held.world.turn} by now.")
        return await _run_turn(store, held, actor, token)


async def _run_turn(store: Store, held: Snapshot, actor: Actor, token: str) -> str:
    """The schedule stays as it is, unless it would leave players less than half a turn."""
    deadline = held.campaign.next_turn_at
    if deadline is not None:
        deadline = max(deadline, held.campaign.pace.end_of_turn_begun(held.now))
    at = with_next_turn(held, deadline)
    ruling = await judge(store, at, actor, await next_turn(store, held))
    async with store.writing(held) as sitting:
        sitting.campaign = at.campaign
        receipt = await record(sitting, ruling, token)
        if deadline != held.campaign.next_turn_at:
            await refresh_prompts(sitting)
        return f"{escape(receipt.summary)} {outlook(sitting.campaign)}"


async def _too_soon(store: Store, at: Snapshot, actor: Actor) -> TooSoon | None:
    async with store.database.glance() as db:
        last = await journal.last_tagged(db, at.campaign.id, Advance.tag)
    if last is None or last.user_id == actor.user:
        return None
    pace, turn = at.campaign.pace, at.world.turn
    if at.now - last.at >= pace.usual_length(pace.next_slot(last.at)) / 2:
        return None
    who = "Another DM" if last.user_id else "The clock"
    blocks = [
        f"{who} ran turn {last.turn} {timestamp(last.at, 'R')}. This would run turn {turn} too, "
        "before the players have had half of their usual time."
    ]
    if waiting := len(at.world.where(Matter, "stage", Stage.DECISION)):
        blocks.append(f"{counted(waiting, 'decision')} still unanswered may take the default.")
    return TooSoon(turn, written("Run another turn already?", blocks, "bad"))


async def preview(store: Store, campaign_id: int, actor: Actor) -> list[Card]:
    now = await store.snapshot(campaign_id)
    turn = await next_turn(store, now)

    def foretold() -> list[Card]:
        return cards(preview_of(now.world, decide(now.world, turn, actor, now.dice)))

    return await store.work(now.campaign, foretold)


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
        must_go_on(sitting.world)
        old = sitting.campaign
        pace = old.pace.changed(length, days, at, zone, early)
        if pace == old.pace and old.next_turn_at is not None:
            return outlook(old)
        extension = _extension(sitting)
        sitting.campaign = old.with_(pace=pace)
        if not old.pace.chosen:
            deadline = max(pace.end_of_turn_begun(sitting.now), _fresh_deadline(sitting))
        elif (pace.days, pace.at, pace.zone) == (old.pace.days, old.pace.at, old.pace.zone):
            deadline = old.next_turn_at or _standing_deadline(sitting) or _fresh_deadline(sitting)
        elif extension:
            deadline = pace.slot_later_that_day(extension) or extension
            sitting.campaign = sitting.campaign.planning(extended_to=deadline)
        else:
            deadline = _fresh_deadline(sitting)
        await reschedule(sitting, deadline)
        if extension:
            kept = "This turn keeps its extension, which `/clock extend by:cancel` takes back."
            return f"{outlook(sitting.campaign)} {kept}"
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
        must_go_on(sitting.world)
        if not sitting.campaign.pace.chosen:
            raise Refusal("No pace has been set yet. Start the clock with /clock pace.")
        if sitting.campaign.next_turn_at is None:
            await reschedule(sitting, _standing_deadline(sitting) or _fresh_deadline(sitting))
        return outlook(sitting.campaign)


async def extend(store: Store, campaign_id: int, actor: Actor, by: str | None) -> str:
    """Put this turn's end off: as typed, or else to the next of the pace's own times."""
    actor.must_be_dm()
    async with store.changing(campaign_id) as sitting:
        pace, deadline = sitting.campaign.pace, sitting.campaign.next_turn_at
        if deadline is None:
            raise Refusal("The clock is paused, so this turn has no deadline to put off.")
        if folded(by or "") == "cancel":
            if _extension(sitting) is None:
                raise Refusal("This turn has no extension to take back.")
            sitting.campaign = sitting.campaign.planning(extended_to=None)
            await reschedule(sitting, _fresh_deadline(sitting))
            return outlook(sitting.campaign)
        deadline = max(deadline, sitting.now)
        later = pace.next_slot(deadline) if by is None else pace.later(deadline, by)
        if later - sitting.now > LONGEST_TURN:
            raise Refusal("A turn can be put off for a year at most. /clock pause has no limit.")
        sitting.campaign = sitting.campaign.planning(extended_to=later)
        await reschedule(sitting, later)
        return outlook(sitting.campaign)


def _standing_deadline(at: Snapshot) -> datetime | None:
    """The one that the players were given, even if the clock is paused, while it is still ahead."""
    deadline = at.campaign.next_turn_at or at.campaign.agenda.paused_deadline
    # One that is further off than any can be put was set by a clock that was wrong.
    return deadline if deadline and at.now < deadline <= at.now + LONGEST_TURN else None


def _extension(at: Snapshot) -> datetime | None:
    if (deadline := _standing_deadline(at)) is None:
        return None
    extended = deadline == at.campaign.agenda.extended_to or not at.campaign.pace.is_slot(deadline)
    return deadline if extended else None


def _fresh_deadline(at: Snapshot) -> datetime:
    """The next turn time that players can hear of in time, and that leaves them half a turn."""
    pace, ran_at = at.campaign.pace, at.campaign.agenda.ran_at
    soonest = pace.next_slot_with_notice(at.now)
    return max(soonest, pace.end_of_turn_begun(ran_at)) if ran_at and ran_at <= at.now else soonest


async def reschedule(sitting: Sitting, next_turn_at: datetime | None) -> None:
    """Move or stop the clock, and let everyone know."""
    set_deadline(sitting, next_turn_at, sitting.world.turn)
    await plan(sitting)
    await post_cards(sitting, EVERYONE, [Card(title="The clock", body=outlook(sitting.campaign))])
    await refresh_prompts(sitting)
