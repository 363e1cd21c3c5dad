"""Doing a command's heavy work, and showing that it goes on."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from itertools import count
from typing import TypeVar

import discord

from demesne_bot.client import Demesne
from demesne_bot.delivery.faults import DISCORD_FAULTS
from demesne_bot.heavy.worker import Worker

T = TypeVar("T")

EVERY_SECONDS: float = 5


@asynccontextmanager
async def working(interaction: discord.Interaction[Demesne], doing: str) -> AsyncIterator[Worker]:
    """For a deferred command. Its reply must set `content`, if only to None, to clear the note."""
    stage, done = "Waiting for other files and pictures", asyncio.Event()

    async def show() -> None:
        for times in count(1):
            with suppress(TimeoutError):
                async with asyncio.timeout(EVERY_SECONDS):
                    await done.wait()
                return
            note = f"{stage}… {times * EVERY_SECONDS:.0f} seconds so far."
            with suppress(*DISCORD_FAULTS):
                await interaction.edit_original_response(content=note)

    showing = asyncio.create_task(show())
    try:
        async with interaction.client.heavy.turn(interaction.guild_id or 0) as worker:
            stage = doing
            yield worker
    finally:
        # Not cancelled: a note that is on its way could then overwrite the reply.
        done.set()
        await showing


async def worked_out(
    interaction: discord.Interaction[Demesne], doing: str, job: Callable[[], T]
) -> T:
    async with working(interaction, doing) as worker:
        return await worker.run(job)
