"""The bot on a simulated server, with a database that lasts no longer than it does."""

from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from demesne_bot.app import create_bot
from demesne_bot.demo.server import Server, is_refusal, unexpected_errors
from demesne_rules.engine.dice import SecretDice


class _Env(simcord.Env):
    def errors_since(self, cursor: int) -> tuple[BaseException, ...]:
        """simcord's page would take a refused command for a crash, and leave it in the box."""
        return tuple(error for error in super().errors_since(cursor) if not is_refusal(error))


def _seeded(seed: int) -> Callable[[str], SecretDice]:
    """The seed stands in for the first secret only, so that fresh dice are fresh."""
    keys: dict[str, str] = {}
    return lambda secret: SecretDice(keys.setdefault(secret, secret if keys else str(seed)))


@asynccontextmanager
async def simulation(seed: int) -> AsyncIterator[Server]:
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(prefix="demesne-demo-"))
        bot = create_bot(Path(folder) / "demo.db", dice=_seeded(seed))
        stack.push_async_callback(bot.close)
        env = _Env(bot, settle_timeout=60)
        env.backend.bot_user.name = "Demesne"
        await env.start()
        stack.push_async_callback(env.shutdown)
        # Simulated time stands still, so nothing would ever fall due.
        bot.scheduler.shutdown()
        yield Server(env)
        if failures := unexpected_errors(env):
            raise failures[0]
