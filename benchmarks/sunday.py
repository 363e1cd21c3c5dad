"""A thousand three-domain campaigns fall due in one minute, while their players type.

simcord plays Discord in the same process, with a delay on each request, behind the bot's own pacer.
"""

import asyncio
import gc
import os
import resource
import sys
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median
from time import monotonic, perf_counter
from typing import Any, NamedTuple
from unittest.mock import patch

import discord
import simcord

from benchmarks.campaigns import Played
from benchmarks.measuring import ms, row, scratch
from demesne_bot.app import create_bot
from demesne_bot.client import Demesne
from demesne_bot.demo.server import Server, unexpected_errors
from demesne_bot.service.lifecycle import campaigns
from demesne_bot.service.matters import asking
from demesne_bot.service.turns import clock
from demesne_rules.campaign.scenario import bundled_scenarios
from demesne_rules.engine.audience import DM, REFEREE
from demesne_rules.engine.matters import Matter
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.answers import VETO, Answer, ApproveAll
from demesne_rules.realm.desk.standing import default_of
from demesne_rules.realm.domains.corulers import HandOver

CAMPAIGNS = int(os.environ.get("DEMESNE_CAMPAIGNS", "1000"))
_COMMANDS_A_SECOND = 5
_SAMPLE, _TURNS = 5, 12
_KINDS = {"POST": "posts", "PATCH": "edits", "PUT": "reactions", "GET": "reads"}
_LATENCY = 0.08
_COMMANDS = ("domain sheet", "inbox", "calendar", "forage", "domain forecast")


class Seat(NamedTuple):
    server: Server
    ruler: simcord.MemberActor
    campaign_id: int


def forget_logs(env: simcord.Env) -> None:
    """The simulator's copies of every request and event are no part of the bot's memory."""
    env.backend.http_requests.clear()
    env.backend.transcript.clear()


async def populate(env: simcord.Env, bot: Demesne, size: int) -> list[Seat]:
    (marches,) = (each for each in bundled_scenarios() if each.name == "The Marches")
    store, seats = bot.store, []
    for number in range(size):
        server = Server(env, f"Server {number}")
        role, rulers = (
            server.guild.create_role("DM"),
            [server.join(d.name) for d in marches.domains],
        )
        played = Played(store, (await campaigns.start(store, server.guild.id, marches, None)).id)
        await campaigns.set_dm_role(store, played.id, role.id)
        for domain, ruler in zip(marches.domains, rulers, strict=True):
            await played.give(HandOver(domain=domain.name, user=ruler.id))
        await clock.set_pace(store, played.id, REFEREE, None, "Sun", "18:00", "UTC", None)
        await bot.deliver(played.id)
        forget_logs(env)
        seats.append(Seat(server, rulers[0], played.id))
    return seats


class Wire:
    """Delays the bot's requests as a network would, and notes when each went to which server."""

    def __init__(self, env: simcord.Env, bot: Demesne) -> None:
        self.times: list[float] = []
        self.posts: dict[int, list[float]] = defaultdict(list)
        self._env, self._pacer, self._request = env, bot.pacer, bot.http.request

    async def request(self, route: discord.http.Route, **options: Any) -> Any:
        await self._pacer.wait(route.path)
        self.times.append(perf_counter())
        forget_logs(self._env)
        if route.method == "POST" and route.channel_id:
            guild_id = self._env.backend.get_channel(int(route.channel_id)).guild_id
            self.posts[guild_id or 0].append(self.times[-1])
        await asyncio.sleep(_LATENCY)
        return await self._request(route, **options)

    def busiest_second(self) -> int:
        return max(n + 1 - bisect_left(self.times, at - 1) for n, at in enumerate(self.times))


async def type_until(done: asyncio.Task[None], seats: list[Seat]) -> list[float]:
    """How long each command waited, from when it was due to be typed to its acknowledgement."""
    chance, typed, heard = Random(1), {}, {}
    defer = discord.InteractionResponse.defer

    async def noting(self: Any, **options: Any) -> Any:
        heard[self._parent.id] = perf_counter()
        return await defer(self, **options)

    with patch.object(discord.InteractionResponse, "defer", noting):
        due = perf_counter()
        while not done.done():
            due += chance.expovariate(_COMMANDS_A_SECOND)
            await asyncio.sleep(due - perf_counter())
            server, ruler, _ = chance.choice(seats)
            await ruler.slash(server.hall, chance.choice(_COMMANDS))
            typed[next(reversed(server.env.backend.interactions))] = due
        await asyncio.sleep(5)
    return [heard.get(interaction, float("inf")) - at for interaction, at in typed.items()]


@contextmanager
def in_real_time(env: simcord.Env) -> Iterator[None]:
    """simcord would otherwise keep the time itself, and finish each command before the next."""
    loop = asyncio.get_running_loop()
    timers = {name: partial(getattr(type(loop), name), loop) for name in ("call_at", "call_later")}
    with (
        patch.multiple(loop, **timers),
        patch("time.monotonic", monotonic),
        patch.object(env, "_settle_internal", _at_once),
    ):
        yield


async def _at_once(**_: object) -> None:
    pass


async def measure(database: Path) -> None:
    # A first turn is given at least half its usual time.
    now = [datetime(2026, 1, 1, tzinfo=UTC)]
    bot = create_bot(database, now=lambda: now[0])
    async with simcord.run(bot, settle_timeout=600) as env:
        bot.scheduler.pause()
        # As the bot does on connecting, which simcord skips.
        gc.freeze()
        seats = await populate(env, bot, CAMPAIGNS)
        await bot.run_due()
        wire, now[0] = Wire(env, bot), now[0].replace(day=4, hour=18)
        with in_real_time(env), patch.object(bot.http, "request", wire.request):
            start, work = perf_counter(), asyncio.create_task(bot.run_due())
            waits = await type_until(work, seats)
            await work
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (
            1 if sys.platform == "darwin" else 1024
        )
        turns = [(await bot.store.snapshot(seat.campaign_id)).world.turn for seat in seats]
        if set(turns) != {2} or unexpected_errors(env):
            raise RuntimeError(f"turns reached: {set(turns)}; errors: {unexpected_errors(env)}")
    await bot.close()
    label = f"{CAMPAIGNS:,} campaigns due at once"
    result = f"{len(waits):,} commands: median {ms(median(waits))}, slowest {ms(max(waits))}"
    row(f"{label}: acknowledging", result, "1 s", max(waits) <= 1)
    row(
        f"{label}: memory, the simulator's included", f"{peak / 1e6:.0f} MB", "400 MB", peak < 400e6
    )
    busiest, last = wire.busiest_second(), max(times[-1] for times in wire.posts.values()) - start
    result = f"{len(wire.times):,} in {last:.0f} s, at most {busiest} in a second"
    row(f"{label}: requests", result, "50 a second", busiest <= 50)
    row(f"{label}: shares", shares(wire))


def shares(wire: Wire) -> str:
    """How quickly a campaign's posts follow one another, once the first has gone."""
    gaps = [median(b - a for a, b in pairwise(times)) for times in wire.posts.values()]
    return f"a campaign's posts are {min(gaps):.1f} to {max(gaps):.1f} s apart"


async def answer(campaign: Played, *, for_rulers: bool) -> None:
    """What the DM cannot approve with the rest is dropped, or it would pause the clock."""

    async def world() -> World:
        return (await campaign.store.snapshot(campaign.id)).world

    desk = (await world()).where(Matter, "audience", DM)
    await campaign.give(ApproveAll(matters=[matter.id for matter in desk]))
    while left := (await world()).where(Matter, "audience", DM):
        await campaign.give(Answer(matter=left[0].id, option=VETO.id))
    if for_rulers:
        for matter in (await world()).all(Matter):
            with suppress(Refusal):
                default = default_of((await world()).seen_by(matter.audience), matter.question)
                await campaign.give(Answer(matter=matter.id, option=default.id))


async def usual_requests(database: Path, label: str, *, answered: bool, crowded: bool) -> None:
    """Over a year of a few campaigns, whose DMs clear the desk between turns."""
    now, made = [datetime(2026, 1, 1, tzinfo=UTC)], Counter[str]()
    bot = create_bot(database, now=lambda: now[0])
    async with simcord.run(bot, settle_timeout=600) as env:
        bot.scheduler.pause()
        seats = await populate(env, bot, _SAMPLE)
        await bot.run_due()
        for week in range(_TURNS):
            now[0] = datetime(2026, 1, 4, 18, tzinfo=UTC) + timedelta(weeks=week)
            with (
                patch.object(asking, "CROWD", 0 if crowded else _SAMPLE),
                patch.object(bot.http, "request", wraps=bot.http.request) as request,
            ):
                await bot.run_due()
            made.update(call.args[0].method for call in request.call_args_list)
            for seat in seats:
                if (await bot.store.snapshot(seat.campaign_id)).world.turn != week + 2:
                    raise RuntimeError(f"turn {week + 1} did not run")
                await answer(Played(bot.store, seat.campaign_id), for_rulers=answered)
                await bot.deliver(seat.campaign_id)
    await bot.close()
    turns = _SAMPLE * _TURNS
    each = ", ".join(f"{times / turns:.1f} {_KINDS[kind]}" for kind, times in made.most_common())
    mean = made.total() / turns
    target = ("8", mean <= 8) if answered and crowded else ("", None)
    row(label, f"{mean:.1f}: {each}", *target)


def main() -> None:
    with scratch() as folder:
        for label, answered, crowded in (
            ("Requests for a small campaign's turn, in a crowd", True, True),
            ("The same if no ruler ever answers", False, True),
            ("The same with answers and no crowd, so with reactions", True, False),
        ):
            database = folder / f"{answered}-{crowded}.db"
            asyncio.run(usual_requests(database, label, answered=answered, crowded=crowded))
        asyncio.run(measure(folder / "sunday.db"))
