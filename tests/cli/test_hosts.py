"""Hosts whose Python or terminal differs from the usual."""

import sqlite3
from pathlib import Path

import pytest
from typer.testing import CliRunner

from demesne_bot.cli.main import app
from demesne_bot.storage.upkeep.migrating import migrate
from demesne_rules.engine.refusal import Refusal


def test_an_old_sqlite_is_refused_before_anything_is_made(monkeypatch, tmp_path):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(Refusal, match=r"needs SQLite 3\.35 or later"):
        migrate(tmp_path / "game.db")
    assert list(tmp_path.iterdir()) == []


def test_output_in_cp1252_has_stand_ins_for_what_it_lacks():
    Path("map.csv").write_text("hex,terrain,Köln ✅ −5 東\n0101,hills,x", encoding="utf-8")
    result = CliRunner(charset="cp1252").invoke(app, ["map", "map.csv"])
    assert result.exit_code == 0, result.exception
    assert "Köln OK -5 ?" in result.stdout
