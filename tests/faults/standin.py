"""A small stand-in for Discord's HTTP API and gateway, on loopback. simcord skips this whole layer."""

import asyncio
import itertools
import json
import time
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from fnmatch import fnmatch

from aiohttp import web
from simcord.components import walk_components

from bot.client import PERMISSIONS
from bot.table.layouts import words_of
from tests import openapi

TOKEN = "stand-in.not-a-real.token"
APPLICATION = 7
SERVER_INSTALL, USER_INSTALL = "0", "1"


def reply(body, status=200):
    # discord.py wants this exact type, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def refuse(code, status=400):
    return reply({"code": code, "message": "refused by the stand-in"}, status)


def install(*scopes, permissions=0):
    """Default install settings."""
    return {"oauth2_install_params": {"scopes": list(scopes), "permissions": str(permissions)}}


def user(number):
    return {"id": str(number), "username": f"user{number}", "discriminator": "0", "avatar": None}


async def until(condition, seconds=60):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.01)


@dataclass
class Post:
    id: int
    text: str
    files: list[bytes]
    nonce: str | None = None
    buttons: dict[str, str] = field(default_factory=dict)  # ids, by label
    highlighted: list[int] = field(default_factory=list)

    def take(self, body):
        """New words rebuild the mentions, from `allowed_mentions` alone."""
        if text := words_of(body.get("content"), body.get("components")):
            self.text = text
            self.highlighted = sorted(map(int, body.get("allowed_mentions", {}).get("users", ())))
        if "components" in body:
            controls = (part for part in walk_components(body["components"]) if "custom_id" in part)
            self.buttons = {control.get("label"): control["custom_id"] for control in controls}
        return self


@dataclass
class Thread:
    private: bool = False  # commands arrive from it, but the bot cannot post until it is mentioned
    has_bot: bool = False
    archived: bool = False  # nothing in it can be edited, and no press answered, until it is opened
    parent: int | None = None  # of one that the bot has opened
    name: str = "game"


@dataclass
class Asked:
    """An interaction, and what has come of it."""

    event: dict
    sent_at: float = 0
    acknowledged_after: float | None = None
    answers: list[str] = field(default_factory=list)
    files: list[bytes] = field(default_factory=list)

    @property
    def id(self):
        return int(self.event["id"])

    async def answer(self, seconds=60):
        await until(lambda: self.answers, seconds)
        return self.answers[0]


class StandIn:
    def __init__(self):
        self.token, self.shards, self.logins_left, self.renewed_in = TOKEN, 1, 1000, 86400
        self.gateway_open = True
        self.seen = Counter()  # requests, as "METHOD /path", and the gateway's "identify" and "resume"
        self.posts = defaultdict(list)  # by channel, as last edited; deletions are not kept
        self.servers = set()  # that the bot is in: each channel that has been used has one of its own
        self.threads = {}  # the channels that are threads
        self.installs = {
            SERVER_INSTALL: install("applications.commands", "bot", permissions=PERMISSIONS.value),
            USER_INSTALL: install("applications.commands"),
        }
        self.settings = {"bot_public": True, "bot_require_code_grant": False}
        self.commands = []
        self.breaches = []  # of Discord's description of its API
        self.sockets = {}  # by shard
        self.closed_with = []
        self._faults, self._asked, self._uploads = [], {}, {}
        self._ids, self._sequence = itertools.count(10**17), itertools.count(1)

    async def __aenter__(self):
        app = web.Application(middlewares=[self._disturb], client_max_size=2**24)
        app.add_routes(
            [
                web.get("/api/users/@me", self._me),
                web.get("/api/oauth2/applications/@me", self._application),
                web.put("/api/applications/{id}/commands", self._sync),
                web.get("/api/gateway/bot", self._gateway_details),
                web.post("/api/interactions/{id}/{token}/callback", self._answer),
                web.post("/api/webhooks/{id}/{token}", self._answer),
                web.patch("/api/webhooks/{id}/{token}/messages/{message}", self._answer),
                web.post("/api/channels/{channel}/messages", self._post),
                web.route("*", "/api/channels/{channel}/messages/{message}", self._change),
                web.get("/api/channels/{channel}", self._show_channel),
                web.patch("/api/channels/{channel}", self._change_thread),
                web.post("/api/channels/{channel}/threads", self._open_thread),
                web.get("/api/guilds/{server}/threads/active", self._active_threads),
                web.get("/uploads/{id}", self._upload),
                web.get("/gateway", self._gateway),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def fail(self, request, status, body=None, times=1):
        """`status` may be "cut", to act on the request and lose the answer, or an event to wait for first."""
        self._faults += [(request, status, body or {"code": 0, "message": "injected"})] * times

    def mend(self):
        """Forget the faults that no request has met."""
        self._faults.clear()

    async def command(self, who, channel, name, /, event=None, **options):
        """A bytes option is an upload. `event` replaces fields of the interaction, or with None removes them."""
        number, resolved, given = next(self._ids), {}, []
        for key, value in options.items():
            if isinstance(value, bytes):
                self._uploads[str(number)], url = value, f"http://127.0.0.1:{self.port}/uploads/{number}"
                file = {
                    "id": number,
                    "filename": "ships.json",
                    "size": len(value),
                    "url": url,
                    "proxy_url": url,
                }
                resolved = {"attachments": {str(number): file}}
            kind = {str: 3, int: 4, bool: 5, bytes: 11}[type(value)]
            given.append({"name": key, "type": kind, "value": str(number) if kind == 11 else value})
        name, _, sub = name.partition(" ")
        given = [{"name": sub, "type": 1, "options": given}] if sub else given
        data = {"id": "1", "name": name, "type": 1, "options": given, "resolved": resolved}
        if channel in self.threads:
            self.threads[channel].archived = False
        return await self._interact(number, who, channel, {"data": data} | (event or {}))

    async def press(self, who, channel, label):
        """The newest post's button of that label."""
        post = next(post for post in reversed(self.posts[channel]) if label in post.buttons)
        empty = {key: [] for key in ("attachments", "embeds", "mentions", "mention_roles")}
        data = {"component_type": 2, "custom_id": post.buttons[label]}
        fields = {"type": 3, "data": data, "message": self._message(post.id) | empty}
        return await self._interact(next(self._ids), who, channel, fields)

    async def mention_the_bot(self, thread):
        self.threads[thread].has_bot = True
        socket = self.sockets[thread % self.shards]
        await self._dispatch(socket, "GUILD_CREATE", {"id": str(thread << 22), "name": "club"})
        await self._dispatch(socket, "THREAD_CREATE", self._channel(thread))

    def _server(self, channel):
        return (self.threads.get(channel, Thread()).parent or channel) << 22

    def _channel(self, number):
        channel = {"id": str(number), "type": 0, "name": "game", "position": 0}
        channel["guild_id"] = str(self._server(number))
        if thread := self.threads.get(number):
            metadata = {"auto_archive_duration": 60, "archive_timestamp": "2026-01-01T00:00:00+00:00"}
            channel |= {"type": 12 if thread.private else 11, "name": thread.name}
            channel |= dict.fromkeys(["parent_id", "owner_id", "message_count", "member_count"], 999)
            channel |= {"parent_id": thread.parent, "owner_id": APPLICATION} if thread.parent else {}
            channel["thread_metadata"] = metadata | {"archived": thread.archived}
        return channel

    async def _interact(self, number, who, channel, fields):
        event = {
            "id": str(number),
            "application_id": str(APPLICATION),
            "type": 2,
            "token": f"interaction-secret-{number}",
            "version": 1,
            "attachment_size_limit": 10 * 2**20,
            "guild_id": str(self._server(channel)),
            "channel": self._channel(channel),
            "member": {"user": user(who), "roles": [], "flags": 0, "permissions": "0"},
            "app_permissions": str(PERMISSIONS.value),
            "authorizing_integration_owners": {SERVER_INSTALL: str(self._server(channel))},
        }
        self.servers.add(self._server(channel))
        event = {name: value for name, value in (event | fields).items() if value is not None}
        asked = self._asked[event["token"]] = Asked(event)
        await self.deliver(asked)
        return asked

    async def deliver(self, asked):
        socket = self.sockets.get((int(asked.event.get("guild_id", 0)) >> 22) % self.shards)
        asked.sent_at = time.perf_counter()
        if socket is not None:
            with suppress(ConnectionError):  # the bot has just been killed
                await self._dispatch(socket, "INTERACTION_CREATE", asked.event)

    async def say(self, who, channel, name, **options):
        return await (await self.command(who, channel, name, **options)).answer()

    async def _dispatch(self, socket, name, data):
        await socket.send_json({"op": 0, "t": name, "s": next(self._sequence), "d": data})

    @web.middleware
    async def _disturb(self, request, handler):
        line = f"{request.method} {request.path.removeprefix('/api')}"
        self.seen[line] += 1
        if request.headers.get("Authorization", f"Bot {self.token}") != f"Bot {self.token}":
            return reply({"code": 0, "message": "401: Unauthorized"}, 401)
        if fault := next((fault for fault in self._faults if fnmatch(line, fault[0])), None):
            self._faults.remove(fault)
            _, status, body = fault
            if isinstance(status, int):
                return reply(body, status)
            if status == "cut":
                await handler(request)
                request.transport.abort()
                return reply({})
            await status.wait()
        return await handler(request)

    async def _me(self, _):
        return reply(user(APPLICATION))

    async def _application(self, _):
        texts = dict.fromkeys(["name", "description", "verify_key"], "")
        flags = self.settings | {"integration_types_config": self.installs}
        return reply({"id": str(APPLICATION), "icon": None, "owner": user(1)} | texts | flags)

    async def _sync(self, request):
        commands, _ = await self._read(request)
        if any(
            str(kind) not in self.installs for command in commands for kind in command["integration_types"]
        ):
            return refuse(50035)
        self.commands = commands
        return reply([{"id": "1", "application_id": APPLICATION} | command for command in commands])

    async def _gateway_details(self, _):
        limit = {"total": 1000, "remaining": self.logins_left, "reset_after": self.renewed_in * 1000}
        url = f"ws://127.0.0.1:{self.port}/gateway"
        return reply(
            {"url": url, "shards": self.shards, "session_start_limit": limit | {"max_concurrency": 1}}
        )

    async def _upload(self, request):
        return web.Response(body=self._uploads[request.match_info["id"]])

    async def _read(self, request):
        if request.content_type == "application/json":
            body, files = await request.json(), []
        else:
            form = await request.post()
            files = [part.file.read() for name, part in form.items() if name != "payload_json"]
            body = json.loads(form["payload_json"])
        self.breaches += openapi.breaches(request.method, request.path.removeprefix("/api"), body)
        return body, files

    def _message(self, number):
        return {"id": str(number), "channel_id": "1", "type": 0, "content": "", "author": user(APPLICATION)}

    async def _answer(self, request):
        asked, (body, files) = self._asked[request.match_info["token"]], await self._read(request)
        if self.threads.get(int(asked.event["channel"]["id"]), Thread()).archived:
            return refuse(50083)
        if asked.acknowledged_after is None and files:
            return refuse(10062, 404)  # as when the upload takes over 3 seconds
        if asked.acknowledged_after is None:
            asked.acknowledged_after = time.perf_counter() - asked.sent_at
        data = body.get("data") or body
        text = words_of(data.get("content"), data.get("components"))
        asked.answers += [text] if text and not files else []  # a card's words come again with its picture
        asked.files += files
        number = next(self._ids)
        callback = {"interaction": {"id": asked.id, "response_message_id": number}}
        return reply(callback if request.path.endswith("callback") else self._message(number))

    async def _post(self, request):
        channel, (body, files) = int(request.match_info["channel"]), await self._read(request)
        posts, thread = self.posts[channel], self.threads.get(channel, Thread())
        if thread.private and not thread.has_bot:
            return refuse(50001, 403)
        thread.archived = False
        assert len(body["nonce"]) <= 25
        repeat = [post for post in posts if post.nonce == body["nonce"] and body.get("enforce_nonce")]
        if not repeat:
            posts.append(Post(next(self._ids), "", files, body["nonce"]).take(body))
        return reply(self._message((repeat or posts)[-1].id))

    async def _change(self, request):
        channel, number = int(request.match_info["channel"]), int(request.match_info["message"])
        if self.threads.get(channel, Thread()).archived:
            return refuse(50083)
        if request.method == "PATCH":
            body, _ = await self._read(request)
            for post in self.posts[channel]:
                if post.id == number:
                    post.take(body)
        return reply(self._message(number))

    async def _show_channel(self, request):
        return reply(self._channel(int(request.match_info["channel"])))

    async def _open_thread(self, request):
        number, (body, _) = next(self._ids), await self._read(request)
        self.threads[number] = Thread(parent=int(request.match_info["channel"]), name=body["name"])
        return reply(self._channel(number))

    async def _active_threads(self, request):
        own = (number for number in self.threads if self._server(number) == int(request.match_info["server"]))
        return reply({"threads": list(map(self._channel, own)), "members": []})

    async def _change_thread(self, request):
        channel, (body, _) = int(request.match_info["channel"]), await self._read(request)
        self.threads[channel].archived = body["archived"]
        return reply(self._channel(channel))

    async def _gateway(self, request):
        if not self.gateway_open:
            return reply({}, 503)
        socket, shard = web.WebSocketResponse(), None
        await socket.prepare(request)
        try:
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                sent = frame.json()
                if sent["op"] == 1:
                    await socket.send_json({"op": 11})
                else:
                    shard = await self._admit(socket, sent["op"], sent["d"])
        except ConnectionError:
            pass  # the bot has just been killed
        finally:
            self.closed_with.append(socket.close_code)
            if self.sockets.get(shard) is socket:
                del self.sockets[shard]
        return socket

    async def _admit(self, socket, op, data):
        assert data["token"] == self.token
        self.seen[{2: "identify", 6: "resume"}[op]] += 1
        if op == 6:
            shard = int(data["session_id"])
            await self._dispatch(socket, "RESUMED", {})
        else:
            shard, self.logins_left = data["shard"][0], self.logins_left - 1
            session = {"session_id": str(shard), "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway"}
            own = [server for server in self.servers if (server >> 22) % self.shards == shard]
            guilds = [{"id": str(server), "unavailable": True} for server in own]
            ready = {"user": user(APPLICATION), "guilds": guilds, "shard": data["shard"]}
            await self._dispatch(socket, "READY", ready | session)
        self.sockets[shard] = socket
        return shard
