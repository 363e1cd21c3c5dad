"""The Discord client: starting, waking and stopping."""

import asyncio
import gc
import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

import discord
from apscheduler.schedulers.asyncio import AsyncIOScheduler
from cachetools import LRUCache, TLRUCache, TTLCache
from discord import app_commands
from discord.ext import commands

from demesne_bot.delivery.courier import Courier
from demesne_bot.delivery.permissions import IN_HOME, NEEDED, invite_link
from demesne_bot.delivery.picker import Catalogue, Picker
from demesne_bot.delivery.reactions import catch_up
from demesne_bot.gateway import Gateway
from demesne_bot.heavy.queue import HeavyQueue
from demesne_bot.heavy.sharing import share_the_interpreter
from demesne_bot.heavy.worker import IDLE_SECONDS
from demesne_bot.pacing import Pacer
from demesne_bot.render.messages import Form
from demesne_bot.service.lifecycle import campaigns, deleting, importing
from demesne_bot.service.posts import outbox, places
from demesne_bot.service.store import Gone, Store
from demesne_bot.service.turns import schedule

log = logging.getLogger(__name__)

BACKUP_JOB = "back_up"
WAKE_JOB = "run_due"
_AT_ONCE = 12
"""Campaigns served together: enough to fill the rate limit while each waits for Discord."""
_SOON = timedelta(seconds=1)
_RETRY = timedelta(minutes=1)
_LONGEST_RATE_LIMIT = 30.0
"""Seconds, and the least that discord.py allows. A longer wait is left to the outbox."""
_TO_FINISH = 5.0
"""Seconds that work in hand is given when the bot stops. Docker kills after ten."""
_TO_APOLOGISE = 1.0
"""Seconds more, in which those whose heavy work was stopped are told so."""
_JOB = "Demesne's job"
_WORK = (_JOB, "discord.py: ", "CommandTree-invoker")
"""How the names of tasks begin: the scheduler's jobs, event listeners and commands."""


class Shown(NamedTuple):
    """A warning that waits for Confirm."""

    token: str
    message: discord.PartialMessage
    seconds: float
    """For which it can be edited."""


class Demesne(commands.Bot):
    def __init__(
        self,
        store: Store,
        cogs: Sequence[Callable[["Demesne"], commands.Cog]],
        tree: type[app_commands.CommandTree["Demesne"]],
        catalogue: Callable[[app_commands.CommandTree["Demesne"]], Catalogue],
        back_up: Callable[[], Awaitable[None]],
        shards: int | None = None,
        departed_days: int | None = None,
    ) -> None:
        self.pacer = Pacer()
        super().__init__(
            shard_count=shards,
            max_ratelimit_timeout=_LONGEST_RATE_LIMIT,
            http_trace=self.pacer.trace(),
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
        self.heavy = HeavyQueue()
        self.gateway = Gateway(self)
        self.courier = Courier(self, store, lambda: self.heavy, self.gateway.hears)
        self.picker = Picker(self, store)
        self._catalogue = catalogue
        self.scheduler = AsyncIOScheduler(timezone=UTC)
        self._cog_types = cogs
        self.actions: LRUCache[tuple[int, datetime], int] = LRUCache(10_000)
        """Each user's commands, clicks and forms, by the end of the minutes in which they came."""
        self.warnings: TLRUCache[tuple[int, int], Shown] = TLRUCache(
            10_000, lambda _, shown, now: now + shown.seconds
        )
        """By campaign and user, the reply that asks to confirm, while Discord lets it be edited."""
        self.forms: TTLCache[tuple[int, str], Form] = TTLCache(2000, 24 * 3600)
        """By user, each form as it was opened, and each refused one as it was filled in."""
        self._in_hand: set[int] = set()
        """Campaigns that a round of `run_due` has yet to finish with."""
        self._stopping = False
        self._back_up = back_up
        self.departed_days = departed_days
        self._setting_up: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._unread: set[int] = set()
        """Campaigns in which a reaction may have been missed."""

    def setting_up(self, guild_id: int) -> asyncio.Lock:
        """Held while a server's campaigns or their roles are made or repaired."""
        return self._setting_up.setdefault(guild_id, asyncio.Lock())

    async def add_commands(self) -> None:
        if not self.cogs:
            for cog in self._cog_types:
                await self.add_cog(cog(self))
            self.picker.catalogue = self._catalogue(self.tree)

    async def setup_hook(self) -> None:
        await self.store.database.migrate()
        await importing.clear_unfinished(self.store)
        await self._back_up()
        await self.add_commands()
        await self.picker.sync_global()
        application = self.application_id or 0
        log.info("Invite the bot with %s", invite_link(application, NEEDED))
        log.info("Or, for campaigns in threads only, with %s", invite_link(application, IN_HOME))

    async def connect(self, *, reconnect: bool = True) -> None:
        share_the_interpreter()
        self.heavy.stand_by()
        self.scheduler.add_job(
            self.heavy.stand_by, "interval", seconds=IDLE_SECONDS, misfire_grace_time=None
        )
        await self.gateway.run()

    async def on_ready(self) -> None:
        await self.on_shard_ready(0)

    async def on_resumed(self) -> None:
        await self.run_due()

    async def on_shard_ready(self, shard_id: int) -> None:
        """Discord replays nothing to a new connection, so this runs after every one."""
        if self._stopping:
            return
        if not self.scheduler.running:
            # `_set_alarm` brings the job forward to whatever is next due.
            self.scheduler.add_job(
                partial(_as_job, self.run_due),
                "interval",
                hours=1,
                id=WAKE_JOB,
                misfire_grace_time=None,
                max_instances=1000,
            )
            self.scheduler.add_job(
                partial(_as_job, self._back_up),
                "interval",
                minutes=10,
                id=BACKUP_JOB,
                misfire_grace_time=None,
            )
            self.scheduler.add_job(
                partial(_as_job, self.tidy), "interval", hours=1, misfire_grace_time=None
            )
            self.scheduler.add_job(gc.collect, "interval", minutes=10, misfire_grace_time=None)
            self.scheduler.start()
        homes = await campaigns.guilds(self.store)
        own = [each for each, guild in homes.items() if self.gateway.shard_of(guild) == shard_id]
        self._unread.update(own)
        await self._for_each(own, partial(places.release, self.store))
        servers = {each.id for each in self.guilds if self.gateway.shard_of(each.id) == shard_id}
        await self._for_each(servers.intersection(homes.values()), self.picker.sync)
        await self.run_due()
        await self._for_each(servers.difference(homes.values()), self.picker.sync)
        log.info("Shard %d is ready, with %d campaigns", shard_id, len(own))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.sync_commands(guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        """After an outage of one server. Those that come with a connection wait for the shard."""
        if self.is_ready():
            await self.sync_commands(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.picker.forget(guild.id)

    async def sync_commands(self, guild_id: int, *, afresh: bool = False) -> str | None:
        """Returns the cause, if it fails. It is then tried again."""
        cause = await self.picker.sync(guild_id, afresh=afresh)
        if guild_id in self.picker.owed:
            await self._set_alarm()
        return cause

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        """An archived thread refuses commands and reactions, so a campaign's are kept open."""
        archived = event.data["thread_metadata"]["archived"]
        if archived and (campaign_id := await places.recheck(self.store, event.thread_id)):
            await self.deliver(campaign_id)

    async def run_due(self) -> None:
        """Do what is due, and send what is unsent.

        Rounds may overlap, so that a campaign that Discord keeps waiting holds up no other.
        """
        unsent = set(await outbox.campaigns_with_work(self.store))
        due = set(await schedule.due(self.store)) | self._unread
        taken = (due | unsent) - self._in_hand
        self._in_hand |= taken

        async def serve(campaign_id: int) -> None:
            try:
                await (self._attend if campaign_id in due else self.courier.flush)(campaign_id)
            finally:
                self._in_hand.discard(campaign_id)

        try:
            await self._set_alarm()
        finally:
            await self._for_each(taken, serve)
        await self._for_each({*self.picker.owed, *self.picker.overstocked}, self.picker.sync)
        await self._set_alarm()

    async def tidy(self) -> None:
        def is_away(guild_id: int) -> bool:
            return self.is_ready() and self.gateway.hears(guild_id) and not self.get_guild(guild_id)

        self.store.previews.forget()
        await deleting.delete_departed(self.store, self.departed_days, is_away)
        await deleting.remove_traces(self.store)

    async def get_in_touch(self, campaign_id: int) -> bool:
        """Send what is unsent and read what is unread. False if Discord is out of reach."""
        self._unread.add(campaign_id)
        if not await self._hears(campaign_id):
            return False
        await self.courier.flush(campaign_id)
        if await self._hears(campaign_id) and await catch_up(self, self.store, campaign_id):
            self._unread.discard(campaign_id)
        await self.courier.flush(campaign_id)
        if campaign_id in self._unread or await places.cut_off(self.store, campaign_id):
            return False
        return await self._hears(campaign_id)

    async def _hears(self, campaign_id: int) -> bool:
        try:
            campaign = await campaigns.get(self.store, campaign_id)
        except Gone:
            return True
        return await self.gateway.answers(campaign.guild_id)

    async def deliver(self, campaign_id: int) -> None:
        """Call after anything that changes a campaign."""
        await self.courier.flush(campaign_id)
        await self.picker.follow(campaign_id)
        await self._set_alarm()

    async def _attend(self, campaign_id: int) -> None:
        """A turn waits while Discord is out of reach, so that nobody loses one to an outage."""
        if await self.get_in_touch(campaign_id):
            await schedule.run_if_due(self.store, campaign_id)
            await self.courier.flush(campaign_id)

    async def _set_alarm(self) -> None:
        due = await outbox.next_due(self.store)
        waits = [_RETRY] if self._unread or self.picker.owed else []
        if due is not None:
            left = due - self.store.now()
            waits.append(max(left, _SOON) if left > timedelta() else _RETRY)
        job = self.scheduler.get_job(WAKE_JOB) if self.scheduler.running else None
        if waits and job and job.next_run_time:
            job.modify(next_run_time=min(job.next_run_time, datetime.now(UTC) + min(waits)))

    async def wind_down(self) -> None:
        """Take no more work, and finish what is in hand. What is cut short is done after a restart.

        Cancelling at once would often land inside a query, which leaves its connection in doubt.
        """
        self._stopping = True
        if self.scheduler.running:
            self.scheduler.pause()
        await self.gateway.stop()
        if work := work_in_hand():
            await asyncio.wait(work, timeout=_TO_FINISH)
            await self.heavy.close()
            _, stuck = await asyncio.wait(work, timeout=_TO_APOLOGISE)
            for task in stuck:
                task.cancel()
            await asyncio.gather(*stuck, return_exceptions=True)

    async def close(self) -> None:
        await self.gateway.stop()
        if self.scheduler.running:
            self.scheduler.shutdown(wait=False)
        await super().close()
        await self.heavy.close()
        await self.store.database.close()

    async def _for_each(self, ids: Iterable[int], job: Callable[[int], Awaitable[object]]) -> None:
        """A few at once, in an order that changes daily, so that no campaign is always last."""
        today = self.store.now().toordinal()
        queue = iter(sorted(ids, key=lambda campaign_id: hash((today, campaign_id))))

        async def work() -> None:
            for campaign_id in queue:
                if self._stopping:
                    return
                try:
                    await job(campaign_id)
                except Gone:
                    self._unread.discard(campaign_id)
                except Exception:
                    log.exception("Work on campaign or server %s failed", campaign_id)

        async with asyncio.TaskGroup() as workers:
            for _ in range(_AT_ONCE):
                workers.create_task(work())


class ShardedDemesne(Demesne, commands.AutoShardedBot):
    """For a bot on so many servers that Discord asks for several connections."""

    async def connect(self, *, reconnect: bool = True) -> None:
        # discord.py's own loop would set this, and `is_ready` depends on it.
        self._connection.shard_ids = range(self.shard_count)
        await super().connect(reconnect=reconnect)

    async def on_ready(self) -> None:
        """Each shard has had its own `on_shard_ready`."""


def work_in_hand() -> set[asyncio.Task[object]]:
    return {task for task in asyncio.all_tasks() if task.get_name().startswith(_WORK)}


async def _as_job(work: Callable[[], Awaitable[None]]) -> None:
    if task := asyncio.current_task():
        task.set_name(_JOB)
    # APScheduler would log a job that `wind_down` cuts short as one that had failed.
    with suppress(asyncio.CancelledError):
        await work()
