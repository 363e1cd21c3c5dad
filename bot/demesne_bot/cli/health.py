"""`demesne health`. A connected bot keeps touching a file beside its database."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import typer

from demesne_bot.config import read_config
from demesne_bot.storage.upkeep.locking import real
from demesne_rules.engine.refusal import Refusal

_PULSE_SECONDS = 5.0
_STALE_SECONDS = 60.0


def _pulse_of(database: Path) -> Path:
    return Path(f"{real(database)}.alive")


async def keep_pulse(database: Path, is_up: Callable[[], bool]) -> None:
    """On the event loop, so that a bot that is stuck has no pulse."""
    try:
        while True:
            _mark(database, alive=is_up())
            await asyncio.sleep(_PULSE_SECONDS)
    finally:
        _mark(database, alive=False)


def _mark(database: Path, *, alive: bool) -> None:
    # A disk that refuses this fails the check, and must not end the bot.
    with suppress(OSError):
        if alive:
            _pulse_of(database).touch()
        else:
            _pulse_of(database).unlink(missing_ok=True)


def check_health(config_file: Path | None) -> None:
    database = read_config(config_file).database
    try:
        age = time.time() - _pulse_of(database).stat().st_mtime
    except FileNotFoundError:
        raise Refusal(
            f"No bot on {database} is connected. It is stopped, or waiting for Discord."
        ) from None
    except OSError as error:
        raise Refusal(f"Cannot look beside {database}: {error.strerror}.") from None
    if abs(age) > _STALE_SECONDS:
        raise Refusal(f"The bot on {database} was killed or is stuck: no sign for {age:,.0f} s.")
    typer.echo("The bot is connected to Discord.")
