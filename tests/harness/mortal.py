"""A table whose process may be killed at any moment.

simcord's server lives in the bot's process, so it is saved whenever it has taken a request or a
person has acted, before the bot hears of either. The next process goes on from that file.
"""

import os
import random
from datetime import timedelta

import simcord
from simcord.builders import ChannelHandle
from simcord.http import router

from demesne_bot.demo.server import Server, labels
from demesne_rules.engine.dice import SecretDice
from tests.harness.crowd import NAMES, crowded
from tests.harness.pickling import pickled, unpickle_into
from tests.harness.table import START, Table, text

SCENARIO = crowded(4)
RULED = NAMES[:2]
_KEPT = ("guild", "hall", "dm", "rulers", "now", "step", "commands")


class Mortal(Table):
    def __init__(self, folder, seed):
        self.database, self._saved = folder / "game.db", folder / "server.pickle"
        self.seed, self.dice, self._bots = seed, SecretDice(str(seed)), []
        self.threads = seed % 3 == 2

    async def start(self, tick):
        """`tick` is called on each side of every request to Discord."""
        self.now, self.step, self.commands = START, 0, {}
        self.env = env = simcord.Env(self._new_bot(), settle_timeout=60)
        if self._saved.exists():
            vars(self).update(unpickle_into(env, self._saved.read_bytes()))
        dispatch = router.dispatch

        def saving(backend, method, path, **request):
            tick("request")
            reply = dispatch(backend, method, path, **request)
            # The global commands are synced at each start, before there is a server to save.
            if method != "GET" and path != f"/applications/{backend.application_id}/commands":
                self.save()
                tick("reply")
            return reply

        router.dispatch = saving
        # No process is back within the time that a reply is waited for.
        self.now += timedelta(minutes=1)
        env.backend.subscribers.append(self._hear)
        await env.start()
        if not env.backend.guilds:
            Server.__init__(self, env)
            self.rulers = {name: self.join(f"{name}-player") for name in RULED}
        await self._stop_waking()

    def _hear(self, event, payload):
        if event == "INTERACTION_CREATE":
            data = payload["data"]
            names = [data.get("name"), *(option["name"] for option in data.get("options", ()))]
            self.commands[int(payload["id"])] = " ".join(filter(None, names[:2]))
        if event in ("INTERACTION_CREATE", "MESSAGE_REACTION_ADD"):
            self.save()

    def save(self):
        draft = self._saved.with_suffix(".draft")
        draft.write_bytes(pickled(self.env, {name: getattr(self, name) for name in _KEPT}))
        os.replace(draft, self._saved)

    def place(self, name):
        ((channel_id,),) = self.sql(f"SELECT channel_id FROM channels WHERE name = '{name}'")
        return ChannelHandle(self.env, self.guild, self.env.backend.get_channel(channel_id))

    @property
    def desk(self):
        return self.place("dm-desk")

    async def play(self, steps):
        """Setting up is tried again until it is done. A move that was cut short is not."""
        moves = [self._deposit, self._forage, self._react, self._decide, self._scheduled_turn] * 2
        moves += [self._approve_all, self._advance, self._undo]
        setting_up = [self._set_up, *[self._seat] * len(RULED)]
        while self.step < len(setting_up):
            await setting_up[self.step]()
            self.step += 1
        while self.step < steps:
            self.step += 1
            chance = random.Random(f"{self.seed} {self.step}")
            await chance.choice(moves)(chance)
        self.save()

    async def _set_up(self):
        begun = self.sql("SELECT 1 FROM campaigns")
        options = {} if begun else {"file": SCENARIO, "threads": self.threads}
        await self.dm.slash(self.hall, "campaign setup", **options)

    async def _seat(self):
        name = RULED[self.step - 1]
        if not self.sql(f"SELECT 1 FROM channels WHERE name = '{name}'"):
            await self.seat(name, self.rulers[name])

    async def _deposit(self, chance):
        name = chance.choice(RULED)
        await self.rulers[name].slash(self.hall, "domain deposit", amount="5")

    async def _forage(self, chance):
        """In a court, where the reply itself is the post."""
        name = chance.choice(RULED)
        reply = await self.rulers[name].slash(self.place(name), "forage")
        if reply.response and reply.response.components:
            await self.rulers[name].click(reply.response, label="Confirm")

    async def _react(self, chance):
        if prompts := [prompt for prompt in self.waiting(self.desk) if prompt.reactions]:
            await self.dm.react(chance.choice(prompts), chance.choice("✅✅❌"))

    async def _decide(self, chance):
        name = chance.choice(RULED)
        for prompt in self.waiting(self.place(name))[:1]:
            await self.rulers[name].click(prompt, label=labels(prompt)[0])

    async def _approve_all(self, _chance):
        inbox = await self.dm.slash(self.desk, "inbox")
        if "Approve all" in labels(inbox.response.message):
            await self.dm.click(inbox.response, label="Approve all")

    async def _scheduled_turn(self, chance):
        await self._approve_all(chance)
        await self.dm.slash(self.desk, "clock pace")
        self.now = (await self.bot.store.snapshot(1)).campaign.next_turn_at
        self.save()
        await self.wake()

    async def _advance(self, _chance):
        await self.dm.slash(self.desk, "clock advance")

    async def _undo(self, _chance):
        offer = await self.dm.slash(self.desk, "dm undo")
        if "Take this back?" in text(offer) and not self._is_seating():
            await self.dm.click(offer.response, label="Undo")

    def _is_seating(self):
        return len(self.sql("SELECT 1 FROM journal WHERE NOT undone")) <= 1 + len(RULED)
