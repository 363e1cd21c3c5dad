"""A simple order through the service, saved with its journal entry and its post."""

import asyncio
from itertools import cycle
from pathlib import Path

from benchmarks.campaigns import Played, open_store, reference
from benchmarks.measuring import Step, floor, medians, ms, row, scratch
from demesne_rules.realm.desk.stances import SetStance


def an_order(campaign: Played) -> Step:
    answers = cycle(("skip", "keep"))
    return lambda: campaign.submit(SetStance(decision="holidays", answer=next(answers)), 1)


async def measure(folder: Path) -> None:
    stores = [await open_store(folder / f"{name}.db") for name in ("small", "wide", "old")]
    small, wide, old = [
        await Played.begin(store, reference(land))
        for store, land in zip(stores, (1, 10, 1), strict=True)
    ]
    await old.play(120)
    async with floor(folder) as bare:
        steps = (bare, *map(an_order, (small, wide, old)))
        least, simple, on_wide, on_old = await medians(400, *steps)
    row("The floor", ms(least))
    row(
        "A simple order",
        f"{ms(simple)}, {simple / least:.1f}× the floor",
        "2×",
        simple <= 2 * least,
    )
    for case, time in (("with 10× the map", on_wide), ("after 10 game years", on_old)):
        result = f"{ms(time)}, {time / simple:.2f}× the small case"
        row(f"The same {case}", result, "1.5×", time <= 1.5 * simple)
    for store in stores:
        await store.database.close()


def main() -> None:
    with scratch() as folder:
        asyncio.run(measure(folder))
