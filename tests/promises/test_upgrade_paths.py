"""A step runs alike over a database and an export. The steps here are made up for the test."""

import json
import sqlite3
from contextlib import closing

import pytest

from demesne_bot.service import undo
from demesne_bot.service.lifecycle import importing
from demesne_bot.storage.tables import drafts
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.upgrades import steps
from demesne_rules.engine.upgrades.step import Step
from demesne_rules.realm.domains.domains import domain_id
from demesne_rules.realm.money.treasury import Treasury
from tests.harness.chance import A_DM
from tests.harness.heavy import checked_world
from tests.harness.kept import FULL, Kept, rows, store_at, unpack
from tests.harness.saga import opened

SMALL = Kept(FULL, 2)
ASHFORD = domain_id("Ashford")


def _treasuries(change):
    def world(stored):
        return {"treasury": dict(change(*each) for each in stored["treasury"].items())}

    return Step(steps.FORMAT, ("treasury",), world)


def _pay_crown(order):
    return order | {"to": "Crown"} if order["tag"] == "pay" else order


DOUBLED = _treasuries(lambda key, body: (key, body | {"cash": body["cash"] * 2}))
FAULTY = {
    "raises": _treasuries(lambda key, body: (key, body["gold"])),
    "writes no model": _treasuries(lambda key, body: (key, body | {"gold": 1})),
    "misfiles": _treasuries(lambda key, body: (f"{key}!", body)),
}


@pytest.fixture
def add_steps(monkeypatch):
    return lambda *added: monkeypatch.setattr(steps, "STEPS", [*steps.STEPS, *added])


@pytest.fixture
def database(tmp_path):
    """With the small campaign alone."""
    with closing(sqlite3.connect(path := unpack(FULL, tmp_path / "old.db"))) as db, db:
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("DELETE FROM campaigns WHERE id = 1")
    return path


async def cash_now_and_at_first(store, number):
    now = (await store.snapshot(number)).world
    for _ in range(2):
        offer = await undo.preview(store, number, A_DM, undo.Reach.TURN)
        await undo.undo(store, number, A_DM, offer.first, offer.last, False)
    earlier = (await store.snapshot(number)).world
    return [world.get(Treasury, ASHFORD).cash for world in (now, earlier)]


async def test_a_step_reaches_entities_undo_images_and_drafts(database, tmp_path, add_steps):
    async with store_at(unpack(FULL, tmp_path / "plain.db")) as store:
        now, earlier = await cash_now_and_at_first(store, 2)
    assert now != earlier
    add_steps(DOUBLED._replace(order=_pay_crown))
    async with store_at(database) as store:
        with SMALL.export.open("rb") as file:
            saved = importing.read(file, None, tmp_path)
        imported = await importing.bring_in(store, 7, saved, None)
        for number in (2, imported.id):
            assert await cash_now_and_at_first(store, number) == [now * 2, earlier * 2]
        (user,), *_ = rows(database, "SELECT user_id FROM drafts WHERE body LIKE '%\"pay\"%'")
        async with store.database.read() as db:
            assert drafts.read(await drafts.find(db, 2, user, "draft")).order.to == "Crown"
    async with store_at(database) as store:
        assert (await store.snapshot(2)).world.get(Treasury, ASHFORD).cash == earlier * 2


@pytest.mark.parametrize("fault", FAULTY)
async def test_a_failing_step_leaves_the_database_as_it_was(database, add_steps, fault):
    def dump():
        with closing(sqlite3.connect(database)) as db:
            return list(db.iterdump())

    before = dump()
    add_steps(DOUBLED, FAULTY[fault])
    with pytest.raises(Refusal, match=r"Cannot upgrade the database .* is as it was"):
        async with store_at(database):
            pass
    assert dump() == before


@pytest.mark.parametrize("body", [{}, {"domain": "ashford"}, {"domain": "a", "cash": None}, 7])
def test_an_old_export_that_a_step_cannot_read_is_refused(add_steps, body):
    add_steps(DOUBLED)
    document = opened(SMALL.export.read_bytes())
    next(record for record in document["world"] if record["kind"] == "treasury")["body"] = body
    with pytest.raises(Refusal, match="does not hold what format 1 does"):
        checked_world(json.dumps(document).encode())
