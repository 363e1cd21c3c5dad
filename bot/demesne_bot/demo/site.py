"""One lasting address for simcord's page, with a way between people and channels added to it.

The page may not be framed and each preview has a new address, so its requests are passed along.
"""

import asyncio
import secrets
import socket
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from importlib.resources import files

from aiohttp import ClientSession, hdrs, web
from aiohttp.typedefs import Handler

from demesne_bot.demo.seat import Seat

_KEY = "X-Simcord-Capability"
_FILES = {
    "/demo/visit.js": "text/javascript",
    "/demo/typing.js": "text/javascript",
    "/demo/visit.css": "text/css",
}
_SEAT = ("as", "in", "at", "zone")
# A little more than simcord takes, so that the refusal of a large upload is its own.
_LARGEST_REQUEST = 27 * 2**20

Guide = Mapping[str, Sequence[str]]


@asynccontextmanager
async def serving(listener: socket.socket, seat: Seat, guide: Guide) -> AsyncIterator[str]:
    """Gives the address, which ends in the key that every request about the game must bring."""
    host, port = listener.getsockname()
    async with ClientSession() as client:
        site = _Site(seat, guide, client)
        runner = web.AppRunner(site.application(), access_log=None)
        await runner.setup()
        try:
            await seat.take()
            await web.SockSite(runner, listener).start()
            yield f"http://{host}:{port}/#{site.key}"
        finally:
            await runner.cleanup()
            await seat.leave()


class _Site:
    def __init__(self, seat: Seat, guide: Guide, client: ClientSession) -> None:
        self.key = secrets.token_urlsafe(16)
        self._seat, self._guide, self._client = seat, guide, client
        # No preview is closed under a request that it is still answering.
        self._in_use = asyncio.Lock()

    def application(self) -> web.Application:
        app = web.Application(client_max_size=_LARGEST_REQUEST)
        app.add_routes(
            [
                web.get("/", self._page),
                *(web.get(path, _own_file) for path in _FILES),
                web.post("/demo/seat", self._keyed(self._take_seat)),
                web.get("/demo/choices", self._keyed(self._choices)),
                web.route("*", "/api/{rest:.+}", self._pass_along),
                web.get("/{file:.+}", self._simcord_file),
            ]
        )
        return app

    def _has_key(self, request: web.Request) -> bool:
        return request.headers.get(_KEY) == self.key

    def _keyed(self, handler: Handler) -> Handler:
        async def checked(request: web.Request) -> web.StreamResponse:
            if not self._has_key(request):
                raise web.HTTPUnauthorized
            return await handler(request)

        return checked

    async def _take_seat(self, request: web.Request) -> web.Response:
        async with self._in_use:
            taken = await self._seat.take(*(request.query.get(key, "") for key in _SEAT))
        return web.json_response({**taken, "guide": self._guide})

    async def _choices(self, request: web.Request) -> web.Response:
        return web.json_response(self._seat.choices(request.query.get("as", "")))

    async def _page(self, request: web.Request) -> web.Response:
        """Our script takes the seat, and only then starts simcord's."""
        page = await self._pass_along(request)
        page.text = (
            (page.text or "")
            .replace("app.js", "demo/visit.js")
            .replace("</head>", '<link rel="stylesheet" href="/demo/visit.css"></head>')
        )
        return page

    async def _simcord_file(self, request: web.Request) -> web.Response:
        """Every move loads the page anew, and its fonts alone are 30 MB."""
        file = await self._pass_along(request)
        file.headers[hdrs.CACHE_CONTROL] = "max-age=3600"
        file.headers.popall(hdrs.PRAGMA, None)
        return file

    async def _pass_along(self, request: web.Request) -> web.Response:
        """simcord checks a key too, so it gets its own only from a request that brought ours."""
        body = await request.read()
        wanted = (hdrs.CONTENT_TYPE, "X-Simcord-Context")
        headers = {name: request.headers[name] for name in wanted if name in request.headers}
        async with self._in_use:
            preview = self._seat.address
            if self._has_key(request):
                headers[_KEY] = preview.fragment
            async with self._client.request(
                request.method,
                preview.with_path(request.path).with_query(request.query),
                headers=headers,
                data=body,
            ) as answer:
                reply = web.Response(
                    status=answer.status, headers=answer.headers, body=await answer.read()
                )
        reply.headers.popall(hdrs.CONTENT_LENGTH, None)
        return reply


async def _own_file(request: web.Request) -> web.Response:
    text = (files(__package__) / "page" / request.url.name).read_text(encoding="utf-8")
    return web.Response(text=text, content_type=_FILES[request.path])
