"""Doing what has fallen due. It is all in the database, so a wake-up can safely be repeated."""

from datetime import datetime
from itertools import takewhile

from demesne_bot.render.cards import Card, cards, timestamp
from demesne_bot.service import mishaps
from demesne_bot.service.orders import judge, record
from demesne_bot.service.posts import places
from demesne_bot.service.posts.posting import alert_dm, post_cards
from demesne_bot.service.store import Gone, Sitting, Snapshot, Store
from demesne_bot.service.turns.agenda import set_deadline, with_next_turn
from demesne_bot.service.turns.clock import next_turn, outlook, reschedule
from demesne_bot.service.turns.reminders import remind
from demesne_bot.storage.tables import campaigns
from demesne_rules.engine.audience import DM, REFEREE
from demesne_rules.engine.matters import Matter, Stage, overdue
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.realm.desk.answers import ApproveAll
from demesne_rules.realm.desk.approvals import holding_up_the_turn


async def due(store: Store) -> list[int]:
    async with store.database.glance() as db:
        return await campaigns.due(db, store.now())


async def run_if_due(store: Store, campaign_id: int) -> None:
    """A step that fails is given up, unless the disk is full: then it stays due."""
    steps = ((_approve, _stop_timers), (_play, _stop_clock), (_remind, _drop_reminder))
    for step, give_up in steps:
        try:
            async with store.holding(campaign_id) as held:
                if not held.campaign.agenda.absent:
                    await step(store, held)
        except Gone:
            return
        except Exception as error:
            apology = mishaps.report(error, f"the clock of campaign {campaign_id}")
            if mishaps.disk_is_full(error):
                return
            async with store.changing(campaign_id) as sitting:
                await give_up(sitting, apology)


def _has_come(moment: datetime | None, held: Snapshot) -> bool:
    return moment is not None and moment <= held.now


def _ripe(at: Snapshot) -> list[str]:
    return [matter for matter, due in at.campaign.agenda.approvals.items() if _has_come(due, at)]


def _spend_timers(sitting: Sitting) -> None:
    spent = sitting.campaign.agenda.approvals | dict.fromkeys(_ripe(sitting))
    sitting.campaign = sitting.campaign.planning(approvals=spent)


async def _approve(store: Store, held: Snapshot) -> None:
    """The events whose hours are up. One that is refused waits for the DM from then on."""
    if not (ripe := _ripe(held)):
        return
    if (await places.channels_of(store, held.campaign.id))[DM].problem:
        async with store.writing(held) as sitting:
            await _stop_timers(sitting, "I was shut out of the desk, and so could read no veto.")
        return
    ruling = await judge(store, held, REFEREE, ApproveAll(matters=ripe))
    async with store.writing(held) as sitting:
        _spend_timers(sitting)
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
    following = pace.end_of_turn_begun(held.now)
    at = with_next_turn(held, following)
    ruling = await judge(store, at, REFEREE, await next_turn(store, held))
    missed = list(takewhile(lambda later: later < following, pace.slots_after(slot)))
    async with store.writing(held) as sitting:
        sitting.campaign = at.campaign
        await record(sitting, ruling, f"turn:{world.turn}")
        if missed and following > pace.end_of_turn_begun(slot):
            text = (
                f"The turn due {timestamp(slot)} has just run. Turn times skipped so that nobody "
                f"loses a turn: {len(missed)}. {outlook(sitting.campaign)}"
            )
            await post_cards(sitting, DM, [Card(title="The turn ran late", body=text)])


def _listing(held: Snapshot, title: str, text: str, matters: list[Matter]) -> Card:
    lines = [Line(matter.title(held.world)) for matter in matters[:15]]
    return cards(Report(title, text, lines, tone="bad"))[0]


async def _stop_timers(sitting: Sitting, why: str) -> None:
    _spend_timers(sitting)
    text = f"{why} The events whose hours were up now wait for you in /inbox."
    await alert_dm(sitting, Card(title="Not published", body=text, tone="bad"))


async def _stop_clock(sitting: Sitting, apology: str) -> None:
    """Without `reschedule`, which presents every matter, and so may fail as the turn did."""
    set_deadline(sitting, None, sitting.world.turn)
    sitting.campaign = sitting.campaign.planning(early_at=None)
    text = f"{apology} The turn changed nothing, and the clock is paused until /clock resume."
    await alert_dm(sitting, Card(title="The turn could not be run", body=text, tone="bad"))


async def _drop_reminder(sitting: Sitting, apology: str) -> None:
    sitting.campaign = sitting.campaign.planning(remind_at=None, reminded_turn=sitting.world.turn)
    await post_cards(sitting, DM, [Card(title="No reminders were sent", body=apology, tone="bad")])
