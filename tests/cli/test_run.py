"""`demesne run`. What ends it before it connects; `tests/wire` has the rest."""

import os
import signal
from pathlib import Path
from unittest.mock import Mock

import discord
import pytest
from typer.testing import CliRunner

from demesne_bot.cli.main import app
from demesne_bot.config import Config, read_config

TOKEN = "not-a-real-token"


@pytest.fixture(autouse=True)
def login(monkeypatch):
    """Set `side_effect` to the way in which logging in fails."""
    attempt = Mock(side_effect=AssertionError("must not log in"))
    monkeypatch.setattr(discord.http.HTTPClient, "static_login", attempt)
    monkeypatch.setattr(signal, "signal", Mock())
    return attempt


def fails(*arguments, token=TOKEN):
    result = CliRunner().invoke(app, ["run", *arguments], env={"DISCORD_TOKEN": token})
    assert result.exit_code == 1
    assert isinstance(result.exception, SystemExit), result.exception
    assert TOKEN not in result.output
    return result.output


@pytest.mark.parametrize("token", [None, "", " "])
def test_a_missing_token(token):
    assert "No bot token is set" in fails(token=token)


def test_a_mangled_token():
    assert "characters that no token has" in fails(token=f"{TOKEN}\n{TOKEN}")


def test_a_refused_token(login):
    login.side_effect = discord.LoginFailure
    assert "Discord refused the bot token" in fails()


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (f"discord_token = {TOKEN}", "is not valid TOML"),
        (f'token = "{TOKEN}"', "token: there is no such entry"),
        ('log_level = "loud"', "log_level: use debug"),
    ],
)
def test_a_bad_config(contents, cause):
    Path("config.toml").write_text(contents)
    assert cause in fails()


def test_a_config_file_that_was_named_must_exist():
    assert "Cannot read gone.toml" in fails("--config", "gone.toml")


def test_the_environment_overrides_the_file(monkeypatch):
    Path("config.toml").write_text(
        'Database = "a.db"\ndiscord_token = "file"', encoding="utf-8-sig"
    )
    assert (read_config().database, read_config().discord_token.get_secret_value()) == (
        Path("a.db"),
        "file",
    )

    monkeypatch.setenv("DEMESNE_DATABASE", "b.db")
    monkeypatch.setenv("DISCORD_TOKEN", "env")
    assert (read_config().database, read_config().discord_token.get_secret_value()) == (
        Path("b.db"),
        "env",
    )


def test_the_example_config_holds_the_defaults(pytestconfig):
    assert read_config(pytestconfig.rootpath / "config.example.toml") == Config()


def test_the_health_check_fails_once_a_killed_bot_s_sign_is_old():
    Path("demesne.db.alive").touch()
    assert CliRunner().invoke(app, ["health"]).exit_code == 0

    os.utime("demesne.db.alive", (0, 0))
    result = CliRunner().invoke(app, ["health"])
    assert result.exit_code == 1
    assert "was killed or is stuck" in result.output
