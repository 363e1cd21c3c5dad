"""What every earlier format saved still opens with the same figures, plays on and undoes."""

import asyncio
import json
import re
import shutil
from contextlib import suppress
from copy import deepcopy
from datetime import timedelta
from fnmatch import fnmatchcase

import pytest

from demesne_bot.render.cards import cards
from demesne_bot.service import orders, undo
from demesne_bot.service.lifecycle import importing
from demesne_bot.storage.tables import drafts
from demesne_rules.campaign.decide import decide
from demesne_rules.campaign.rules import RULES
from demesne_rules.campaign.soundness import check_references, check_sheets
from demesne_rules.engine.audience import REFEREE, Actor
from demesne_rules.engine.calendar import YEAR
from demesne_rules.engine.matters import Matter, Stage
from demesne_rules.engine.model import Entity
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.upgrades import format_1
from demesne_rules.engine.upgrades.steps import FORMAT, STEPS, steps_after
from demesne_rules.engine.world import Charter
from demesne_rules.realm.desk.answers import Answer, options_of
from demesne_rules.realm.domains.domains import domain_id
from demesne_rules.realm.money.treasury import Treasury
from tests.harness.chance import A_DM
from tests.harness.heavy import entities_of
from tests.harness.kept import (
    FOLDERS,
    FULL,
    Kept,
    campaigns_in,
    format_of,
    read,
    rows,
    store_at,
    unpack,
)
from tests.harness.saga import play_turn, seeded, world_of
from tests.harness.shapes import figures
from tests.harness.table import text

KEPT = [kept for folder in FOLDERS for kept in campaigns_in(folder)]
IN_FULL = KEPT[1:]
"""The first folder has no figures and no drafts."""

REWORKED: dict[str, str] = {}
"""The figures that a mended rule works out differently, by a pattern of their names, and why."""


@pytest.fixture
def dice():
    return seeded


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """Each folder's upgraded database, with its worlds. Copy it to change it."""

    def database(folder):
        async def upgrade():
            async with store_at(path) as store:
                return {k: (await store.snapshot(k.number)).world for k in campaigns_in(folder)}

        path = unpack(folder, tmp_path_factory.mktemp("kept") / "game.db")
        return path, asyncio.run(upgrade())

    return {folder: database(folder) for folder in FOLDERS}


@pytest.fixture
def world(kept, upgraded):
    return upgraded[kept.folder][1][kept]


@pytest.fixture
async def store(kept, upgraded, tmp_path):
    shutil.copy(upgraded[kept.folder][0], tmp_path / "copy.db")
    async with store_at(tmp_path / "copy.db") as store:
        yield store


@pytest.mark.parametrize("kept", KEPT, ids=str)
def test_the_database_and_the_export_give_one_world_and_one_past(kept, world, upgraded, tmp_path):
    with kept.export.open("rb") as file:
        saved = importing.read(file, None, tmp_path)
    assert entities_of(saved) == list(world)
    stored = rows(
        upgraded[kept.folder][0],
        f"""SELECT place, kind, key, before_images.body FROM before_images JOIN
        (SELECT id, row_number() OVER (ORDER BY id) AS place FROM journal
        WHERE campaign_id = {kept.number}) ON id = entry_id""",
    )
    imported = rows(saved.staged, "SELECT entry_id, kind, key, body FROM staged_before_images")

    def as_entities(images):
        kinds = RULES.kinds(Entity)
        return {
            (n, k, key): body and kinds[k].model_validate_json(body) for n, k, key, body in images
        }

    assert stored
    assert as_entities(imported) == as_entities(stored)


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_no_key_has_changed_without_a_step(folder, upgraded):
    kinds = RULES.kinds(Entity)
    for table in ("entities", "before_images"):
        query = f"SELECT kind, key, body FROM {table} WHERE body IS NOT NULL"
        for kind, key, body in rows(upgraded[folder][0], query):
            assert kinds[kind].model_validate_json(body).key == key, kind


def test_the_keys_that_the_first_exports_leave_out_are_known(tmp_path):
    path = unpack(FULL, tmp_path / "old.db")
    for table in ("entities", "before_images"):
        for kind, key, body in rows(path, f"SELECT kind, key, body FROM {table}"):
            assert body is None or format_1.key_of(kind, json.loads(body)) == key, kind


@pytest.mark.parametrize("kept", IN_FULL, ids=str)
def test_it_opens_with_the_same_figures(kept, world):
    shown, now = read(kept.folder, "figures")[kept.number - 1], figures(world)
    assert now.keys() == shown.keys()
    changed = [
        f"{name} of {domain}: {value} → {now[domain].get(name)}"
        for domain in shown
        for name, value in shown[domain].items()
        if now[domain].get(name) != value and not any(fnmatchcase(name, p) for p in REWORKED)
    ]
    assert changed == []


@pytest.mark.parametrize("kept", KEPT, ids=str)
def test_every_open_question_can_be_shown_and_answered(kept, world):
    assert world.all(Matter)
    for matter in world.all(Matter):
        assert cards(matter.present(world))[0].title
        closed = []
        for option in options_of(world.seen_by(matter.audience), matter):
            answer = Answer(matter=matter.id, option=option.id, words="Ride out.")
            # One answer may cost too much, or have been overtaken.
            with suppress(Refusal):
                closed.append(
                    not decide(world, answer, REFEREE, seeded("")).world.find(Matter, matter.id)
                )
        assert any(closed), matter


@pytest.mark.parametrize("kept", campaigns_in(FULL), ids=str)
async def test_a_waiting_order_can_be_confirmed(kept, world, store):
    waiting = {}
    async with store.database.read() as db:
        query = f"SELECT user_id FROM drafts WHERE campaign_id = {kept.number}"
        for (user,) in rows(store.database.path, query):
            waiting[drafts.read(await drafts.find(db, kept.number, user, "draft")).order.tag] = user
    assert len(waiting) == 2
    await orders.confirm(store, kept.number, Actor(waiting["pay"]), "draft", in_court=False)
    later = (await store.snapshot(kept.number)).world
    cash = [each.get(Treasury, domain_id("Ashford")).cash for each in (world, later)]
    assert cash[0] - cash[1] == 125_00


@pytest.mark.parametrize("kept", IN_FULL, ids=str)
async def test_it_undoes_through_the_turns_before_the_upgrade(kept, world, store):
    for back in (1, 2):
        offer = await undo.preview(store, kept.number, A_DM, undo.Reach.TURN)
        await undo.undo(store, kept.number, A_DM, offer.first, offer.last, False)
        earlier = (await store.snapshot(kept.number)).world
        assert earlier.turn == world.turn - back
        check_references(earlier)
        check_sheets(earlier)


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_each_step_is_pure(folder, tmp_path):
    assert [step.format for step in STEPS] == sorted(min(step.format, FORMAT) for step in STEPS)
    path = unpack(folder, tmp_path / "old.db")
    for kept in campaigns_in(folder):
        world, its = {}, f"WHERE campaign_id = {kept.number}"
        for kind, key, body in rows(path, f"SELECT kind, key, body FROM entities {its}"):
            world.setdefault(kind, {})[key] = json.loads(body)
        given = rows(path, f"SELECT tag, body FROM journal {its}")
        given = [{"tag": tag} | json.loads(body) for tag, body in given]
        for step in steps_after(format_of(folder)):
            shown = {kind: world.get(kind, {}) for kind in step.kinds}
            untouched = deepcopy((shown, given))
            once, twice = (
                (step.world({k: dict(v) for k, v in shown.items()}), list(map(step.order, given)))
                for _ in range(2)
            )
            assert (shown, given) == untouched, step
            assert list(once) == json.loads(json.dumps(twice)), step
            world, given = world | {kind: once[0].get(kind, {}) for kind in shown}, once[1]


async def open_export(server, folder):
    file = ("export.json.gz", Kept(folder, 1).export.read_bytes())
    assert "is ready" in text(await server.dm.slash(server.hall, "campaign import", file=file))


async def open_database(server, folder):
    """The simulated server is new, so to the bot its role and channels have all been deleted."""
    await server.stop_bot()
    server.database = unpack(folder, server.database.with_name("old.db"))
    server.sql("UPDATE campaigns SET guild_id = id, dm_role_id = NULL, category_id = NULL")
    server.sql(f"UPDATE campaigns SET guild_id = {server.guild.id} WHERE id = 1")
    server.sql("UPDATE channels SET channel_id = 1")
    await server.start_bot()
    await server.dm.slash(server.hall, "campaign check")


async def go_back(server, reach="the last turn, and every order since"):
    offer = await server.dm.slash(server.desk, "dm undo", back=reach)
    await server.dm.click(offer.response, label="Undo")
    assert "Taken back" in text(offer)
    return await world_of(server)


def last_entry(server):
    return server.sql("SELECT max(id) FROM journal WHERE campaign_id = 1 AND NOT undone")


async def back_to_entry(server, entry):
    while last_entry(server) > entry:
        await go_back(server, "the last order")
    return await world_of(server)


@pytest.mark.parametrize("open_it", [open_database, open_export])
async def test_the_saga_plays_on_and_undoes(server, open_it):
    await open_it(server, FOLDERS[0])
    dm, saved, last = server.dm, await world_of(server), last_entry(server)
    assert len(saved.get(Charter).systems) == 5
    assert {matter.stage for matter in saved.all(Matter)} == set(Stage)
    assert server.waiting(server.court("Ashford")) + server.waiting(server.court("Carrow"))
    assert "Treasury" in await server.sheet(dm, domain="Ashford")
    told = text(await dm.slash(server.desk, "chronicle", year=1))
    assert re.search(r"The Marches begins\S* · \w", told)
    news = text(await dm.slash(server.desk, "inbox", domain="Ashford"))
    assert re.search(r"Statement of Ashford.* · \w", news)
    await play_turn(server, dm, server.desk)
    assert (await world_of(server)).turn == saved.turn + 1
    await go_back(server)
    assert list(await back_to_entry(server, last)) == list(saved)
    assert (await go_back(server)).turn == saved.turn - 1
    await play_turn(server, dm, server.desk)
    assert (await world_of(server)).week == saved.week


@pytest.mark.parametrize(("open_it", "weeks"), [(open_database, YEAR), (open_export, YEAR // 4)])
async def test_the_long_war_plays_on_and_undoes_past_the_upgrade(server, open_it, weeks):
    """Both give one world, as is checked above, so one of them plays the whole year."""
    await open_it(server, FULL)
    dm, saved, last = server.dm, await world_of(server), last_entry(server)
    assert "Treasury" in await server.sheet(dm, domain="Ashford")
    # Its last turn was another DM's, so it must not be too recent.
    await dm.slash(server.desk, "clock pause")
    server.now += timedelta(weeks=1)
    await dm.slash(server.desk, "clock pace", turn="season")
    while (await world_of(server)).week < saved.week + weeks:
        await play_turn(server, dm, server.desk)
    assert weeks < YEAR or "Year 3 begins" in server.read(server.chronicle)
    while (await world_of(server)).turn > saved.turn:
        await go_back(server)
    assert list(await back_to_entry(server, last)) == list(saved)
    assert (await go_back(server)).turn == saved.turn - 1
