"""A large change is written in slices, and is still seen whole or not at all."""

import asyncio
import gzip
import json
import sqlite3
import zlib
from contextlib import closing
from io import BytesIO

import pytest
from sqlalchemy.exc import OperationalError

from benchmarks.campaigns import Played, open_store
from demesne_bot.service import undo
from demesne_bot.service.lifecycle import deleting, exporting, importing
from demesne_bot.service.store import Gone
from demesne_bot.storage import database
from demesne_bot.storage.tables import backlog
from demesne_rules.campaign.scenario import bundled_scenarios
from demesne_rules.engine.audience import REFEREE
from demesne_rules.systems.dominion.economy.government import SetTax

(MARCHES,) = (each for each in bundled_scenarios() if each.name == "The Marches")


@pytest.fixture
async def store(tmp_path):
    store = await open_store(tmp_path / "game.db")
    yield store
    await store.database.close()


@pytest.fixture
async def played(store, monkeypatch):
    played = await Played.begin(store, MARCHES)
    for name, rows in (("_AT_ONCE", 0), ("_SLICE", 25), ("_SWEPT", 25)):
        monkeypatch.setattr(backlog, name, rows)
    monkeypatch.setattr(database, "_BETWEEN_SLICES", 0)
    return played


def exported(path):
    exporting.write_whole(path, 1, file := BytesIO())
    return json.loads(gzip.decompress(file.getvalue()))


def count(path, table):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def waiting(path):
    return count(path, "backlog")


async def take_back(store):
    seen = await undo.preview(store, 1, REFEREE, undo.Reach.TURN)
    await undo.undo(store, 1, REFEREE, seen.first, seen.last, False)


@pytest.mark.parametrize("is_undone", [False, True])
async def test_what_a_kill_or_a_backup_finds_between_slices_is_the_whole_change(
    store, played, tmp_path, monkeypatch, is_undone
):
    path, write_slice, copies = store.database.path, backlog.write_slice, []
    before = exported(path)

    def copying(db, campaign_id):
        copies.append(tmp_path / f"{len(copies)}.db")
        with closing(sqlite3.connect(path)) as live, closing(sqlite3.connect(copies[-1])) as copy:
            live.backup(copy)
        return write_slice(db, campaign_id)

    if is_undone:
        await played.turn()
    with monkeypatch.context() as patch:
        patch.setattr(backlog, "write_slice", copying)
        await (take_back(store) if is_undone else played.turn())
    after = exported(path)

    assert (after["world"] == before["world"]) == is_undone
    assert (after["ledger"] == before["ledger"]) == is_undone
    assert (after["before_images"] == before["before_images"]) == is_undone
    assert waiting(copies[1]) > 1
    restarted = await open_store(copies[1])
    assert waiting(copies[1]) == 0
    await restarted.database.close()
    for copy in copies:
        assert exported(copy) == after


async def test_another_servers_order_goes_between_the_slices(store, played, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(backlog, "_AT_ONCE", 10**6)
        other = await Played.begin(store, MARCHES, 2)
    monkeypatch.setattr(backlog, "_SLICE", 1)
    turn = asyncio.create_task(played.turn())
    while not (waiting(store.database.path) or turn.done()):
        await store.snapshot(other.id)
    await other.submit(SetTax(rate="2"), 1)
    assert not turn.done()
    async with store.reading(played.id):
        assert waiting(store.database.path) == 0
    await turn


async def test_a_disk_that_fills_between_slices_loses_nothing(store, played, monkeypatch):
    def full(*_):
        raise OperationalError("", (), sqlite3.OperationalError("database or disk is full"))

    with monkeypatch.context() as patch:
        patch.setattr(backlog, "write_slice", full)
        await played.turn()
        with pytest.raises(OperationalError):
            await played.submit(SetTax(rate="2"), 1)
    store.forget(played.id)
    assert (await store.snapshot(played.id)).world.turn == 2


async def test_a_deletion_that_is_cut_short_is_gone_and_the_next_start_ends_it(
    store, played, monkeypatch
):
    async def stop():
        raise asyncio.CancelledError

    offer = await deleting.offer(store, played.id, REFEREE)
    monkeypatch.setattr(store.database, "checkpoint", stop)
    with pytest.raises(asyncio.CancelledError):
        await deleting.delete(store, played.id, REFEREE, offer.seal)
    assert count(store.database.path, "entities")
    with pytest.raises(Gone):
        await store.snapshot(played.id)
    with pytest.raises(Gone):
        exported(store.database.path)
    await importing.clear_unfinished(store)
    assert not count(store.database.path, "entities")


async def test_a_checkpoint_copies_the_log_into_the_file(store):
    async with store.database.write() as db:
        await db.exec_driver_sql("CREATE TABLE filler AS SELECT zeroblob(500000)")
    before = store.database.path.stat().st_size
    await store.database.checkpoint()
    assert store.database.path.stat().st_size > before + 400_000


def test_a_slice_of_long_rows_is_short():
    rows = [(n, "x" * 2000) for n in range(3001)]
    parts = [zlib.decompress(part) for _, part in backlog.pack([backlog.Batch("", rows)]).later]
    assert max(map(len, parts)) <= 100_000
    assert [tuple(row) for part in parts for row in json.loads(part)] == rows


def test_slices_hold_every_row_once_however_their_lengths_change():
    rows = [(n, "x" * (150_000 if n in (700, 701) else n % 900)) for n in range(4000)]
    parts = [zlib.decompress(part) for _, part in backlog.pack([backlog.Batch("", rows)]).later]
    assert [len(json.loads(part)) for part in parts if len(part) > 100_000] == [1, 1]
    assert [tuple(row) for part in parts for row in json.loads(part)] == rows
