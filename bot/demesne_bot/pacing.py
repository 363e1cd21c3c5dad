"""Keeping under Discord's limit of 50 requests a second, which discord.py learns only by a 429."""

import aiohttp
from aiolimiter import AsyncLimiter

_BURST = 5
_A_SECOND = 40
_EXEMPT = ("/interactions/", "/webhooks/")


class Pacer:
    """Requests take turns. A campaign makes one at a time, so each gets an equal share."""

    def __init__(self) -> None:
        self._limiter = AsyncLimiter(_BURST, _BURST / _A_SECOND)

    async def wait(self, path: str) -> None:
        """Replies to interactions do not count against the limit, and never wait."""
        if not any(part in path for part in _EXEMPT):
            await self._limiter.acquire()

    def trace(self) -> aiohttp.TraceConfig:
        async def before(
            _session: object, _context: object, request: aiohttp.TraceRequestStartParams
        ) -> None:
            await self.wait(request.url.path)

        trace = aiohttp.TraceConfig()
        trace.on_request_start.append(before)
        return trace
