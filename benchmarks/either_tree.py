"""Timings that run under this tree or the release's, by names that both have. It prints JSON."""

import asyncio
import gc
import io
import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from time import perf_counter
from timeit import repeat

from benchmarks import maps, rules
from benchmarks.measuring import scratch

_YEARS, _RUNS = 5, 4


async def large_map() -> dict[str, float]:
    """Seconds."""
    with scratch() as folder:
        async with maps.serving(folder / "large.db") as server:
            dm, hall, file = server.dm, server.hall, ("map.csv", maps.spreadsheet())
            await dm.slash(hall, "campaign setup")
            # The release does this much on connecting, which simcord skips.
            gc.freeze()
            start = perf_counter()
            preview = await dm.slash(hall, "campaign import", file=file)
            await dm.click(preview.response, label="Confirm")
            imported = perf_counter()
            bot = server.env.bot
            # Each does it where its bot would, and the release has no workers.
            places = [getattr(bot, name) for name in ("store", "heavy") if hasattr(bot, name)]
            with redirect_stdout(io.StringIO()):
                await maps.exported(*places)
            return {"import": imported - start, "export": perf_counter() - imported}


def simulation(file: Path) -> float:
    """Domain-years a second."""
    scenario = rules.read_scenario(file.read_bytes())
    rules.simulate(scenario, 12, range(1))
    times = repeat(lambda: rules.simulate(scenario, 12 * _YEARS, range(_RUNS)), number=1, repeat=3)
    return len(scenario.domains) * _YEARS * _RUNS / min(times)


if __name__ == "__main__":
    scenarios = sys.argv[1:]
    print(json.dumps(simulation(Path(scenarios[0])) if scenarios else asyncio.run(large_map())))
