"""Staying connected to Discord's gateway, far inside its limit of 1,000 logins a day.

discord.py speaks the protocol, but its own loop is not used: that one ends if the first socket
closes before HELLO, reopens a closed socket without a pause, and logs in again every five seconds.
"""

import asyncio
import logging
import random
from contextlib import suppress

import aiohttp
import discord
import yarl
from aiolimiter import AsyncLimiter
from discord.gateway import DiscordWebSocket, ReconnectWebSocket

from demesne_rules.engine.refusal import Refusal

log = logging.getLogger(__name__)

OUTAGES = (
    discord.HTTPException,
    discord.RateLimited,
    discord.GatewayNotFound,
    discord.ConnectionClosed,
    ReconnectWebSocket,
    aiohttp.ClientError,
    OSError,
)

# Times are in seconds.
_FIRST_WAIT = 1.0
_LONGEST_WAIT = 60.0
_BURST = 10
"""Sockets, or logins, that may follow each other closely before they are rationed."""
_A_SOCKET_EVERY = 30.0
_A_LOGIN_EVERY = 300.0
_BETWEEN_LOGINS = 5.0
_TO_GREET = 90.0
_TO_CLOSE = 2.0
_TRIES_TO_RESUME = 3
_TO_ANSWER = 5.0
_FRESH = 2.0
"""How long a sign of life counts. It keeps heartbeats far inside Discord's 120 events a minute."""

_BAD_TOKEN = 4004
_BAD_SHARDS = (4010, 4011)
_BAD_REQUEST = {4012: "API version", 4013: "intents", 4014: "intents"}
_ENDED, _INTERRUPTED = 1000, 4000
"""Discord keeps a session for resuming unless its socket is closed as ended."""


class ShardsWanted(Exception):
    def __init__(self, count: int) -> None:
        self.count = count


async def back_off(failures: int, fault: Exception) -> None:
    """Wait longer after each failure in a row, and not in step with every other bot."""
    wait = min(_FIRST_WAIT * 2 ** min(failures, 20), _LONGEST_WAIT) * random.uniform(0.5, 1)
    if isinstance(fault, discord.RateLimited):
        wait = max(wait, fault.retry_after)
    cause = "the connection closed" if isinstance(fault, ReconnectWebSocket) else repr(fault)
    log.warning("Cannot reach Discord: %.200s. Trying again in %.0f s", cause, wait)
    await asyncio.sleep(wait)


class _Line:
    """A socket on which a session is under way."""

    def __init__(self, ws: DiscordWebSocket) -> None:
        self._ws = ws
        self._loop = asyncio.get_running_loop()
        self._heard_at = self._loop.time()
        self._patience = asyncio.timeout(None)
        self._answer: asyncio.Future[bool] | None = None

    async def listen(self) -> None:
        """Until the socket fails, or leaves a heartbeat of `answers` unanswered."""
        try:
            async with self._patience:
                while True:
                    await self._ws.poll_event()
                    self._heard_at = self._loop.time()
                    self._patience.reschedule(None)
                    self._settle(is_alive=True)
        finally:
            self._settle(is_alive=False)

    async def answers(self) -> bool:
        if (answer := self._answer) is None:
            if self._loop.time() - self._heard_at < _FRESH:
                return True
            answer = self._answer = self._loop.create_future()
            self._patience.reschedule(self._loop.time() + _TO_ANSWER)
            with suppress(*OUTAGES):
                await self._ws.send_heartbeat({"op": self._ws.HEARTBEAT, "d": self._ws.sequence})
        return await asyncio.shield(answer)

    def _settle(self, *, is_alive: bool) -> None:
        if self._answer is not None:
            self._answer.set_result(is_alive)
            self._answer = None


class Gateway:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._shards = client.shard_count or 1
        self._down: set[int] = set()
        self._lines: dict[int, _Line] = {}
        self._tasks: list[asyncio.Task[None]] = []
        burst = _BURST + self._shards
        self._logins = AsyncLimiter(burst, burst * _A_LOGIN_EVERY)
        self._spacing = AsyncLimiter(1, _BETWEEN_LOGINS)

    def shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % self._shards

    def hears(self, guild_id: int) -> bool:
        """If not, nobody there can give an order, and what is cached of it may be out of date."""
        return self.shard_of(guild_id) not in self._down

    async def answers(self, guild_id: int) -> bool:
        """As `hears`, but it asks: a socket that has died in silence looks open for a minute."""
        line = self._lines.get(self.shard_of(guild_id))
        return self.hears(guild_id) and (line is None or await line.answers())

    def is_up(self) -> bool:
        return bool(self._tasks) and not self._down

    async def run(self) -> None:
        """Until `stop`, or until Discord refuses the bot or asks for more shards."""
        self._down.update(range(self._shards))
        self._tasks = [asyncio.create_task(self._keep_up(shard)) for shard in range(self._shards)]
        ended, _ = await asyncio.wait(self._tasks, return_when=asyncio.FIRST_COMPLETED)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(*ended)

    async def stop(self) -> None:
        for shard, task in enumerate(self._tasks):
            self._down.add(shard)
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _keep_up(self, shard: int) -> None:
        sockets = AsyncLimiter(_BURST, _BURST * _A_SOCKET_EVERY)
        ws: DiscordWebSocket | None = None
        failures, may_log_in = 0, False
        while True:
            await sockets.acquire()
            try:
                if ws and ws.session_id and failures <= _TRIES_TO_RESUME:
                    ws = await self._open(shard, ws.gateway, ws)
                    await self._hear(ws, "RESUMED")
                else:
                    # A try that fails before IDENTIFY is no login, and keeps its ration.
                    if not may_log_in:
                        await self._logins.acquire()
                    ws, may_log_in = None, True
                    ws, may_log_in = await self._open(shard, await self._address()), False
                    await self._begin_session(shard, ws)
                failures = 0
                self._down.discard(shard)
                self._lines[shard] = _Line(ws)
                await self._lines[shard].listen()
            except asyncio.CancelledError:
                await _close(ws, _ENDED)
                raise
            except Exception as fault:
                self._down.add(shard)
                await _close(ws, _INTERRUPTED)
                _raise_if_final(fault)
                if not isinstance(fault, OUTAGES):
                    log.exception("The gateway sent something that could not be read")
                if isinstance(fault, discord.ConnectionClosed) and fault.code in _BAD_SHARDS:
                    ws = None
                await back_off(failures, fault)
                failures += 1

    async def _address(self) -> yarl.URL:
        """Where to log in, once that is safe. Discord's count includes earlier processes."""
        shards, url, limit = await self._client.http.get_bot_gateway()
        if shards > self._shards:
            raise ShardsWanted(shards)
        if limit["remaining"] < limit["total"] / 2:
            wait = limit["reset_after"] / 1000 / max(limit["remaining"] / 2, 1)
            log.warning("Only %d logins are left today. Waiting %.0f s", limit["remaining"], wait)
            await asyncio.sleep(wait)
        await self._spacing.acquire()
        return yarl.URL(url)

    async def _open(
        self, shard: int, address: yarl.URL, last: DiscordWebSocket | None = None
    ) -> DiscordWebSocket:
        async with asyncio.timeout(_TO_GREET):
            return await DiscordWebSocket.from_client(
                self._client,
                # Otherwise discord.py adds a pause of its own.
                initial=True,
                gateway=address,
                shard_id=shard,
                resume=last is not None,
                session=last.session_id if last else None,
                sequence=last.sequence if last else None,
            )

    async def _hear(self, ws: DiscordWebSocket, event: str) -> None:
        heard = ws.wait_for(event, lambda _: True)
        async with asyncio.timeout(_TO_GREET):
            while not heard.done():
                await ws.poll_event()

    async def _begin_session(self, shard: int, ws: DiscordWebSocket) -> None:
        known = [guild for guild in self._client.guilds if self.shard_of(guild.id) == shard]
        await self._hear(ws, "READY")
        # READY replaces each server that it names. The sharded client would keep the others too.
        for guild in known:
            if self._client.get_guild(guild.id) is guild:
                self._client._connection._remove_guild(guild)


async def _close(ws: DiscordWebSocket | None, code: int) -> None:
    if ws is not None:
        with suppress(*OUTAGES):
            async with asyncio.timeout(_TO_CLOSE):
                await ws.close(code)


def _raise_if_final(fault: Exception) -> None:
    code = fault.code if isinstance(fault, discord.ConnectionClosed) else None
    cause = fault.__cause__
    if isinstance(fault, ShardsWanted):
        raise fault
    if code == _BAD_TOKEN or (isinstance(cause, discord.HTTPException) and cause.status == 401):
        raise discord.LoginFailure from fault
    if code in _BAD_REQUEST:
        raise Refusal(f"Discord refused the bot's {_BAD_REQUEST[code]} ({code}). Update Demesne.")
