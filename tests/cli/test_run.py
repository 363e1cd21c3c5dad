"""`demesne run`. The network is never used: each test replaces the call that would use it."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from unittest.mock import AsyncMock, Mock

import aiohttp
import discord
import pytest
from typer.testing import CliRunner

from demesne_bot.cli.main import app
from demesne_bot.client import Demesne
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


@pytest.mark.parametrize("fault", [aiohttp.ClientConnectionError("no route"), TimeoutError()])
def test_an_unreachable_discord(login, fault):
    login.side_effect = fault
    assert "Cannot reach Discord" in fails()


def test_discord_says_how_many_shards_to_run(monkeypatch):
    launched = []

    async def launch(_bot, _gateway, shard_id, **_):
        launched.append(shard_id)
        if shard_id == 2:
            raise OSError

    monkeypatch.setattr(Demesne, "login", AsyncMock())
    monkeypatch.setattr(Demesne, "launch_shard", launch)
    gateway = AsyncMock(return_value=(3, "wss://localhost", None))
    monkeypatch.setattr(discord.http.HTTPClient, "get_bot_gateway", gateway)
    fails()
    assert launched == [0, 1, 2]


def test_an_unreachable_gateway(monkeypatch):
    async def logged_in(*_):
        pass

    monkeypatch.setattr(Demesne, "login", logged_in)
    monkeypatch.setattr(discord.http.HTTPClient, "request", Mock(side_effect=OSError))
    assert "Cannot reach Discord" in fails()


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (f"discord_token = {TOKEN}", "is not valid TOML"),
        (f'token = "{TOKEN}"', "token: there is no such entry"),
        ('log_level = "loud"', "log_level: Input should be 'debug'"),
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


ON_THE_SIMULATOR = """
import asyncio, simcord
from demesne_bot.cli.main import app
from demesne_bot.client import Demesne

async def start(bot, token):
    async with simcord.run(bot):
        await asyncio.Event().wait()

Demesne.start = start
app(["run"])
"""


def test_it_logs_the_invite_link_and_stops_cleanly_on_sigterm():
    env = os.environ | {"DISCORD_TOKEN": TOKEN, "DEMESNE_LOG_LEVEL": "DEBUG"}
    command = [sys.executable, "-c", ON_THE_SIMULATOR]
    with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as process:
        log = ""
        for line in process.stderr:
            log += line
            if "is ready" in line:
                process.send_signal(signal.SIGTERM)

    assert process.returncode == 0, log
    # What is needed in a channel, with Manage Channels and Roles; and with private threads alone.
    assert "permissions=360777370688" in log
    assert "scope=bot+applications.commands&permissions=361045806160" in log
    assert log.endswith("Stopped\n")
    assert TOKEN not in log
    assert {path.name for path in Path().iterdir()} - {"demesne.db.lock"} == {"demesne.db"}
