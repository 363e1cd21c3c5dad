"""An export is untrusted."""

import gzip
import io
import json
import random
import zipfile
from contextlib import suppress

import pytest

from demesne_bot.service.undo import Reach
from demesne_bot.storage.exports import export_file
from demesne_rules.campaign.document import from_document, to_document
from demesne_rules.engine.refusal import Refusal
from tests.harness.fuzz import FUZZ
from tests.harness.heavy import checked_world
from tests.harness.saga import import_elsewhere, kept_export, opened, seeded
from tests.harness.table import Table, text

ROUNDS = 8 * FUZZ
SETTINGS = {"kind": "campaign.settings", "body": {"starting_treasury": "100000"}}


@pytest.fixture
def document():
    return opened(kept_export())


def body(document, kind):
    return next(entity["body"] for entity in document["world"] if entity["kind"] == kind)


def drop(document, kind):
    document["world"] = [entity for entity in document["world"] if entity["kind"] != kind]


def image(document, kind):
    return next(row for row in document["before_images"] if row["kind"] == kind and row["body"])


def contents(data):
    file = io.BytesIO(data)
    version = export_file.format_of(file, limited=True)
    return {name: list(rows) for name, rows in export_file.parts_of(file)}, version


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def test_a_world_comes_back_from_its_document():
    world = checked_world(kept_export())
    stored = [(entity, entity.model_dump_json()) for entity in world]
    document = to_document((entity.tag, entity.key, body) for entity, body in stored)
    assert list(from_document(map(json.loads, document))) == stored != []


def test_it_reads_the_same_however_it_was_saved(document):
    pretty = json.dumps(document, indent=2, sort_keys=True, ensure_ascii=False)
    for data in (
        pretty.replace("\n", "\r\n").encode("utf-8-sig"),
        pretty.encode("utf-16"),
        zipped({"saga/a.json": pretty, "saga/": "", "__MACOSX/._a.json": "x"}),
        zipped({"a.json.gz": kept_export()}),
    ):
        assert export_file.is_export(data)
        assert contents(data) == contents(kept_export())
    assert list(checked_world(pretty.encode("utf-16"))) == list(checked_world(kept_export()))


def test_maps_are_not_taken_for_exports():
    workbook = zipped({"[Content_Types].xml": "<a/>", "xl/workbook.xml": "<a/>"})
    maps = (b"hex,terrain\n0101,hills", gzip.compress("<?xml".encode("utf-16")), workbook, b"")
    assert not any(map(export_file.is_export, maps))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: kept_export()[:-200], "cut short"),
        (lambda: gzip.decompress(kept_export())[:-200], "JSON breaks at row .* of “"),
        (lambda: '{"a": "é"}'.encode("cp1252"), "no longer UTF-8"),
        (lambda: b'{"format": "demesne-campaign", "version": "1"}', "turned into text"),
        (lambda: b'{"hexes": []}', "not a file that /campaign export made"),
        (lambda: b'{"a":' + b"[" * 100_000, "damaged"),
        (lambda: b'{"a":' + b"9" * 100_000 + b"}", "JSON breaks at its start"),
        (lambda: gzip.compress(b"{") + gzip.compress(b" " * 2**20) * 5000, "128 MiB"),
        (lambda: b'{"a":[' + b"[]," * 5_000_000 + b"[]]}", "values"),
    ],
)
def test_a_broken_or_swollen_file_is_refused(make, cause):
    with pytest.raises(Refusal, match=cause):
        checked_world(make())


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda d: drop(d, "charter"), "charter is missing"),
        (lambda d: drop(d, "treasury"), "needs the treasury"),
        (lambda d: drop(d, "region"), "needs the region"),
        (lambda d: drop(d, "serial"), "could never have been asked"),
        (lambda d: drop(d, "dominion.lordship"), "cannot work out"),
        (lambda d: d["world"].append(d["world"][0]), "is there twice"),
        (lambda d: d["world"].append({"kind": "dragon", "body": {}}), "nothing of the kind"),
        (lambda d: body(d, "treasury").update(cash=-1), "A treasury is wrong. cash"),
        (lambda d: body(d, "treasury").update(cash="1200"), "cash: .* without quotes"),
        (lambda d: image(d, "treasury")["body"].update(cash="12"), "cash: .* without quotes"),
        (lambda d: d.update(world=[SETTINGS]), "treasury: .* without quotes"),
        (lambda d: body(d, "treasury").update(cash=str(2**63 - 1)), "OverflowError"),
        (lambda d: body(d, "hex").update(holder="nobody"), "needs the domain “nobody”"),
        (lambda d: body(d, "domain").update(overlord=body(d, "domain")["id"]), "in a circle"),
        (lambda d: body(d, "domain").update(players=[str(2**64)]), "not Discord's ids"),
        (lambda d: body(d, "matter").update(audience=["everyone", ""]), "never have been asked"),
        (lambda d: body(d, "matter")["question"].update(tag="nothing"), "cannot read"),
        (lambda d: body(d, "dominion.assessment").update(factor="1e999999999"), "out of all range"),
        (lambda d: image(d, "treasury")["body"].update(cash="lots"), "A treasury is wrong"),
        (lambda d: image(d, "treasury").update(key="other"), "under the wrong name"),
        (lambda d: image(d, "treasury").update(body=None), "needs the treasury"),
        (lambda d: d["journal"][-1].update(undoable=False), "does not agree"),
        (lambda d: d["journal"][0].update(summary="\ud800"), "not text"),
        (lambda d: d["ledger"][0].update(entry_id=10**6), "journal lacks"),
        (lambda d: d["ledger"][0].update(domain="nobody"), "“nobody”, which is missing"),
        (lambda d: d["members"].append(d["members"][0]), "is there twice"),
        (lambda d: d["posts"][0].update(version=1), "version: there is no such entry"),
        (lambda d: d["posts"][0]["body"].update(cards=[]), "Discord could show"),
        (lambda d: d["campaigns"][0].update(guild_id=1), "guild_id: there is no such entry"),
        (lambda d: d["campaigns"][0]["pace"].update(days=[]), "from 0 to 6"),
        (lambda d: d["campaigns"][0]["pace"].update(zone="Mars"), "time zone"),
    ],
)
def test_a_file_that_does_not_hang_together_is_refused(document, change, cause, monkeypatch):
    monkeypatch.setattr("demesne_rules.campaign.soundness.SMALL", 0)
    change(document)
    with pytest.raises(Refusal, match=f"Nothing was imported.*{cause}"):
        checked_world(json.dumps(document).encode())


def test_a_part_that_is_there_twice_is_refused():
    doubled = gzip.decompress(kept_export()).replace(b'"world":', b'"members":[],"world":', 1)
    with pytest.raises(Refusal, match="“members” is there twice"):
        checked_world(doubled)


def test_text_is_whole_wherever_the_pieces_are_cut(monkeypatch):
    monkeypatch.setattr(export_file, "_PIECE", 7)
    names = [{"name": "x" * n + "🏰é\\ud800", "size": 1.5} for n in range(14)]
    for text_only in (True, False):
        data = json.dumps({"names": names}, ensure_ascii=text_only).encode("utf-16")
        assert [list(rows) for _, rows in export_file.parts_of(io.BytesIO(data))] == [names]


def test_writing_gives_up_as_soon_as_it_is_too_large():
    chance = random.Random(1)
    rows = (chance.randbytes(500).hex() for _ in range(1000))
    with pytest.raises(export_file.TooLarge):
        export_file.write(io.BytesIO(), [("ledger", rows)], 10_000)
    assert len(list(rows)) > 800


ODD = (None, True, -1, 0, 7, 10**9, 2**63, 1.5, "", "x", "@everyone", "9999", "x" * 5000, [], {})


def mangle(document, chance):
    """Replace, remove or repeat one value, at any depth."""
    holder, key = document, chance.choice([*document, *["world"] * 10, "before_images"])
    while isinstance(holder[key], dict | list) and holder[key] and chance.random() < 0.93:
        holder = holder[key]
        key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    action = chance.random()
    if action < 0.2:
        del holder[key]
    elif action < 0.3 and isinstance(holder, list):
        holder.append(holder[key])
    else:
        alike = [odd for odd in ODD if type(odd) is type(holder[key])]
        holder[key] = chance.choice(alike if alike and action < 0.8 else ODD)


@pytest.mark.parametrize("seed", range(ROUNDS))
async def test_a_changed_file_is_refused_or_can_be_played(seed, document, tmp_path, caplog):
    mangle(document, random.Random(seed))
    data = json.dumps(document).encode()
    try:
        checked_world(data)
    except Refusal:
        return
    table = await Table.open(tmp_path / "game.db", seeded, caplog)
    try:
        other, reply = await import_elsewhere(table, data)
        assert "is ready" in text(reply)
        for command in ("inbox", "domain sheet", "domain history"):
            await other.dm.slash(other.desk, command, domain="Ashford")
        for command in ("chronicle", "inbox", "clock resume", "clock advance", "campaign export"):
            await other.dm.slash(other.desk, command)
        for _ in range(2):
            offer = await other.dm.slash(other.desk, "dm undo", back=Reach.TURN.value)
            if offer.response.components:
                await other.dm.click(offer.response, label="Undo")
    finally:
        await table.close()


def test_changed_bytes_are_refused_or_read():
    chance, packed = random.Random(1), kept_export()
    for _ in range(ROUNDS * 10):
        data = bytearray(chance.choice([packed, zipped({"a.gz": packed})]))
        data[chance.choice([1, -1]) * chance.randrange(120)] = chance.randrange(256)
        with suppress(Refusal):
            if export_file.is_export(bytes(data)):
                assert "world" in contents(bytes(data))[0]
