"""simcord's backend, served as Discord's HTTP API."""

import asyncio
import json
from dataclasses import dataclass
from fnmatch import fnmatch
from io import BytesIO

import discord
from aiohttp import web
from simcord.backend.cdn import CDN_BASE
from simcord.backend.errors import BackendError
from simcord.http import router

TOKEN = "not-a-real-token"


@dataclass
class Fault:
    method: str
    path: str
    status: int | None
    """None never answers."""
    body: dict
    times: float
    carried_out: bool
    hits: int = 0


class Api:
    def __init__(self, backend, gateway):
        self.backend, self.gateway = backend, gateway
        self.token, self.logins_left = TOKEN, 1000
        self.faults, self.nonces, self.gaps = [], {}, []

    def fail(self, method, path, status, *, times=float("inf"), carried_out=False, **body):
        """Answer with this status, and a body such as `code=60003` or `retry_after=1336`.

        `method` and `path` are patterns. With `carried_out`, only the reply goes wrong.
        """
        self.faults.append(Fault(method, path, status, body, times, carried_out))
        return self.faults[-1]

    def mend(self):
        self.faults.clear()

    async def serve_file(self, request):
        return web.Response(body=self.backend.cdn.get(f"{CDN_BASE}/{request.match_info['path']}"))

    async def serve(self, request):
        method, path = request.method, f"/{request.match_info['path']}"
        body, files = await _read(request)
        has_own_token = path.startswith(("/interactions/", "/webhooks/"))
        if not has_own_token and request.headers.get("Authorization") != f"Bot {self.token}":
            return self._reply(401, {"code": 0, "message": "401: Unauthorized"})
        fault = self._fault_for(method, path)
        if fault is None or fault.carried_out:
            reply = self._carry_out(method, path, body, dict(request.query), files)
        if fault is None:
            return reply
        fault.hits += 1
        if fault.status is None:
            await asyncio.Event().wait()
        return self._reply(fault.status, {"code": 0, "message": "A fault"} | fault.body)

    def _fault_for(self, method, path):
        live = (fault for fault in self.faults if fault.hits < fault.times)
        return next((f for f in live if fnmatch(method, f.method) and fnmatch(path, f.path)), None)

    def _carry_out(self, method, path, body, params, files):
        if path == "/gateway/bot":
            limit = {"total": 1000, "remaining": self.logins_left, "reset_after": 86_400_000}
            where = {"url": self.gateway.url, "shards": self.gateway.shards}
            return self._reply(200, where | {"session_start_limit": limit})
        nonce = body.get("nonce") if isinstance(body, dict) else None
        if nonce in self.nonces:
            return self._reply(200, self.nonces[nonce])
        try:
            result = router.dispatch(
                self.backend, method, path, json=body, params=params, files=files
            )
        except BackendError as error:
            if isinstance(error, router.RouteNotImplemented | router.UnsupportedField):
                self.gaps.append(error)
            return self._reply(error.status, error.to_json())
        if nonce is not None:
            self.nonces[nonce] = result
        return self._reply(204 if result is None else 200, result)

    def _reply(self, status, body):
        # Without these, discord.py takes a 429 for a ban, and sends one request at a time.
        headers = {
            "Via": "1.1 google",
            "X-RateLimit-Limit": "50",
            "X-RateLimit-Remaining": "49",
            "X-RateLimit-Reset-After": "0.001",
        }
        if body is None:
            return web.Response(status=status, headers=headers)
        headers["Content-Type"] = "application/json"
        return web.Response(status=status, body=self.gateway.encode(body), headers=headers)


async def _read(request):
    if request.content_type != "multipart/form-data":
        return (await request.json() if request.can_read_body else None), []
    body, files = None, []
    async for part in await request.multipart():
        if part.filename:
            files.append(discord.File(BytesIO(await part.read()), part.filename))
        else:
            body = json.loads(await part.text())
    return body, files
