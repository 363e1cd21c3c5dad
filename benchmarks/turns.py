"""A month's turn, saved: the mean over a year, so that every season's work is in it."""

import asyncio
import tracemalloc
from pathlib import Path
from statistics import mean

from benchmarks.campaigns import Played, open_store, reference
from benchmarks.measuring import floor, medians, ms, row, scratch, timed
from demesne_bot.heavy.sharing import share_the_interpreter


async def peak_memory(campaign: Played) -> int:
    """The most that any turn of a season allocates, on top of the loaded world."""
    peaks = []
    for _ in range(3):
        tracemalloc.start()
        await campaign.turn()
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        await campaign.approve()
    return max(peaks)


async def measure(folder: Path, *, all_at_war: bool) -> None:
    stores = [await open_store(folder / f"{name}.db") for name in ("small", "large")]
    small = await Played.begin(stores[0], reference(all_at_war=all_at_war))
    large = await Played.begin(stores[1], reference(10, 10, all_at_war=all_at_war))
    months = []
    async with floor(folder) as bare:
        for _ in range(12):
            await small.attack()
            await large.attack()
            months.append(
                (*await medians(30, bare), await timed(small.turn), await timed(large.turn))
            )
            await small.approve()
            await large.approve()
    least, turn, large_turn = map(mean, zip(*months, strict=True))
    slowest = max(month[1] for month in months) / least
    result = f"{ms(turn)}, {turn / least:.0f}× the floor; the slowest month {slowest:.0f}×"
    if all_at_war:
        row("A month's turn with every domain at war", result)
    else:
        row("A month's turn of the reference campaign", result, "60×", turn <= 60 * least)
    times, memory = large_turn / turn, await peak_memory(large) / await peak_memory(small)
    result = f"{ms(large_turn)}: {times:.1f}× the time, {memory:.1f}× the memory"
    row("The same with 10× the hexes and domains", result, "11×", times <= 11)
    for store in stores:
        await store.database.close()


def main() -> None:
    # As the bot does on connecting. Its full collections are timed, and are no part of a turn.
    share_the_interpreter()
    for all_at_war in (False, True):
        with scratch() as folder:
            asyncio.run(measure(folder, all_at_war=all_at_war))
