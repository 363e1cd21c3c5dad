"""`demesne run`."""

import asyncio
import logging
import signal
from pathlib import Path

import discord

from demesne_bot.app import create_bot
from demesne_bot.client import Demesne
from demesne_bot.config import read_config
from demesne_bot.delivery.courier import DISCORD_FAULTS
from demesne_bot.storage.migrating import migrate
from demesne_rules.core.refusal import Refusal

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
    asyncio.run(serve(create_bot(config=config), token))


async def serve(bot: Demesne, token: str) -> None:
    """Run until SIGTERM or Ctrl-C, then close the connection and the database."""
    loop = asyncio.get_running_loop()
    try:
        async with bot:
            running = asyncio.create_task(bot.start(token))
            for stop in (signal.SIGTERM, signal.SIGINT):
                signal.signal(stop, lambda *_: loop.call_soon_threadsafe(running.cancel))
            await running
    except asyncio.CancelledError:
        log.info("Stopped")
    except discord.LoginFailure:
        raise Refusal(f"Discord refused the bot token. {_WHERE} again.") from None
    except (*DISCORD_FAULTS, discord.GatewayNotFound, discord.ConnectionClosed) as fault:
        raise _unreachable(fault) from None


def _unreachable(cause: object) -> Refusal:
    return Refusal(f"Cannot reach Discord: {str(cause)[:200] or 'the connection timed out'}")
