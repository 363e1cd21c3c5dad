"""Keeping the bot quick while one of its threads works through a large map.

Python runs one thread at a time, and an order changes threads dozens of times. So a long job stands
still while an order passes. The rules know nothing of this: their thread is caught by the garbage
collector, whose callbacks run in whichever thread has just allocated.
"""

import gc
import sys
from _thread import start_new_thread
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Event, get_ident
from time import perf_counter, sleep
from typing import TypeVar
from weakref import finalize

import psutil

T = TypeVar("T")

_SWITCH_SECONDS = 0.0001
_LONG = 0.02
"""A job that has run for so many seconds gives way."""
_QUICK = 0.05
"""What has taken so many seconds is no longer given way to."""
_MANY = 10_000
_FEW = 500
_YOUNG, _MIDDLE, _ = gc.get_threshold()
_NEVER = 2**30
_COLLECT_BYTES = 500 * 2**20


@dataclass
class _Job:
    began: float
    stood: float = 0

    @property
    def ran(self) -> float:
        return perf_counter() - self.began - self.stood


_jobs: dict[int, _Job] = {}
"""By thread."""
_passing: dict[Event, float] = {}
"""When each began. Its event is set when it has passed."""


def share_the_interpreter() -> None:
    """Call once all is loaded, and `gc.collect` now and then from there on."""
    # By default a thread waits 5 ms for a busy one.
    sys.setswitchinterval(_SWITCH_SECONDS)
    # What has been loaded stays for good, and would lengthen every full collection's pause.
    gc.freeze()
    # A full collection stops every thread, and a growing map would otherwise bring on dozens.
    gc.set_threshold(_YOUNG, _MIDDLE, _NEVER)
    if _stand_still not in gc.callbacks:
        gc.callbacks.append(_stand_still)


class _Collector:
    """Large jobs can leave garbage faster than the timed collections clear it."""

    def __init__(self) -> None:
        self._least: int | None = None

    def collect_if_grown(self) -> None:
        memory = psutil.Process().memory_info().rss
        self._least = min(self._least or memory, memory)
        if memory - self._least > _COLLECT_BYTES:
            gc.collect()
            self._least = psutil.Process().memory_info().rss


_collector = _Collector()


def giving_way(job: Callable[[], T]) -> T:
    """In a thread. It stands still for no longer than it runs, so it cannot starve."""
    _jobs[get_ident()] = _Job(perf_counter())
    try:
        return job()
    finally:
        was_long = _jobs.pop(get_ident()).ran > _LONG
        _stop_catching()
        if was_long:
            _collector.collect_if_grown()


@contextmanager
def right_of_way() -> Iterator[None]:
    """For what is usually over in a few milliseconds."""
    passed = Event()
    _passing[passed] = perf_counter()
    if any(job.ran > _LONG for job in list(_jobs.values())) and _stand_still in gc.callbacks:
        gc.set_threshold(1)
    try:
        yield
    finally:
        del _passing[passed]
        passed.set()
        _stop_catching()


def free_by_degrees(owner: object, things: list[object]) -> None:
    """Once the owner is gone. Freed together, a large map's would stop every thread meanwhile."""
    if len(things) > _MANY:
        # A finalizer can run anywhere, so it must take no lock, as `Thread.start` would.
        finalize(owner, start_new_thread, _free, (things,)).atexit = False


def _free(things: list[object]) -> None:
    while things:
        sleep(0.002)
        del things[-_FEW:]


def _stop_catching() -> None:
    if gc.get_threshold()[0] == 1:
        gc.set_threshold(_YOUNG)


def _stand_still(phase: str, _info: dict[str, int]) -> None:
    job = _jobs.get(get_ident())
    if job is None or job.ran <= _LONG or phase != "start":
        return
    _stop_catching()
    for passed, began in list(_passing.items()):
        # One that began before the job may be waiting for it.
        if began > job.began:
            now = perf_counter()
            passed.wait(min(began + _QUICK - now, job.ran - job.stood))
            job.stood += perf_counter() - now
