"""Whose heavy work is done next. A server has one worker at most, and servers take turns."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from weakref import WeakValueDictionary

from demesne_bot.heavy.worker import Worker
from demesne_rules.engine.refusal import Refusal

WORKERS = 2
MOST_FOR_A_SERVER = 10
MOST_IN_ALL = 500
LONGEST_WAIT = 8 * 60
"""With the longest job, this is within the 15 minutes that Discord allows for a reply."""


class HeavyQueue:
    def __init__(self, worker: Callable[[], Worker] = Worker) -> None:
        self._workers = [worker() for _ in range(WORKERS)]
        self._idle = set(self._workers)
        self._free = asyncio.Semaphore(WORKERS)
        self._servers: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._jobs: Counter[int] = Counter()

    def stand_by(self) -> None:
        """Keep one worker ready, so that a job waits for none to start unless another runs."""
        self._workers[0].stand_by()

    @asynccontextmanager
    async def turn(self, server: int) -> AsyncIterator[Worker]:
        if self._jobs[server] >= MOST_FOR_A_SERVER:
            raise Refusal(
                f"This server has {MOST_FOR_A_SERVER} files and pictures in hand already. "
                "Try again when they are done."
            )
        if self._jobs.total() >= MOST_IN_ALL:
            raise _busy()
        self._jobs[server] += 1
        try:
            async with AsyncExitStack() as held:
                await self._wait(server, held)
                # Always the first if it is free, so a quiet bot has only one process.
                worker = min(self._idle, key=self._workers.index)
                self._idle.remove(worker)
                held.callback(self._idle.add, worker)
                yield worker
        finally:
            self._jobs -= Counter([server])

    async def _wait(self, server: int, held: AsyncExitStack) -> None:
        """Only a server's first job stands in the common line, so its next goes to the back."""
        try:
            async with asyncio.timeout(LONGEST_WAIT):
                await held.enter_async_context(self._servers.setdefault(server, asyncio.Lock()))
                await held.enter_async_context(self._free)
        except TimeoutError:
            raise _busy() from None

    async def close(self) -> None:
        await asyncio.gather(*(worker.close() for worker in self._workers))


def _busy() -> Refusal:
    return Refusal("I have too many files and pictures in hand. Try again in a few minutes.")
