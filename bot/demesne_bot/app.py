"""Putting the bot together."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import discord

from demesne_bot import cogs
from demesne_bot.client import Demesne, ShardedDemesne
from demesne_bot.cogs.base import Cog
from demesne_bot.cogs.guide import catalogue
from demesne_bot.cogs.tree import Tree
from demesne_bot.config import Config, read_config
from demesne_bot.service.lifecycle.backups import back_up_if_due
from demesne_bot.service.store import Store
from demesne_rules.engine.dice import DiceSource, SecretDice

# The bot has no voice features, so the libraries for them are not missed.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def create_bot(
    database: Path | None = None,
    *,
    config: Config | None = None,
    now: Callable[[], datetime] = lambda: discord.utils.utcnow(),
    dice: Callable[[str], DiceSource] = SecretDice,
    shards: int | None = None,
) -> Demesne:
    """The unstarted client. It needs no token, and opens no file until it starts.

    `database` defaults to the configured one. `dice` makes a campaign's dice from its secret.
    `shards` is for when Discord has asked for them.
    """
    for module in walk_packages(cogs.__path__, f"{cogs.__name__}."):
        import_module(module.name)
    every_cog = sorted(Cog.__subclasses__(), key=lambda cog: cog.__name__)
    config = config or (Config() if database else read_config())
    store = Store(database or config.database, now, dice)
    client = Demesne if shards is None else ShardedDemesne
    back_up = partial(back_up_if_due, store, config)
    return client(store, every_cog, Tree, catalogue, back_up, shards, config.departed_days)
