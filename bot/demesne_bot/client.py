"""The Discord client: starting, waking and stopping."""

import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence
from datetime import UTC

import discord
from apscheduler.schedulers.asyncio import AsyncIOScheduler
from discord import app_commands
from discord.ext import commands

from demesne_bot.delivery.courier import Courier
from demesne_bot.delivery.permissions import invite_link
from demesne_bot.delivery.reactions import catch_up
from demesne_bot.service import campaigns, clock, outbox
from demesne_bot.service.store import Store

log = logging.getLogger(__name__)

WAKE_JOB = "run_due"


class Demesne(commands.Bot):
    def __init__(
        self,
        store: Store,
        cogs: Sequence[Callable[["Demesne"], commands.Cog]],
        tree: type[app_commands.CommandTree["Demesne"]],
    ) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True, guild_reactions=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            tree_cls=tree,
        )
        self.store = store
        self.courier = Courier(self, store)
        self.scheduler = AsyncIOScheduler(timezone=UTC)
        self._cog_types = cogs

    async def add_commands(self) -> None:
        for cog in self._cog_types:
            await self.add_cog(cog(self))

    async def setup_hook(self) -> None:
        await self.store.database.migrate()
        await self.add_commands()
        await self.tree.sync()
        log.info("Invite the bot with %s", invite_link(self.application_id or 0))

    async def on_ready(self) -> None:
        """Discord replays nothing to a new connection, so this runs after every one."""
        await self._for_each(await campaigns.every_id(self.store), self.recover)
        # Only now: an overdue turn must see the answers that were given during the outage.
        await self.run_due()
        if not self.scheduler.running:
            self.scheduler.add_job(
                self.run_due, "interval", minutes=1, id=WAKE_JOB, misfire_grace_time=None
            )
            self.scheduler.start()
        log.info("Ready on %d servers", len(self.guilds))

    async def recover(self, campaign_id: int) -> None:
        await outbox.release(self.store, campaign_id)
        await catch_up(self, self.store, campaign_id)
        await self.courier.flush(campaign_id)

    async def run_due(self) -> None:
        """The scheduler's only job: run the turns that are due, and send what is unsent."""
        await clock.run_due(self.store)
        await self._for_each(await outbox.campaigns_with_work(self.store), self.courier.flush)

    async def close(self) -> None:
        if self.scheduler.running:
            self.scheduler.shutdown(wait=False)
        await super().close()
        await self.store.database.close()

    @staticmethod
    async def _for_each(ids: Iterable[int], job: Callable[[int], Awaitable[None]]) -> None:
        for campaign_id in ids:
            try:
                await job(campaign_id)
            except Exception:
                log.exception("Work on campaign %s failed", campaign_id)
