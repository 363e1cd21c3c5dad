"""simcord's events, served as Discord's gateway: sessions, heartbeats, resuming and shards."""

import asyncio
import json
import zlib
from dataclasses import dataclass, field

import discord
from aiohttp import web
from simcord import intents
from simcord.backend import serializers
from simcord.backend.cdn import CDN_BASE

from tests.harness.wire.api import TOKEN

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID, HELLO, ACK = 0, 1, 2, 6, 7, 9, 10, 11


class Socket:
    """Sends in order what the backend's synchronous listeners hand it."""

    def __init__(self, response, compressed, lag):
        self.lag = lag
        self.is_silent = False
        self.response, self.queue = response, asyncio.Queue()
        self.stream = zlib.compressobj() if compressed else None

    async def pump(self):
        while not isinstance(item := await self.queue.get(), int):
            await asyncio.sleep(self.lag)
            if self.stream:
                packed = self.stream.compress(item) + self.stream.flush(zlib.Z_SYNC_FLUSH)
                await self.response.send_bytes(packed)
            else:
                await self.response.send_str(item.decode())
        await self.response.close(code=item)


@dataclass
class Session:
    shard: list[int]
    intents: discord.Intents
    socket: Socket | None
    events: list[bytes] = field(default_factory=list)

    def covers(self, guild_id):
        return (int(guild_id) >> 22) % self.shard[1] == self.shard[0]


class Gateway:
    def __init__(self, backend):
        self.backend, self.origin = backend, ""
        self.url = self.resume_url = ""
        self.shards = 1
        self.lag = 0
        """Seconds by which each event on a new socket trails the reply that caused it."""
        self.is_down = False
        """Each new socket is then closed before HELLO."""
        self.sessions, self.logins = {}, []
        self.sockets = self.resumes = self.sent = 0
        backend.subscribers.append(self._publish)

    @property
    def live(self):
        return [session for session in self.sessions.values() if session.socket]

    def drop(self, code=4000, *, resumable=True):
        for session in self.live:
            session.socket.queue.put_nowait(code)
            session.socket = None
        if not resumable:
            self.sessions.clear()

    def fall_silent(self):
        """The sockets stay open, and nothing comes down them."""
        for session in self.live:
            session.socket.is_silent, session.socket = True, None

    def tell(self, op, data=None, event=None):
        for session in self.live:
            self._send(session.socket, op, data, event)

    def encode(self, payload):
        return json.dumps(payload).replace(CDN_BASE, f"{self.origin}/cdn").encode()

    async def serve(self, request):
        response = web.WebSocketResponse()
        await response.prepare(request)
        self.sockets += 1
        if self.is_down:
            await response.close(code=1001)
            return response
        socket = Socket(response, request.query.get("compress") == "zlib-stream", self.lag)
        pump = asyncio.create_task(socket.pump())
        self._send(socket, HELLO, {"heartbeat_interval": 41_250})
        try:
            async for message in response:
                self._receive(socket, **message.json())
        finally:
            for session in self.live:
                if session.socket is socket:
                    session.socket = None
            socket.queue.put_nowait(1000)
            await asyncio.gather(pump, return_exceptions=True)
        return response

    def _send(self, socket, op, data=None, event=None):
        socket.queue.put_nowait(self.encode({"op": op, "d": data, "t": event}))

    def _receive(self, socket, op, d):
        if socket.is_silent:
            return
        if op == HEARTBEAT:
            self._send(socket, ACK)
        elif d["token"] != TOKEN:
            socket.queue.put_nowait(4004)
        elif op == IDENTIFY:
            self._identify(socket, d)
        elif op == RESUME and (session := self.sessions.get(d["session_id"])):
            self.resumes += 1
            session.socket = socket
            for missed in session.events[d["seq"] :]:
                socket.queue.put_nowait(missed)
            self._dispatch(session, "RESUMED", {})
        else:
            self._send(socket, INVALID, False)

    def _identify(self, socket, request):
        self.logins.append(request.get("shard"))
        shard, backend = request.get("shard", [0, 1]), self.backend
        if shard[1] < self.shards:
            socket.queue.put_nowait(4011)
            return
        session = Session(shard, discord.Intents._from_value(request["intents"]), socket)
        self.sessions[name := f"session-{len(self.logins)}"] = session
        joined = (g for g in backend.guilds.values() if backend.bot_user.id in g.members)
        own = [guild for guild in joined if session.covers(guild.id)]
        ready = {
            "user": serializers.user_payload(backend.bot_user),
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in own],
            "session_id": name,
            "resume_gateway_url": self.resume_url,
            "shard": shard,
        }
        self._dispatch(session, "READY", ready)
        for guild in own:
            self._dispatch(
                session, "GUILD_CREATE", serializers.guild_create_payload(backend, guild)
            )

    def _publish(self, event, payload):
        is_guild = event in ("GUILD_CREATE", "GUILD_UPDATE", "GUILD_DELETE")
        guild_id = payload.get("id" if is_guild else "guild_id") or 0
        # Discord tells a bot of its own roles whatever its intents.
        is_own = payload.get("user", {}).get("id") == str(self.backend.bot_user.id)
        needed = None if is_own else intents.required_intent(event, payload)
        for session in self.sessions.values():
            if session.covers(guild_id) and (needed is None or getattr(session.intents, needed)):
                self._dispatch(session, event, payload)

    def _dispatch(self, session, event, payload):
        payload = dict(payload)
        if event == "GUILD_CREATE":
            intents.prune_guild_create(payload, session.intents, self.backend.bot_user.id)
        number = len(session.events) + 1
        session.events.append(self.encode({"op": DISPATCH, "t": event, "s": number, "d": payload}))
        self.sent += 1
        if session.socket:
            session.socket.queue.put_nowait(session.events[-1])
