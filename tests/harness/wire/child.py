"""`demesne run`, pointed at one port of 127.0.0.1 and refused every other address.

Its dice are seeded and its waits are short. Each line of standard input is `NUMBER VERB TIME`: it
sets the clock, and the number is printed once the verb is done.
"""

import asyncio
import os
import sys
from datetime import UTC, datetime, timedelta
from functools import partial
from threading import Thread

import discord
import yarl
from discord.gateway import DiscordWebSocket

from demesne_bot import client, gateway
from demesne_bot.app import create_bot
from demesne_bot.cli import health, running
from demesne_bot.cli.main import app
from demesne_bot.cogs import progress
from demesne_bot.heavy import worker
from tests.harness.dice import ScriptedDice
from tests.harness.wire.confining import confine, prepare_worker


def shorten_waits():
    gateway._FIRST_WAIT = gateway._A_SOCKET_EVERY = gateway._BETWEEN_LOGINS = 0.02
    gateway._LONGEST_WAIT = gateway._A_LOGIN_EVERY = 0.2
    client._RETRY, client._TO_FINISH = timedelta(seconds=1), 1
    gateway._FRESH, gateway._TO_ANSWER = 0, 2
    progress.EVERY_SECONDS = 0.2
    health._PULSE_SECONDS = 0.05


class Remote:
    def __init__(self, now):
        self.now, self.bot, self.loop = now, None, None

    def create_bot(self, **options):

        self.bot = create_bot(**options, now=lambda: self.now, dice=lambda _: ScriptedDice())
        self.bot._connection.guild_ready_timeout = 0.1
        self.bot.add_listener(self.on_socket_event_type)
        self.loop = asyncio.get_running_loop()
        return self.bot

    async def on_socket_event_type(self, event):
        if event.isdigit():
            print(event, flush=True)

    def listen(self):
        # Not `sys.stdin`, whose lock a daemon thread must not hold when Python exits.
        for line in open(0, "rb", buffering=0, closefd=False):  # noqa: SIM115
            asyncio.run_coroutine_threadsafe(self.obey(*line.decode().split()), self.loop)
        # The test has gone.
        os._exit(1)

    async def obey(self, number, verb, now):
        self.now = datetime.fromisoformat(now)
        if verb == "wake":
            self.bot.scheduler.modify_job(client.WAKE_JOB, next_run_time=datetime.now(UTC))
            while self.bot.scheduler.get_job(client.WAKE_JOB).next_run_time <= datetime.now(UTC):  # noqa: ASYNC110
                await asyncio.sleep(0.005)
        while verb == "finish" and (work := client.work_in_hand()):
            await asyncio.wait(work)
        print(number, flush=True)


if __name__ == "__main__":
    port = int(sys.argv[1])
    confine(("127.0.0.1", port))
    worker._prepare = partial(prepare_worker, ("127.0.0.1", port))
    # Or each start would cost a worker's, which few tests need.
    worker.Worker.stand_by = lambda _: None
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/")
    shorten_waits()
    remote = Remote(datetime.fromisoformat(sys.argv[2]))
    running.create_bot = remote.create_bot
    Thread(target=remote.listen, daemon=True).start()
    app(["run"])
