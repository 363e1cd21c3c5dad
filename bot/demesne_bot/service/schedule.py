"""Doing what has fallen due. It is all in the database, so a wake-up can safely be repeated."""

import logging
from datetime import datetime
from itertools import takewhile

from demesne_bot.render.cards import Card, cards, timestamp
from demesne_bot.service.agenda import set_deadline
from demesne_bot.service.clock import next_turn, outlook, reschedule
from demesne_bot.service.orders import judge, record
from demesne_bot.service.posting import alert_dm, post_cards
from demesne_bot.service.reminders import remind
from demesne_bot.service.store import Gone, Snapshot, Store
from demesne_bot.storage import campaigns
from demesne_bot.storage.campaigns import Agenda
from demesne_rules.core.answers import ApproveAll
from demesne_rules.core.approvals import holding_up_the_turn
from demesne_rules.core.audience import DM, REFEREE
from demesne_rules.core.matters import Matter, Stage, overdue
from demesne_rules.core.reports import Line, Report

log = logging.getLogger(__name__)


async def due(store: Store) -> list[int]:
    async with store.database.read() as db:
        return await campaigns.due(db, store.now())


async def run_if_due(store: Store, campaign_id: int) -> None:
    try:
        for step in (_approve, _play, _remind):
            async with store.holding(campaign_id) as held:
                await step(store, held)
    except Gone:
        return
    except Exception:
        log.exception("The scheduled turn of campaign %s failed", campaign_id)
        await _stop_after_failure(store, campaign_id)


def _has_come(moment: datetime | None, held: Snapshot) -> bool:
    return moment is not None and moment <= held.now


async def _approve(store: Store, held: Snapshot) -> None:
    """The events whose hours are up. One that is refused waits for the DM from then on."""
    approvals = held.campaign.agenda.approvals
    ripe = [matter for matter, moment in approvals.items() if _has_come(moment, held)]
    if not ripe:
        return
    ruling = await judge(held, REFEREE, ApproveAll(matters=ripe))
    async with store.writing(held) as sitting:
        sitting.campaign = held.campaign.planning(approvals=approvals | dict.fromkeys(ripe))
        receipt = await record(sitting, ruling, f"approval:{held.campaign.revision}")
        if any(sitting.world.find(Matter, matter) for matter in ripe):
            await alert_dm(sitting, cards(Report("Not published", receipt.summary, tone="bad"))[0])


async def _remind(store: Store, held: Snapshot) -> None:
    if _has_come(held.campaign.agenda.remind_at, held):
        async with store.writing(held) as sitting:
            sitting.campaign = held.campaign.planning(remind_at=None, reminded_turn=held.world.turn)
            await remind(sitting)


async def _play(store: Store, held: Snapshot) -> None:
    campaign, world = held.campaign, held.world
    slot, pace = campaign.next_turn_at, campaign.pace
    is_due = _has_come(slot, held) or _has_come(campaign.agenda.early_at, held)
    if slot is None or campaign.agenda.held or not is_due:
        return
    if waiting := holding_up_the_turn(world):
        async with store.writing(held) as sitting:
            sitting.campaign = campaign.planning(held=True)
            text = "It will run as soon as you have answered these."
            await alert_dm(sitting, _listing(held, "The turn is waiting for you", text, waiting))
        return
    if waiting := [
        m for m in overdue(world, Stage.EVENT) if not campaign.agenda.approvals.get(m.id)
    ]:
        async with store.writing(held) as sitting:
            text = "These events have waited two whole turns. Answer them, then type /clock resume."
            await alert_dm(sitting, _listing(held, "The clock has paused", text, waiting))
            await reschedule(sitting, None)
        return
    ruling = await judge(held, REFEREE, await next_turn(store, held))
    following = pace.end_of_turn_begun(held.now)
    missed = list(takewhile(lambda later: later < following, pace.slots_after(slot)))
    async with store.writing(held) as sitting:
        set_deadline(sitting, following, world.turn + 1)
        await record(sitting, ruling, f"turn:{world.turn}")
        if missed and following > pace.end_of_turn_begun(slot):
            text = (
                f"The turn due {timestamp(slot)} has just run. Turn times skipped so that nobody "
                f"loses a turn: {len(missed)}. {outlook(sitting.campaign)}"
            )
            await post_cards(sitting, DM, [Card(title="The turn ran late", body=text)])


def _listing(held: Snapshot, title: str, text: str, matters: list[Matter]) -> Card:
    lines = [Line(matter.present(held.world).title) for matter in matters[:15]]
    return cards(Report(title, text, lines, tone="bad"))[0]


async def _stop_after_failure(store: Store, campaign_id: int) -> None:
    text = (
        "It changed nothing, and the clock is paused. Ask the bot's host to look for "
        f"“campaign {campaign_id}” in its log, then type /clock resume."
    )
    try:
        async with store.changing(campaign_id) as sitting:
            stopped = Agenda(approvals=dict.fromkeys(sitting.campaign.agenda.approvals))
            sitting.campaign = sitting.campaign.with_(next_turn_at=None, agenda=stopped)
            await alert_dm(sitting, Card(title="The turn could not be run", body=text, tone="bad"))
    except Exception:
        log.exception("Campaign %s could not be paused, and will be tried again", campaign_id)
