"""An export is untrusted. DEMESNE_FUZZ sets how many changed files are tried."""

import gzip
import io
import json
import os
import random
import zipfile
from contextlib import suppress

import pytest

from demesne_bot.service import importing
from demesne_bot.service.undo import Reach
from demesne_bot.storage import export_file
from demesne_rules.campaign.document import from_document, to_document
from demesne_rules.engine.refusal import Refusal
from tests.harness.saga import import_elsewhere, kept_export, opened, seeded
from tests.harness.table import Table, text

ROUNDS = int(os.environ.get("DEMESNE_FUZZ", "8"))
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


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


async def test_a_world_comes_back_from_its_document():
    world = (await importing.read(kept_export(), None)).world
    assert list(from_document(json.loads(json.dumps(to_document(world))))) == list(world) != []


def test_it_reads_the_same_however_it_was_saved(document):
    pretty = json.dumps(document, indent=2, sort_keys=True, ensure_ascii=False)
    for data in (
        pretty.replace("\n", "\r\n").encode("utf-8-sig"),
        pretty.encode("utf-16"),
        zipped({"saga/a.json": pretty, "saga/": "", "__MACOSX/._a.json": "x"}),
        zipped({"a.json.gz": kept_export()}),
    ):
        assert export_file.is_export(data)
        read = export_file.contents_of(data, limited=True)
        assert read == export_file.contents_of(kept_export(), limited=True)


def test_maps_are_not_taken_for_exports():
    workbook = zipped({"[Content_Types].xml": "<a/>", "xl/workbook.xml": "<a/>"})
    maps = (b"hex,terrain\n0101,hills", gzip.compress("<?xml".encode("utf-16")), workbook, b"")
    assert not any(map(export_file.is_export, maps))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: kept_export()[:-200], "cut short"),
        (lambda: gzip.decompress(kept_export())[:-200], "JSON breaks at line 1"),
        (lambda: '{"a": "é"}'.encode("cp1252"), "no longer UTF-8"),
        (lambda: b'{"format": "demesne-campaign", "version": "1"}', "turned into text"),
        (lambda: b'{"hexes": []}', "not a file that /campaign export made"),
        (lambda: b'{"a":' + b"[" * 100_000, "damaged"),
        (lambda: b'{"a":' + b"9" * 100_000 + b"}", "damaged"),
        (lambda: gzip.compress(b"{") + gzip.compress(b" " * 2**20) * 5000, "128 MiB"),
        (lambda: b'{"a":[' + b"[]," * 5_000_000 + b"[]]}", "values"),
    ],
)
async def test_a_broken_or_swollen_file_is_refused(make, cause):
    with pytest.raises(Refusal, match=cause):
        await importing.read(make(), None)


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
async def test_a_file_that_does_not_hang_together_is_refused(document, change, cause, monkeypatch):
    monkeypatch.setattr("demesne_rules.campaign.soundness.SMALL", 0)
    change(document)
    with pytest.raises(Refusal, match=f"Nothing was imported.*{cause}"):
        await importing.read(json.dumps(document).encode(), None)


async def test_checking_has_a_time_limit(monkeypatch):
    monkeypatch.setattr(importing, "SECONDS_TO_CHECK", -1)
    with pytest.raises(Refusal, match="too long to check"):
        await importing.read(kept_export(), None)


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
        await importing.read(data, None)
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
                assert "world" in export_file.contents_of(bytes(data), limited=True)[0]
