"""A campaign whose server has removed the bot is kept as it stands, and nothing wakes for it."""

from demesne_bot.service.store import Store
from demesne_bot.service.turns.clock import reschedule
from demesne_bot.storage.tables import campaigns, channels


async def campaigns_on(store: Store, guild_id: int) -> list[campaigns.Campaign]:
    async with store.database.read() as db:
        return await campaigns.in_guild(db, guild_id)


async def note(store: Store, campaign_id: int, *, absent: bool) -> None:
    async with store.changing(campaign_id) as sitting:
        campaign = sitting.campaign
        if campaign.agenda.absent == absent:
            return
        sitting.campaign = campaign.planning(
            absent=absent, absent_since=sitting.now if absent else None
        )
        # Discord forgets what a removed bot was allowed in each channel.
        stale = {} if absent else {"stale": True}
        await channels.change(sitting.db, campaign_id, None, **channels.WORKING, **stale)
        if not absent and campaign.next_turn_at and campaign.next_turn_at <= sitting.now:
            # Nobody could give an order meanwhile.
            await reschedule(sitting, campaign.pace.end_of_turn_begun(sitting.now))
