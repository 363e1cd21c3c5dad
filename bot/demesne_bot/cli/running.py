"""`demesne run`."""

import asyncio
import logging
import signal
from itertools import count
from pathlib import Path

import discord

from demesne_bot.app import create_bot
from demesne_bot.cli.health import keep_pulse
from demesne_bot.client import Demesne
from demesne_bot.config import Config, read_config
from demesne_bot.gateway import OUTAGES, ShardsWanted, back_off
from demesne_bot.storage.upkeep.migrating import migrate
from demesne_rules.engine.refusal import Refusal

log = logging.getLogger(__name__)

_WHERE = "Copy it from the Bot page of your application in Discord's developer portal"


def run_bot(config_file: Path | None) -> None:
    config = read_config(config_file)
    token = config.discord_token.get_secret_value().strip() if config.discord_token else ""
    if not token:
        raise Refusal(f"No bot token is set. {_WHERE} into DISCORD_TOKEN.")
    if not (token.isascii() and token.isprintable()):
        raise Refusal(f"The bot token holds characters that no token has. {_WHERE} again.")
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # Libraries stay at warnings: their debug logs hold payloads, and with them players' secrets.
    logging.getLogger("demesne_bot").setLevel(config.log_level.upper())
    # Before logging in, so that a second process is turned away without spending a login.
    migrate(config.database, config.backup_folder)
    asyncio.run(serve(config, token))


async def serve(config: Config, token: str) -> None:
    """Run until SIGTERM or Ctrl-C, then close the connection and the database."""
    loop = asyncio.get_running_loop()
    running = asyncio.create_task(_stay_up(config, token))

    def stop() -> None:
        # A second signal must not cut the tidying short.
        if not running.cancelling():
            running.cancel()

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
    try:
        await running
    except asyncio.CancelledError:
        log.info("Stopped")
    except discord.LoginFailure:
        raise Refusal(f"Discord refused the bot token. {_WHERE} again.") from None


async def _stay_up(config: Config, token: str) -> None:
    """A client logs in only once, so each try has a new one. Once in, it mends its own gateway."""
    shards = None
    for failures in count():
        try:
            await _run(create_bot(config=config, shards=shards), token)
            return
        except ShardsWanted as wanted:
            log.info("Discord asks for %d shards", wanted.count)
            shards = wanted.count
        except OUTAGES as fault:
            await back_off(failures, fault)


async def _run(bot: Demesne, token: str) -> None:
    async with bot:
        pulse = asyncio.create_task(keep_pulse(bot.store.database.path, bot.gateway.is_up))
        try:
            await bot.start(token)
        finally:
            pulse.cancel()
            await bot.wind_down()
