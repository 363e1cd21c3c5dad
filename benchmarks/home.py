"""The panel, through the service: `/home`, and every screen that it leads to."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.campaigns import Played, open_store, reference
from benchmarks.measuring import floor, medians, ms, row, scratch
from benchmarks.orders import an_order
from demesne_bot.render.screens import Menu, Screen
from demesne_bot.service.home import choosing, steps
from demesne_bot.service.home.giving import Done
from demesne_bot.service.home.visits import Visit
from demesne_rules.engine.audience import Actor, UserId

_ROUNDS = 3
_RULER, _DM = Actor(UserId(1)), Actor(UserId(1000), is_dm=True)
_LOOKS = {"group", "order", "one", "form", "decision", "sheet", "news"}
_DMS_LOOKS = {"desk", "advance", "undo", "settings"}
_tokens = map("home-{}".format, count())

Times = dict[str, dict[str, list[float]]]
"""By step, and then by route."""


def routes(screen: Screen) -> Iterator[str]:
    for each in screen.rows:
        yield from (way.route for way in (each.choices if isinstance(each, Menu) else each))


async def tap(campaign: Played, actor: Actor, route: str, times: Times) -> Screen | None:
    start, (step, *arguments) = perf_counter(), route.split(":")
    at, shown = await campaign.store.snapshot(campaign.id), None
    place = steps.first_place(at.world, actor, None)
    visit = Visit(campaign.store, at, actor, place, next(_tokens))
    if step == "form":
        await asyncio.to_thread(choosing.form, visit, *arguments)
    else:
        result = await steps.take(visit, step, *arguments)
        shown = await steps.after(visit, result) if isinstance(result, Done) else result
    times[step][route].append(perf_counter() - start)
    return shown


async def walk(campaign: Played, actor: Actor, looks: set[str], times: Times) -> list[str]:
    """Every screen once. Returns the routes that it saw."""
    seen = ["main"]
    for route in seen:
        is_taken = route == "main" or route.partition(":")[0] in looks
        if is_taken and (screen := await tap(campaign, actor, route, times)):
            seen += [each for each in dict.fromkeys(routes(screen)) if each not in seen]
    return seen


def report(label: str, times: dict[str, list[float]], least: float) -> None:
    each = [median(rounds) for rounds in times.values()]
    result = f"{ms(median(each))}, {median(each) / least:.1f}× the floor"
    if len(each) > 1:
        result += f"; the slowest of {len(each)} screens {max(each) / least:.1f}×"
    row(label, result, "5×", max(each) <= 5 * least)


async def measure(folder: Path) -> None:
    store = await open_store(folder / "home.db")
    campaign = await Played.begin(store, reference())
    await campaign.play(2)
    await campaign.turn()
    rulers: Times = defaultdict(lambda: defaultdict(list))
    dms: Times = defaultdict(lambda: defaultdict(list))
    order, floors = an_order(campaign), []
    async with floor(folder) as bare:
        for _ in range(_ROUNDS):
            # So that no list or quote is remembered from the round before. Routes are.
            await order()
            floors += await medians(30, bare)
            await walk(campaign, _DM, _DMS_LOOKS, dms)
            seen = await walk(campaign, _RULER, _LOOKS, rulers)
            gift = next(route for route in seen if route.startswith("give:"))
            await tap(campaign, _RULER, gift, rulers)
    least = median(floors)
    for step, times in rulers.items():
        report("`/home`" if step == "main" else f"Its step “{step}”", times, least)
    for step, times in dms.items():
        report("The DM's `/home`" if step == "main" else f"Its step “{step}”", times, least)
    await store.database.close()


def main() -> None:
    with scratch() as folder:
        asyncio.run(measure(folder))
