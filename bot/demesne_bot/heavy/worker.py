"""A process for heavy work, which is ended when a job passes its limit of time or memory."""

import asyncio
import gc
import math
import os
import signal
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from importlib import import_module
from threading import Thread
from typing import TypeVar

import psutil
from loky import ProcessPoolExecutor

from demesne_rules.engine.refusal import Refusal

T = TypeVar("T")

SECONDS = 120
MEGABYTES = 1024
IDLE_SECONDS = 300
_OBJECTS_A_COLLECTION = 20_000
_GLANCE_SECONDS = 0.05
_NEEDED = (
    "demesne_bot.render.pictures.unsaved",
    "demesne_bot.service.lifecycle.importing",
    "demesne_bot.service.reading.viewing",
    "demesne_rules.campaign.map_files",
)


class Stopped(Refusal):
    """A job passed a limit."""


class Worker:
    """One job at a time. Its process starts when it is needed, and leaves when it is idle."""

    def __init__(self) -> None:
        self._process: ProcessPoolExecutor | None = None
        # Not asyncio's own threads, which orders need.
        self._watcher = ThreadPoolExecutor(1, "heavy")
        self._closed = self._stays = False
        self._last_job = math.inf
        """When it ended, if the process has had one."""

    def stand_by(self) -> None:
        """Have a process ready from now on. Call again now and then, to renew one that is idle."""
        self._stays = True
        self._watcher.submit(self._renew)

    async def run(self, job: Callable[[], T], seconds: float = SECONDS) -> T:
        """The job and its result are copied between processes, so both should be small."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._watcher, self._run, job, seconds)

    async def close(self) -> None:
        self._closed = True
        await asyncio.get_running_loop().run_in_executor(self._watcher, self._end)

    def _renew(self) -> None:
        """A process keeps much of the memory that its largest job took."""
        if time.perf_counter() - self._last_job > IDLE_SECONDS:
            self._end()
        if self._process is None:
            self._started().submit(os.getpid)

    def _started(self) -> ProcessPoolExecutor:
        self._must_be_open()
        if self._process is None:
            self._last_job, idle = math.inf, None if self._stays else IDLE_SECONDS
            self._process = ProcessPoolExecutor(
                1, timeout=idle, initializer=_prepare, initargs=(os.getpid(),)
            )
        return self._process

    def _run(self, job: Callable[[], T], seconds: float) -> T:
        pool = self._started()
        try:
            process = psutil.Process(self._watch(pool.submit(os.getpid), SECONDS))
            result: T = self._watch(pool.submit(job), seconds, process)
            return result
        except (BrokenExecutor, psutil.NoSuchProcess):
            self._end()
            raise Refusal("That work was cut off, and nothing was changed. Try again.") from None
        except Stopped:
            self._end()
            raise
        finally:
            self._last_job = time.perf_counter()

    def _watch(
        self, running: Future[T], seconds: float, process: psutil.Process | None = None
    ) -> T:
        # The simulator, on which the demo runs, holds time.monotonic still.
        end = time.perf_counter() + seconds
        while not wait([running], _GLANCE_SECONDS).done:
            self._must_be_open()
            if time.perf_counter() > end:
                raise Stopped(f"That was stopped after {seconds:,g} seconds: it is too large.")
            # A process may leave between giving its result and that result being read.
            with suppress(psutil.NoSuchProcess):
                if process and process.memory_info().rss > MEGABYTES * 2**20:
                    raise Stopped(f"That was stopped at {MEGABYTES:,} MB: it is too large.")
        return running.result()

    def _must_be_open(self) -> None:
        if self._closed:
            raise Refusal("The bot is stopping, and nothing was changed. Try again soon.")

    def _end(self) -> None:
        if self._process is not None:
            self._process.shutdown(kill_workers=True)
            self._process = None


def _prepare(bot: int) -> None:
    Thread(target=_leave_with, args=(bot,), daemon=True).start()
    # Ctrl-C reaches every process of the terminal, and it is for the bot to end this one.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # By default the collector would take a quarter of the time that a large map does.
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    # So that the first job does not wait for them.
    for module in _NEEDED:
        import_module(module)
    gc.freeze()


def _leave_with(bot: int) -> None:
    """A bot that is killed cannot end its worker, whose job would then run without limits."""
    with suppress(psutil.NoSuchProcess):
        psutil.Process(bot).wait()
    os._exit(1)
