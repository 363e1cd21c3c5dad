"""What one server does in the bot's own process leaves room for another's orders."""

import asyncio
import gc
import io
import time
from threading import Event
from types import SimpleNamespace

import pytest

from benchmarks.campaigns import Played, open_store
from demesne_bot.heavy import sharing
from demesne_bot.service import store as stores
from demesne_bot.service.lifecycle import campaigns, importing
from demesne_bot.service.turns import clock
from demesne_bot.storage.exports import staging
from demesne_bot.storage.tables import worlds
from demesne_bot.storage.upkeep import erasing
from demesne_rules.campaign.scenario import Scenario, bundled_scenarios
from demesne_rules.campaign.turn import Advance
from demesne_rules.engine.audience import REFEREE
from demesne_rules.engine.refusal import Refusal
from demesne_rules.systems.dominion.economy.government import SetTax
from tests.harness.heavy import entities_of, whole_export

pytestmark = pytest.mark.plain_sql


@pytest.fixture
async def store(tmp_path):
    store = await open_store(tmp_path / "game.db")
    yield store
    await store.database.close()


@pytest.fixture
async def quiet(store):
    (marches,) = (each for each in bundled_scenarios() if each.name == "The Marches")
    return await Played.begin(store, marches)


@pytest.fixture
def saved(store, quiet, tmp_path, monkeypatch):
    monkeypatch.setattr(staging, "_BATCH", 5)
    return importing.read(io.BytesIO(whole_export(store)), None, tmp_path)


async def count(store, table):
    async with store.database.glance() as db:
        return (await db.exec_driver_sql(f"SELECT count(*) FROM {table}")).scalar_one()


async def copying(store, saved):
    """An import for server 2, of which some rows are in."""
    before = await count(store, "entities")
    task = asyncio.create_task(importing.bring_in(store, 2, saved, None))
    while await count(store, "entities") == before:
        pass
    return task


async def test_slow_rules_take_one_thread_however_many_are_asked_for(store, quiet, monkeypatch):
    busy = await Played.begin(store, Scenario(name="Busy"), 2)
    decide, started, go_on = clock.decide, [], Event()

    def slowly(world, order, *rest, **options):
        if isinstance(order, Advance):
            started.append(order)
            go_on.wait(60)
        return decide(world, order, *rest, **options)

    monkeypatch.setattr(clock, "decide", slowly)
    previews = asyncio.gather(*(clock.preview(store, busy.id, REFEREE) for _ in range(40)))
    while not started:
        await count(store, "campaigns")
    await quiet.submit(SetTax(rate="2"), 1)
    assert len(started) == 1
    go_on.set()
    assert len(await previews) == 40


async def test_a_world_is_loaded_once_and_a_large_one_pushes_out_no_small_one(
    store, quiet, monkeypatch
):
    small = await Played.begin(store, Scenario(name="Small"), 2)
    load, loaded = worlds.load, []
    monkeypatch.setattr(worlds, "load", lambda db, id_: loaded.append(id_) or load(db, id_))
    monkeypatch.setattr(stores, "_LARGE", (await store.snapshot(small.id)).world.size)
    monkeypatch.setattr(stores, "_OVERHEAD", stores._CACHED_ENTITIES)
    store.forget(quiet.id)
    await asyncio.gather(*(store.snapshot(quiet.id) for _ in range(10)))
    await store.snapshot(small.id)
    assert loaded == [quiet.id]


async def test_orders_go_on_during_an_import_which_shows_only_once_it_is_whole(store, quiet, saved):
    entries, task = await count(store, "journal"), await copying(store, saved)
    await quiet.submit(SetTax(rate="2"), 1)
    assert await campaigns.guilds(store) == {quiet.id: 1}
    assert [each.id for each in await campaigns.every(store)] == [quiet.id]
    copy = await task
    assert list((await store.snapshot(copy.id)).world) == entities_of(saved)
    assert await count(store, "journal") == 2 * entries + 1


async def test_an_import_that_is_refused_at_the_end_leaves_nothing(store, saved):
    task = await copying(store, saved)
    await campaigns.start(store, 2, Scenario(name="The Marches"), None)
    with pytest.raises(Refusal, match="already has a campaign called"):
        await task
    assert await count(store, "campaigns") == 2


async def test_an_import_that_is_cut_short_is_cleared_at_the_next_start(table, ashford):
    table.sql("UPDATE campaigns SET guild_id = 0")
    await table.stop_bot()
    await table.start_bot()
    assert not table.sql("SELECT * FROM entities")


async def test_a_large_database_is_rebuilt_by_the_hour_and_not_at_a_dms_word(table, monkeypatch):
    scrub, scrubs = erasing.scrub, []
    monkeypatch.setattr(erasing, "scrub", lambda database: scrubs.append(1) or scrub(database))
    monkeypatch.setattr(erasing, "_QUICKLY_SCRUBBED", 0)
    ((secret,),) = table.sql("SELECT secret FROM campaigns")
    offer = await table.dm.slash(table.hall, "campaign delete")
    await table.dm.click(offer.response, label="Delete for ever")
    await table.stop_bot()
    await table.start_bot()
    assert not scrubs
    for _ in range(2):
        await table.bot.tidy()
    assert scrubs == [1]
    files = b"".join(path.read_bytes() for path in table.database.parent.glob("game.db*"))
    assert secret.encode() not in files


@pytest.fixture
async def long_job(store, quiet, monkeypatch):
    """Another server's rules, which count their steps until the test ends."""
    monkeypatch.setattr(sharing, "_LONG", 0)
    monkeypatch.setattr(sharing, "_QUICK", 60)
    gc.callbacks.append(sharing._stand_still)
    thresholds, steps, stop = gc.get_threshold(), [], Event()

    def count_steps():
        while not stop.is_set():
            # Lists would come from the interpreter's spares, which the collector does not count.
            steps.append([set(), set(), set()])
            time.sleep(0.001)

    busy = (await store.snapshot(quiet.id)).campaign.with_(guild_id=2)
    job = asyncio.create_task(store.work(busy, count_steps))
    while not steps:
        await count(store, "campaigns")
    yield steps
    stop.set()
    await job
    gc.callbacks.remove(sharing._stand_still)
    gc.set_threshold(*thresholds)


async def test_long_rules_stand_still_while_another_servers_order_passes(store, quiet, long_job):
    (job,) = sharing._jobs.values()
    # As if it had run for long enough to stand a while.
    job.stood = -30
    async with store.holding(quiet.id):
        while gc.get_threshold()[0] == 1:
            await count(store, "campaigns")
        steps = len(long_job)
        await asyncio.sleep(0.05)
        assert len(long_job) == steps
    while len(long_job) == steps:
        await count(store, "campaigns")


async def test_but_an_order_that_never_passes_cannot_starve_them(store, quiet, long_job):
    async with store.holding(quiet.id):
        steps = len(long_job)
        while len(long_job) < steps + 20:
            await count(store, "campaigns")
        (job,) = sharing._jobs.values()
        assert job.stood > 0


@pytest.mark.parametrize(("megabytes", "collections"), [(499, 0), (501, 1)])
def test_long_jobs_bring_on_a_full_collection_once_memory_has_grown(
    monkeypatch, megabytes, collections
):
    memory, collected = SimpleNamespace(rss=2**20), []
    monkeypatch.setattr(sharing, "_LONG", -1)
    monkeypatch.setattr(sharing, "_collector", sharing._Collector())
    monkeypatch.setattr(sharing.psutil.Process, "memory_info", lambda _: memory)
    monkeypatch.setattr(gc, "collect", lambda: collected.append(True))
    sharing.giving_way(list)
    memory.rss += megabytes * 2**20
    for _ in range(2):
        sharing.giving_way(list)
    assert len(collected) == collections
