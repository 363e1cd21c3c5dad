"""Whole days of a misbehaving gateway, with the real waits, on a clock that skips them."""

import asyncio
from contextlib import suppress
from types import SimpleNamespace
from unittest.mock import Mock

import discord
import pytest
from discord.gateway import DiscordWebSocket, ReconnectWebSocket

from demesne_bot.gateway import Gateway
from demesne_rules.engine.refusal import Refusal

DAY = 86_400


class SkippingLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        super().__init__()
        self.now = 0.0
        self._selector.select = self._skip

    def time(self):
        return self.now

    def _skip(self, timeout):
        self.now += timeout + 1e-6
        return []


class Discord:
    """Ends each session as soon as it is ready."""

    session_id = gateway = sequence = None

    def __init__(self, monkeypatch):
        self.loop, self.logins, self.sockets = SkippingLoop(), [], 0
        self.down_until, self.fault = 0, ReconnectWebSocket(0, resume=False)
        monkeypatch.setattr(DiscordWebSocket, "from_client", self.open)

    async def get_bot_gateway(self):
        left = {"remaining": 1000 - len(self.logins), "reset_after": (DAY - self.loop.now) * 1000}
        return 1, "ws://127.0.0.1/", left | {"total": 1000}

    async def open(self, *_, **__):
        self.sockets += 1
        if self.loop.now < self.down_until:
            raise ReconnectWebSocket(0)
        self.logins.append(self.loop.now)
        return self

    def wait_for(self, *_):
        return SimpleNamespace(done=lambda: True)

    async def poll_event(self):
        raise self.fault

    async def close(self, _code):
        pass

    async def process(self, seconds, shards=None):
        gateway = Gateway(SimpleNamespace(shard_count=shards, guilds=[], http=self))
        with suppress(TimeoutError):
            await asyncio.wait_for(gateway.run(), seconds)
        await gateway.stop()


@pytest.fixture
def server(monkeypatch, caplog):
    caplog.set_level("ERROR")
    server = Discord(monkeypatch)
    yield server
    server.loop.close()


@pytest.mark.parametrize("shards", [None, 4])
def test_a_day_of_ended_sessions_spends_a_third_of_the_logins(server, shards):
    server.loop.run_until_complete(server.process(DAY, shards))
    assert 280 < len(server.logins) < 310


def test_a_long_outage_spends_no_login_and_ends_within_a_minute(server):
    server.down_until = DAY / 4
    server.loop.run_until_complete(server.process(DAY / 4 + 61))
    assert server.logins
    assert server.sockets < DAY / 4 / 30


def test_a_process_that_is_restarted_every_minute_stays_inside_the_limit(server):
    while server.loop.now < DAY - 60:
        server.loop.run_until_complete(server.process(60))
    assert 500 <= len(server.logins) < 1000


@pytest.mark.parametrize(("code", "end"), [(4004, discord.LoginFailure), (4014, Refusal)])
def test_a_close_that_no_retry_can_mend_ends_it(server, code, end):
    server.fault = discord.ConnectionClosed(Mock(), shard_id=0, code=code)
    with pytest.raises(end):
        server.loop.run_until_complete(server.process(DAY))
    assert len(server.logins) == 1
