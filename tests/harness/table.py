"""The real bot on simcord's server, with a real SQLite file, scripted dice and a clock to set.

Closing it fails the test on an unanswered interaction, a logged error, a broken limit of Discord's
or a scripted die that was never rolled.
"""

import asyncio
import logging
import re
import sqlite3
from contextlib import closing, nullcontext
from datetime import UTC, datetime
from unittest.mock import patch

import discord
import simcord
from apscheduler.events import EVENT_JOB_ERROR, EVENT_JOB_EXECUTED

from demesne_bot.app import create_bot
from demesne_bot.client import WAKE_JOB
from demesne_bot.demo.server import Server, unexpected_errors
from demesne_bot.heavy.queue import HeavyQueue
from demesne_bot.service.orders import commit
from demesne_bot.storage.upkeep.backups import Backups
from demesne_rules.campaign.systems import SYSTEMS
from demesne_rules.engine.audience import REFEREE
from demesne_rules.engine.game import Game
from tests.harness.heavy import InProcess
from tests.harness.limits import check_limits
from tests.harness.pickling import unpickle_into

# A Thursday, just over half a turn before the next turn time of a weekly or a daily pace.
START = datetime(2026, 1, 1, 5, tzinfo=UTC)
SUNDAY = datetime(2026, 1, 4, 18, tzinfo=UTC)
"""The first turn time of the default pace."""


def raw(message):
    """A message, or a command's reply, as the markdown that was sent."""
    message = getattr(message, "response", message)
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
    return "\n".join(filter(None, parts))


def text(*messages):
    """Messages, or commands' replies, as a person reads them."""
    return re.sub(r"\\(.)|\*\*", r"\1", "\n\n".join(map(raw, messages)))


def form_values(shown):
    """What is in each box of a form, by its label."""
    return {box["label"]: box["component"].get("value", "") for box in shown.modal["components"]}


async def advance(dm, desk):
    """Run a turn, even if somebody else has only just run one."""
    reply = await dm.slash(desk, "clock advance")
    if "Run another turn already?" in text(reply):
        await dm.click(reply.response, label="Confirm")
    assert "has been played" in text(reply)


class Table(Server):
    @classmethod
    async def open(cls, database, dice, caplog, pickled=None):
        """On a new server, or on one that `prepared.py` has pickled."""
        self = cls.__new__(cls)
        self.database, self.dice, self.now = database, dice, START
        self._caplog, self._expected_errors, self._bots = caplog, [], []
        self.env = env = simcord.Env(self._new_bot(), settle_timeout=30)
        if pickled:
            # The courier is as sure of its last posts as if it had never stopped.
            kept, self.bot.courier._in_step = unpickle_into(env, pickled)
            vars(self).update(kept)
        # The campaign stands for one that began after this start, so it has no backup yet.
        with patch.object(Backups, "is_due", return_value=False) if pickled else nullcontext():
            await env.start()
        if not pickled:
            self.__init__(env)
        await self._stop_waking()
        return self

    def _new_bot(self):
        self._bots.append(create_bot(self.database, now=lambda: self.now, dice=self._dice_for))
        self._bots[-1].heavy = HeavyQueue(InProcess)
        return self._bots[-1]

    def _dice_for(self, secret):
        return self.dice(secret) if callable(self.dice) else self.dice

    async def _stop_waking(self):
        """The job then runs only in `wake`, and never at a moment that depends on real time."""
        self.bot.scheduler.pause_job(WAKE_JOB)
        self.bot.scheduler.wakeup()
        await self.env.settle(idle=0.001)

    @property
    def bot(self):
        return self._bots[-1]

    async def wake(self, at=None):
        """Set the clock, and have APScheduler itself run its job once."""
        self.now = at or self.now
        scheduler, done = self.bot.scheduler, asyncio.get_running_loop().create_future()
        scheduler.add_listener(done.set_result, EVENT_JOB_EXECUTED | EVENT_JOB_ERROR)
        scheduler.modify_job(WAKE_JOB, next_run_time=datetime.now(UTC))
        await asyncio.wait_for(done, 30)
        scheduler.remove_listener(done.set_result)
        await self._stop_waking()

    async def stop_bot(self):
        await self.env.restart_bot(discord.Client(intents=discord.Intents.none()))

    async def start_bot(self):
        """A new process on the same database. The old one gets no chance to tidy up."""
        await self.env.restart_bot(self._new_bot())
        await self._stop_waking()

    async def arrange(self, change, campaign=1):
        """Run a function on a campaign's game, leaving no order to undo."""
        async with self.bot.store.changing(campaign) as sitting:
            game = Game(sitting.world, REFEREE, sitting.dice)
            change(game)
            await commit(sitting, game.finish(""))
        await self.bot.picker.follow(campaign)

    async def offer_every_command(self):
        """As a client does whose picker is out of date."""
        commands = self.bot.picker.catalogue.on_a_server(frozenset(each.name for each in SYSTEMS))
        for guild_id in self.env.backend.guilds:
            await self.bot.http.bulk_upsert_guild_commands(
                self.bot.application_id, guild_id, commands
            )

    async def found(self, name, player=None):
        """A player with an approved domain that matches the rulings' worked examples."""
        player = player or self.join(f"{name.lower()}-player")
        self.dice.script("land.terrain", 5)
        self.dice.script("founding.families", 3, 3)
        self.dice.script("dominion.confidence", 46)
        self.dice.script("dominion.ability_scores", *[3] * 18)
        self.dice.script("dominion.resources", 2)
        self.dice.script("land.resource", 1, 4)
        await player.slash(self.hall, "domain found", name=name)
        await self.dm.react(self.waiting(self.desk)[-1], "✅")
        return player

    async def advance(self, times=1):
        for _ in range(times):
            await advance(self.dm, self.desk)

    async def undo(self, label="Undo"):
        offer = await self.dm.slash(self.desk, "dm undo")
        await self.dm.click(offer.response, label=label)
        assert "Taken back" in text(offer)

    async def confirmed(self, who, command, **options):
        """Type a command that warns first, and accept the warning. Returns the warning."""
        reply = await who.slash(self.hall, command, **options)
        warning = text(reply)
        await who.click(reply.response, label="Confirm")
        assert not reply.response.components
        return warning

    async def seat(self, domain, player=None):
        """A player for a domain that has none."""
        player = player or self.join(f"{domain.lower()}-player")
        await self.confirmed(self.dm, "dm handover", domain=domain, player=player)
        return player

    def prompt(self, channel, words):
        """The one open prompt that has these words."""
        (found,) = [prompt for prompt in self.waiting(channel) if words in text(prompt)]
        return found

    async def fill(self, who, message, button, values):
        """Open a form and submit it, with the boxes named by their labels changed."""
        shown = await who.click(message, label=button)
        ids = {box["label"]: box["component"]["custom_id"] for box in shown.modal["components"]}
        typed = form_values(shown) | values
        return await who.submit_modal(shown, {ids[label]: value for label, value in typed.items()})

    async def sheet(self, player, **options):
        return text(await player.slash(self.hall, "domain sheet", **options))

    def posts(self, channel):
        return self.messages(channel, lambda stored: not stored.is_ephemeral)

    def read(self, channel):
        return text(*self.posts(channel))

    def turns_played(self):
        return self.read(self.chronicle).count(" is open")

    def current(self, message):
        """The message as it stands now."""
        return next(
            m
            for c in self.guild.channels.values()
            for m in self.messages(c, lambda s: s.id == message.id)
        )

    def can_read(self, who, channel):
        try:
            channel.history(viewer=who)
        except simcord.SetupError:
            return False
        return True

    def seen_by(self, who):
        """Every message on the server that this member can read."""
        channels = [c for c in self.guild.channels.values() if self.can_read(who, c)]
        return text(*(message for c in channels for message in c.history(viewer=who)))

    def pinged(self, message):
        stored = self.env.backend.get_message(message.channel.id, message.id)
        return {*stored.ping_user_ids, *stored.ping_role_ids}

    def sql(self, query):
        with closing(sqlite3.connect(self.database)) as db, db:
            return db.execute(query).fetchall()

    def state(self):
        """The stored game, to compare before and after."""
        return self.sql("SELECT * FROM entities ORDER BY 1, 2, 3"), self.sql("SELECT * FROM ledger")

    def expect_error(self, words):
        self._expected_errors.append(words)

    async def shut_down(self):
        await self.env.shutdown()
        for bot in self._bots:
            await bot.store.database.close()

    async def close(self):
        await self.shut_down()
        for interaction in self.env.backend.interactions.values():
            assert interaction.responded, "an interaction was never acknowledged"
            assert not interaction.loading, "an interaction was left thinking"
        records = [r for when in ("setup", "call") for r in self._caplog.get_records(when)]
        errors = [logging.Formatter().format(r) for r in records if r.levelno >= logging.ERROR]
        errors += map(repr, unexpected_errors(self.env))
        assert not [e for e in errors if not any(words in e for words in self._expected_errors)], (
            errors
        )
        assert all(any(words in e for e in errors) for words in self._expected_errors)
        assert callable(self.dice) or not self.dice.unused(), self.dice.unused()
        check_limits(self.env)
