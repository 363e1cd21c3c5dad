"""Sharing a simulation's runs among the machine's cores."""

import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from demesne_rules.campaign.scenario import Scenario
from demesne_rules.campaign.simulation import Results, simulate

# Starting a worker takes about as long as playing this many months of one domain.
_WORTH_SHARING = 600
_BATCHES_A_JOB = 50


def run_all(scenario: Scenario, months: int, seeds: range, jobs: int | None) -> Results:
    """The same results for the same seeds, whatever the number of jobs."""
    if jobs is None:
        work = months * len(seeds) * max(1, len(scenario.domains))
        jobs = _cores() if work >= _WORTH_SHARING else 1
    results = Results()
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    hidden = not sys.stderr.isatty()
    with Progress(*columns, console=Console(stderr=True), transient=True, disable=hidden) as bar:
        task = bar.add_task("Runs", total=len(seeds))
        for batch in _batches(scenario, months, seeds, min(jobs, len(seeds))):
            results.add(batch)
            bar.advance(task, len(batch.runs))
    return results


def _cores() -> int:
    # Only some systems can say how many of the cores this process may use.
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _batches(scenario: Scenario, months: int, seeds: range, jobs: int) -> Iterator[Results]:
    size = max(1, len(seeds) // (jobs * _BATCHES_A_JOB))
    batches = (seeds[start : start + size] for start in range(0, len(seeds), size))
    play = partial(simulate, scenario, months)
    if jobs == 1:
        yield from map(play, batches)
        return
    # Spawned, because the progress bar's thread makes a fork unsafe. Ctrl-C ends a worker at once.
    ctrl_c = (signal.SIGINT, signal.SIG_DFL)
    with ProcessPoolExecutor(jobs, get_context("spawn"), signal.signal, ctrl_c) as pool:
        yield from pool.map(play, batches)
