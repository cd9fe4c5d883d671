"""What Discord would refuse or punish, and simcord lets pass."""

import logging
import re
import traceback
from collections.abc import Iterator, Mapping
from typing import Any

import discord
import simcord
from simcord.backend.models import Message
from simcord.components import walk_components

from bot.table.layouts import GALLERY, words_of

LARGEST_FILE = 10 * 1024 * 1024


def command_faults(commands: list[dict[str, Any]]) -> Iterator[str]:
    if len(commands) > 100:
        yield f"{len(commands)} commands"
    for command in commands:
        if sum(map(len, _texts(command))) > 8000:
            yield f"/{command['name']} has over 8,000 characters"
        yield from _option_faults(command, "/", 0)


def _texts(node: Mapping[str, Any]) -> Iterator[str]:
    yield from (str(node[key]) for key in ("name", "description", "value") if key in node)
    for child in [*(node.get("options") or ()), *(node.get("choices") or ())]:
        yield from _texts(child)


def _option_faults(node: Mapping[str, Any], path: str, depth: int) -> Iterator[str]:
    path += node["name"] + " "
    if not re.fullmatch(r"[-_a-z0-9]{1,32}", node["name"]):
        yield f"{path}has a bad name"
    # discord.py puts an ellipsis where a description is missing or too long.
    if not 1 <= len(node["description"]) <= 100 or node["description"].endswith("…"):
        yield f"{path}needs a description of 1 to 100 characters"
    if len(node.get("options") or ()) > 25 or len(node.get("choices") or ()) > 25 or depth > 3:
        yield f"{path}has over 25 options or choices, or is nested too deeply"
    for option in node.get("options") or ():
        yield from _option_faults(option, path, depth + 1)


def choice_faults(choices: list[dict[str, Any]]) -> Iterator[str]:
    if len(choices) > 25:
        yield f"{len(choices)} autocomplete results"
    if any(not 1 <= len(str(choice[key])) <= 100 for choice in choices for key in ("name", "value")):
        yield "an autocomplete result is empty or over 100 characters"


def message_faults(message: Message, permissions: discord.Permissions) -> Iterator[str]:
    """simcord itself refuses a message whose text, embeds or components are too large."""
    if len(message.attachments) > 10 or any(file["size"] > LARGEST_FILE for file in message.attachments):
        yield "over 10 files, or a file over 10 MiB"
    if any(len(file.get("description") or "") > 1024 for file in message.attachments):
        yield "alt text over 1,024 characters"
    pictures = [
        item
        for part in walk_components(message.components)
        if part["type"] == GALLERY
        for item in part["items"]
    ]
    if any(len(item.get("description") or "") > 1024 for item in pictures):
        yield "alt text over 1,024 characters"
    shown, files = {item["media"]["url"] for item in pictures}, {file["url"] for file in message.attachments}
    if message.flags & discord.MessageFlags.components_v2.flag and shown != files:
        yield "a card whose pictures are not its files: Discord hides a file, and breaks a picture"
    if message.interaction_metadata is None:
        if message.attachments and not permissions.attach_files:
            yield "a file posted without Attach Files"
        if message.embeds and not permissions.embed_links:
            yield "an embed posted without Embed Links"


def mention_faults(request: simcord.HttpLogEntry) -> Iterator[str]:
    """Only a post may ping, and only the users that it lists and shows."""
    body = request.json if isinstance(request.json, dict) else {}
    body = body.get("data") or body
    if not isinstance(body, dict) or not (text := words_of(body.get("content"), body.get("components"))):
        return
    allowed = body.get("allowed_mentions")
    if allowed is None or allowed.get("parse") or allowed.get("roles"):
        yield f"{request.method} {request.path} lets its text ping"
    elif users := allowed.get("users"):
        is_post = request.path.startswith("/channels/")
        if not is_post or any(f"<@{user}>" not in text for user in users):
            yield f"{request.method} {request.path} pings somebody that it should not"


def notification_faults(request: simcord.HttpLogEntry) -> Iterator[str]:
    if request.method == "POST" and re.fullmatch(r"/channels/\d+/messages", request.path):
        body = request.json or {}
        is_silent = (body.get("flags") or 0) & discord.MessageFlags.suppress_notifications.flag
        if not is_silent and not (body.get("allowed_mentions") or {}).get("users"):
            yield "a post that pings nobody, and is not silent"


def form_faults(form: Mapping[str, Any]) -> Iterator[str]:
    """simcord itself refuses too many fields or options, and long labels."""
    for field in walk_components(form["components"]):
        if options := field.get("options"):
            least, most = field.get("min_values"), field.get("max_values") or 1
            if field.get("required", True) and least == 0:
                yield "a form's field that is required, and takes no value"
            if most > len(options) or sum(bool(option.get("default")) for option in options) > most:
                yield "a form's field with more values than options, or more picked than it takes"


def first_response_faults(request: simcord.HttpLogEntry) -> Iterator[str]:
    data = (request.json or {}).get("data") or {}
    if data.get("attachments"):
        yield "a file in the first response, which has only 3 seconds"
    if "title" in data:
        yield from form_faults(data)
    inner = (each for row in data.get("components") or () for each in row.get("components", ()))
    if any(each["type"] == discord.ComponentType.text_input.value for each in inner):
        yield "a text input in an action row, which is deprecated"


class Inspector(logging.Handler):
    """Gathers faults: errors that were logged or raised, breached limits, and interactions left unanswered."""

    def __init__(self, env: simcord.Env) -> None:
        super().__init__(logging.WARNING)
        self._env = env
        self._faults: list[str] = []
        self._thinking: set[str] = set()  # the tokens of interactions that are deferred and not yet answered
        self._requests = self._interactions = self._errors = 0

    def emit(self, record: logging.LogRecord) -> None:
        # The table is its user's own, so here an error's text is no secret.
        error = getattr(record, "fault", None) or (record.exc_info and record.exc_info[1])
        if error:
            self._faults.append("".join(traceback.format_exception(error)))
        elif record.name.startswith(("bot", "cogs")):
            self._faults.append(record.getMessage())

    def check_message(self, message: Message) -> None:
        backend = self._env.backend
        guild = backend.get_channel(message.channel_id).guild_id
        granted = backend.compute_permissions(guild, backend.bot_user.id, message.channel_id) if guild else 0
        self._faults += message_faults(
            message, discord.Permissions(granted) if guild else discord.Permissions.all()
        )

    def _answer_faults(self, request: simcord.HttpLogEntry) -> Iterator[str]:
        match request.path.split("/")[1:]:
            case ["interactions", _, token, "callback"]:
                yield from first_response_faults(request)
                if (request.json or {})[
                    "type"
                ] == discord.InteractionResponseType.deferred_channel_message.value:
                    self._thinking.add(token)
            case ["webhooks", _, token, *_] if token in self._thinking:
                self._thinking.remove(token)
                if request.method == "POST":
                    yield "a defer ended by a follow-up, which is deprecated"

    def faults(self) -> list[str]:
        """Those since the last call."""
        env, found = self._env, self._faults
        for request in env.http_requests[self._requests :]:
            found += [*mention_faults(request), *notification_faults(request), *self._answer_faults(request)]
            if request.method == "PUT" and request.path.endswith("/commands"):
                found += command_faults(request.json or [])
        for interaction in list(env.backend.interactions.values())[self._interactions :]:
            found += choice_faults(interaction.autocomplete_choices or [])
            if not interaction.responded or interaction.loading:
                found.append(f"interaction {interaction.id} was not answered")
        found += ["".join(traceback.format_exception(error)) for error in env.errors_since(self._errors)]
        self._requests, self._interactions = len(env.http_requests), len(env.backend.interactions)
        self._errors, self._faults = env.error_cursor, []
        return found
