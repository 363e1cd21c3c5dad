"""Turns in real time. What is due lives in the database, so a wake-up can safely be repeated."""

import logging
from datetime import datetime
from itertools import takewhile

from demesne_bot.render.cards import Card, cards, escape, timestamp
from demesne_bot.service.orders import carry_out
from demesne_bot.service.posting import alert_dm, post_cards, refresh_prompts
from demesne_bot.service.store import Sitting, Store
from demesne_bot.storage import campaigns, posts
from demesne_bot.storage.campaigns import Campaign
from demesne_rules.core.audience import DM, EVERYONE, REFEREE, Actor
from demesne_rules.core.calendar import TurnLength
from demesne_rules.core.matters import Stage, overdue
from demesne_rules.core.refusal import Refusal
from demesne_rules.core.reports import Line, Report
from demesne_rules.turn import Advance

log = logging.getLogger(__name__)


def outlook(campaign: Campaign) -> str:
    """Markdown on when the next turn runs."""
    if campaign.next_turn_at is None:
        return "The clock is paused: turns pass only when the DM advances it."
    return f"The next turn runs {timestamp(campaign.next_turn_at)}; {escape(str(campaign.pace))}."


async def advance(store: Store, campaign_id: int, actor: Actor, token: str) -> str:
    """Run a turn now. The schedule stays as it is."""
    async with store.changing(campaign_id) as sitting:
        receipt = await carry_out(sitting, actor, await _turn(sitting), token)
        return f"{escape(receipt.summary)} {outlook(sitting.campaign)}"


async def set_pace(
    store: Store,
    campaign_id: int,
    actor: Actor,
    length: TurnLength | None,
    days: str | None,
    at: str | None,
    zone: str | None,
) -> str:
    """Change the parts that are given, and start the clock."""
    actor.must_be_dm()
    async with store.changing(campaign_id) as sitting:
        pace = sitting.campaign.pace.changed(length, days, at, zone)
        if pace != sitting.campaign.pace or sitting.campaign.next_turn_at is None:
            sitting.campaign = sitting.campaign.with_(pace=pace)
            await reschedule(sitting, pace.next_slot(sitting.now))
        return outlook(sitting.campaign)


async def pause(store: Store, campaign_id: int, actor: Actor) -> str:
    actor.must_be_dm()
    async with store.changing(campaign_id) as sitting:
        if sitting.campaign.next_turn_at is None:
            raise Refusal("The clock is already paused.")
        await reschedule(sitting, None)
        return outlook(sitting.campaign)


async def resume(store: Store, campaign_id: int, actor: Actor) -> str:
    actor.must_be_dm()
    async with store.changing(campaign_id) as sitting:
        if not sitting.campaign.pace.chosen:
            raise Refusal("No pace has been set yet. Start the clock with /clock pace.")
        if sitting.campaign.next_turn_at is None:
            await reschedule(sitting, sitting.campaign.pace.next_slot(sitting.now))
        return outlook(sitting.campaign)


async def reschedule(sitting: Sitting, next_turn_at: datetime | None) -> None:
    """Move or stop the clock, and let everyone know."""
    sitting.campaign = sitting.campaign.with_(next_turn_at=next_turn_at)
    await post_cards(sitting, EVERYONE, [Card(title="The clock", body=outlook(sitting.campaign))])
    await refresh_prompts(sitting)


async def due(store: Store) -> list[int]:
    async with store.database.read() as db:
        return await campaigns.due(db, store.now())


async def run_if_due(store: Store, campaign_id: int) -> None:
    try:
        async with store.changing(campaign_id) as sitting:
            await _run_scheduled(sitting)
    except Exception:
        log.exception("The scheduled turn of campaign %s failed", campaign_id)
        await _stop_after_failure(store, campaign_id)


async def _turn(sitting: Sitting) -> Advance:
    unseen = [
        post.matter
        for post in await posts.prompts(sitting.db, sitting.campaign.id)
        if post.message_id is None and post.body.prompt and post.body.prompt.stage is Stage.DECISION
    ]
    return Advance(length=sitting.campaign.pace.length, unseen=unseen)


async def _run_scheduled(sitting: Sitting) -> None:
    slot, pace = sitting.campaign.next_turn_at, sitting.campaign.pace
    if slot is None or slot > sitting.now:
        return
    if waiting := overdue(sitting.world, Stage.EVENT):
        lines = [Line(matter.present(sitting.world).title) for matter in waiting[:15]]
        text = "These events have waited two whole turns. Answer them, then type /clock resume."
        await alert_dm(sitting, cards(Report("The clock has paused", text, lines, tone="bad"))[0])
        await reschedule(sitting, None)
        return
    missed = list(takewhile(lambda later: later <= sitting.now, pace.slots_after(slot)))
    previous, following = [slot, *missed][-1], pace.next_slot(sitting.now)
    # A turn that starts late must not end almost at once: it gets at least half its usual time.
    if following - sitting.now < (following - previous) / 2:
        missed.append(following)
        following = pace.next_slot(following)
    sitting.campaign = sitting.campaign.with_(next_turn_at=following)
    await carry_out(sitting, REFEREE, await _turn(sitting), f"turn:{sitting.world.turn}")
    if missed:
        text = (
            f"The turn due {timestamp(slot)} has just run. Turn times skipped so that nobody "
            f"loses a turn: {len(missed)}. {outlook(sitting.campaign)}"
        )
        await post_cards(sitting, DM, [Card(title="The bot was out of touch", body=text)])


async def _stop_after_failure(store: Store, campaign_id: int) -> None:
    text = (
        "It changed nothing, and the clock is paused. Ask the bot's host to look for "
        f"“campaign {campaign_id}” in its log, then type /clock resume."
    )
    try:
        async with store.changing(campaign_id) as sitting:
            sitting.campaign = sitting.campaign.with_(next_turn_at=None)
            await alert_dm(sitting, Card(title="The turn could not be run", body=text, tone="bad"))
    except Exception:
        log.exception("Campaign %s could not be paused, and will be tried again", campaign_id)
