"""The real `demesne run` in a child process, on a server that is served from 127.0.0.1.

The `wire` fixture is a `Table` whose requests and events pass through discord.py's own HTTP client
and gateway. Dice cannot be scripted, and there is no `bot` to look into.

    await wire.start_bot()
    wire.api.fail("POST", "/guilds/*/roles", 403, code=60003)
    reply = await wire.dm.slash(wire.hall, "campaign setup")

A member's action returns once the bot has finished with it. A start costs two seconds, so let one
test play several faults.
"""

import asyncio
import os
import signal
import sys
from itertools import count
from pathlib import Path
from subprocess import PIPE

import discord
import psutil
import simcord
from aiohttp import web
from typer.testing import CliRunner

from demesne_bot.cli.main import app as demesne
from demesne_bot.demo.server import Server
from tests.harness.limits import check_limits
from tests.harness.realm import QUIET_DOMINION
from tests.harness.table import START, Table, text
from tests.harness.wire.api import TOKEN, Api
from tests.harness.wire.gateway import DISPATCH, Gateway

_PATIENCE = 120
"""Seconds. Only a test that fails waits so long."""


def _has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class _Env(simcord.Env):
    wire = None

    async def _settle_internal(self, **options):
        await super()._settle_internal(**options)
        if self.wire:
            await self.wire.settle()


class Wire(Table):
    @classmethod
    async def open(cls, database):
        self = cls.__new__(cls)
        self.database, self.now, self.process = database, START, None
        self._log, self._expected_errors = database.with_name("bot.log"), []
        self._numbers, self._answered = count(), set()
        self.patient = True
        """Whether members' actions wait for the bot. Unset it while a request is left hanging."""
        # simcord needs a client of its own, from which to make the messages that tests read.
        env = _Env(discord.Client(intents=discord.Intents.none()))
        await env.start()
        Server.__init__(self, env)
        env.wire = self
        self.gateway = Gateway(env.backend)
        self.api = Api(env.backend, self.gateway)
        app = web.Application(client_max_size=2**25)
        app.router.add_get("/", self.gateway.serve)
        app.router.add_get("/cdn/{path:.*}", self.api.serve_file)
        app.router.add_route("*", "/api/v10/{path:.*}", self.api.serve)
        self._runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        self.gateway.origin = f"http://127.0.0.1:{self.port}"
        self.gateway.url = self.gateway.resume_url = f"ws://127.0.0.1:{self.port}/"
        self._log.touch()
        return self

    @property
    def log(self):
        return self._log.read_text()

    @property
    def is_running(self):
        return self.process is not None and self.process.returncode is None

    async def until(self, condition, *, while_running=True):
        """Wait for something to become true."""
        deadline = asyncio.get_running_loop().time() + _PATIENCE
        while not condition():
            assert self.is_running or not while_running, f"the bot has ended:\n{self.log}"
            assert asyncio.get_running_loop().time() < deadline, f"it never happened:\n{self.log}"
            await asyncio.sleep(0.01)

    async def launch(self):
        """Start the process, and wait for nothing."""
        paths = filter(None, [str(Path(__file__).parents[3]), os.environ.get("PYTHONPATH")])
        settings = {
            "DISCORD_TOKEN": TOKEN,
            "DEMESNE_DATABASE": str(self.database),
            "PYTHONPATH": os.pathsep.join(paths),
        }
        # Discord remembers a nonce for minutes only.
        self.api.nonces.clear()
        with self._log.open("a") as log:
            self.process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "tests.harness.wire.child"),
                *(str(self.port), self.now.isoformat()),
                env=os.environ | settings,
                stdin=PIPE,
                stdout=PIPE,
                stderr=log,
            )
        self._reader = asyncio.create_task(self._read(self.process))

    async def start_bot(self):
        ready = self.log.count("is ready")
        await self.launch()
        await self.until(lambda: self.log.count("is ready") >= ready + self.gateway.shards)
        await self.settle()

    async def stop_bot(self, how=signal.SIGTERM):
        """Returns the exit status, once the processes that it started have ended too."""
        offspring = self.offspring()
        self.process.send_signal(how)
        status = await self.ended()
        await self.until(lambda: all(map(_has_ended, offspring)), while_running=False)
        return status

    def offspring(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    async def ended(self):
        await self.until(lambda: not self.is_running)
        self.gateway.drop(resumable=False)
        return self.process.returncode

    async def cut(self, code=4000, *, resumable=True):
        """Take the gateway down, until the bot has found that it stays down. HTTP goes on."""
        self.gateway.is_down, tried = True, self.gateway.sockets
        self.gateway.drop(code, resumable=resumable)
        await self.until(lambda: self.gateway.sockets > tried)

    async def reconnected(self):
        """Bring the gateway up, and wait for the bot to be back and to have caught up."""
        self.gateway.is_down = False
        ready, resumes = self.log.count("is ready"), self.gateway.resumes
        await self.until(
            lambda: (
                self.log.count("is ready") - ready + self.gateway.resumes - resumes
                >= self.gateway.shards
            )
        )
        await self.settle()

    async def wake(self, at=None):
        """Set the clock, and have APScheduler itself run its job."""
        self.now = at or self.now
        await self._ask("wake")
        await self.settle()

    async def set_clock(self, at):
        self.now = at
        await self._ask("set")

    async def settle(self):
        """Wait until the bot has heard all that was sent to it, and has nothing in hand."""
        sent = None
        while self.patient and self.is_running and sent != self.gateway.sent:
            sent = self.gateway.sent
            for session in self.gateway.live:
                await self._heard_by(session)
            await self._ask("finish")

    async def _heard_by(self, session):
        socket, number = session.socket, next(self._numbers)
        if socket:
            socket.queue.put_nowait(self.gateway.encode({"op": DISPATCH, "t": str(number)}))
            await self.until(lambda: number in self._answered or session.socket is not socket)

    async def _ask(self, verb):
        number = next(self._numbers)
        self.process.stdin.write(f"{number} {verb} {self.now.isoformat()}\n".encode())
        await self.until(lambda: number in self._answered)

    async def _read(self, process):
        async for line in process.stdout:
            self._answered.add(int(line))

    async def set_up(self, server=None):
        """A campaign in which nothing is asked of anyone, so that no event can pause its clock."""
        server = server or self
        await server.dm.slash(server.hall, "campaign setup")
        for setting, value in QUIET_DOMINION.items():
            reply = await server.dm.slash(
                server.desk, "campaign settings", setting=f"dominion.{setting}", value=str(value)
            )
            assert "is now" in text(reply)

    async def found(self, name, player=None):
        player = player or self.join(f"{name.lower()}-player")
        await player.slash(self.hall, "domain found", name=name)
        await self.dm.react(self.waiting(self.desk)[-1], "✅")
        return player

    def health(self):
        return CliRunner().invoke(demesne, "health", env={"DEMESNE_DATABASE": str(self.database)})

    def turn(self, campaign=1):
        """How many scheduled turns the campaign has had."""
        query = f"SELECT * FROM journal WHERE campaign_id = {campaign} AND token LIKE 'turn:%'"
        return len(self.sql(query))

    async def close(self):
        try:
            if self.is_running:
                assert await self.stop_bot() == 0, self.log
        finally:
            if self.is_running:
                self.process.kill()
                await self.process.wait()
            await self._runner.cleanup()
            await self.env.shutdown()
        alarms = ("Traceback", " ERROR ", "CONFINED", "Warning:", TOKEN)
        errors = [line for line in self.log.splitlines() if any(word in line for word in alarms)]
        assert all(any(words in e for words in self._expected_errors) for e in errors), self.log
        assert not self.api.gaps
        check_limits(self.env)
