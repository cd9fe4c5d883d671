"""Acting at the table step by step, and seeing each message that a step causes."""

import logging
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import discord
import simcord
from simcord.backend.models import Message

from bot.engine.refusals import Refusal, Unreadable
from bot.engine.text import escape, fold, quote
from bot.referee.limits import Rates
from bot.table.inspector import Inspector
from bot.table.layouts import OpenForm, buttons_of, controls_of, labels_of, menus_of, picked, text_of
from bot.table.slash import read_command, read_value
from bot.table.world import FIRST_CHANNEL, World, open_world

DIRECT = "dm"  # the name of each user's direct messages with the bot


@dataclass(frozen=True)
class File:
    name: str
    data: bytes = field(repr=False)
    alt: str


@dataclass(frozen=True)
class Seen:
    """A message, new or edited."""

    to: str | None  # the only user who can see it
    text: str
    files: list[File] = field(default_factory=list)
    buttons: list[str] = field(default_factory=list)
    menus: list[list[str]] = field(default_factory=list)
    pings: list[str] = field(default_factory=list)


class _Looks(NamedTuple):
    text: str
    controls: list[dict[str, Any]]
    files: list[str]

    def has_news_since(self, before: "_Looks") -> bool:
        """Not a settled message that only loses its buttons, nor a card that loses its status too."""
        labels, earlier = ({control.get("label") for control in each.controls} for each in (self, before))
        if self.files == before.files and labels < earlier and before.text.startswith(self.text):
            return False
        return self != before


class Table:
    def __init__(self, world: World, inspector: Inspector) -> None:
        self.world, self.inspector = world, inspector
        self.folder = Path()  # where a step's files are, if not in the working folder
        self._place: simcord.ChannelHandle | None = world.channels[FIRST_CHANNEL]  # none: direct messages
        self._known: dict[int, _Looks] = {}
        self._touched: set[int] = set()
        self._scrolled: dict[str, int] = {}
        self._forms: dict[str, OpenForm] = {}

    async def go_to(self, channel: str) -> None:
        self._place = None if channel == DIRECT else await self.world.channel(channel)

    async def act(self, user: str, step: str) -> list[Seen]:
        """A slash command, `click LABEL`, `choose ENTRY`, `submit TEXT` or `scroll N`."""
        verb, _, rest = step.partition(" ")
        verb, rest = verb.lower(), rest.strip()
        if verb == "scroll":
            self._scrolled[user] = int(rest)
            return []
        form = self._forms.get(user)
        in_front = form if form and form.is_in_front and form.fields else None
        if in_front and (verb, fold(rest)) == ("click", "submit"):
            verb, rest = "submit", ""
        doing = {"click": self._click, "choose": self._choose, "submit": self._submit}.get(verb)
        try:
            if in_front and verb == "choose":
                in_front.fill(rest)
                return []
            result = await (doing(user, rest) if doing else self._slash(user, step))
        except (Refusal, simcord.SetupError) as refusal:
            # The Discord client would not have sent it.
            return [Seen(user, f"⚠️ {refusal if isinstance(refusal, Refusal) else escape(str(refusal))}")]
        if form:
            form.is_in_front = False
        if result.response:
            self._touched.add(result.response.id)
        if result.modal:
            form = self._forms[user] = OpenForm(result)
            return [Seen(user, form.text, buttons=["Submit"] if form.fields else [], menus=form.menus)]
        return self.news()

    async def complete(self, user: str, command: str, option: str, typed: str, **filled: str) -> list[str]:
        """What autocomplete offers."""
        member = self.world.member(user)
        choices = await member.autocomplete(self._channel(user), command, option, typed, **filled)
        return [choice["value"] for choice in choices]

    def screen(self, user: str) -> list[tuple[list[str], list[str]]]:
        """The buttons and the menu entries of each message that the user can see, newest first."""
        return [
            (buttons_of(message), [entry for menu in menus_of(message) for entry in labels_of(menu)])
            for message in self._visible(user)
        ]

    def open_form(self, user: str) -> OpenForm | None:
        return self._forms.get(user)

    def news(self) -> list[Seen]:
        """What has been posted or edited since the last call."""
        seen = []
        everything = (
            message for channel in self.world.env.backend.messages.values() for message in channel.values()
        )
        # The reply comes first, though the status message that is edited after it is older.
        for message in sorted(everything, key=lambda message: (message.id not in self._touched, message.id)):
            if message.system_metadata:  # Discord's own note that a thread was started
                continue
            looks = _Looks(
                text_of(message), list(controls_of(message)), [f["id"] for f in message.attachments]
            )
            before, self._known[message.id] = self._known.get(message.id), looks
            if before is None or looks.has_news_since(before) or message.id in self._touched:
                self.inspector.check_message(message)
                seen.append(self._seen(message, is_new=before is None))
        self._touched.clear()
        return seen

    def _channel(self, user: str) -> simcord.ChannelHandle:
        member = self.world.member(user)
        return self._place or member.user.dm_channel

    def _actor(self, user: str) -> simcord.MemberActor | simcord.UserHandle:
        member = self.world.member(user)
        return member if self._place else member.user

    async def _slash(self, user: str, step: str) -> simcord.InteractionResult:
        name, options, given = read_command(step, self.world.env.backend.commands[None].values())
        values = {
            key: read_value(options[key], text, self.world.member, self.folder) for key, text in given.items()
        }
        actor = self._actor(user)
        if isinstance(actor, simcord.UserHandle):
            result: simcord.InteractionResult = await actor.slash(name, **values)
            return result
        return await actor.slash(self._channel(user), name, **values)

    def _visible(self, user: str) -> list[Message]:
        """Newest first."""
        messages = self.world.env.backend.messages[self._channel(user).id].values()
        return [message for message in reversed(messages) if message.visible_to(self.world.member(user).id)]

    async def _click(self, user: str, label: str) -> simcord.InteractionResult:
        for message in self._visible(user)[self._scrolled.pop(user, 0) :]:
            for control in controls_of(message):
                if fold(control.get("label", "")) == fold(label):
                    handle = simcord.ResponseMessage(self.world.env, message)
                    result: simcord.InteractionResult = await self._actor(user).click(
                        handle, custom_id=control["custom_id"]
                    )
                    return result
        raise Unreadable(f"You can see no button {quote(label)}.")

    async def _choose(self, user: str, typed: str) -> simcord.InteractionResult:
        """From the newest message that has menus; from the one before, if that is the channel's and lacks it."""
        lacking = None
        for message in self._visible(user)[self._scrolled.pop(user, 0) :]:
            if not (menus := menus_of(message)):
                continue
            try:
                menu, values = picked(typed, {each["custom_id"]: each for each in menus})
            except Unreadable as refusal:
                lacking = lacking or refusal
                if message.is_ephemeral:
                    break
                continue
            handle = simcord.ResponseMessage(self.world.env, message)
            result: simcord.InteractionResult = await self._actor(user).select(handle, values, custom_id=menu)
            return result
        raise lacking or Unreadable("You can see no menu.")

    async def _submit(self, user: str, text: str) -> simcord.InteractionResult:
        if not (form := self._forms.get(user)):
            raise Unreadable("You have no box open. Click a button that opens one.")
        form.fill(text)
        # Discord sends a form whose message has been deleted meanwhile, without it. simcord would fail.
        opener = form.shown._interaction
        if opener.source_message_id not in self.world.env.backend.messages[opener.channel_id]:
            opener.source_message_id = None
        result: simcord.InteractionResult = await self._actor(user).submit_modal(form.shown, form.answers)
        del self._forms[user]
        return result

    def _seen(self, message: Message, *, is_new: bool) -> Seen:
        backend = self.world.env.backend
        names = {member.id: name for name, member in self.world.members.items()}
        direct = [user for user, channel in backend.dm_channels.items() if channel == message.channel_id]
        readers = [user for user in direct or names if message.visible_to(user)]
        files = [
            File(file["filename"], backend.cdn.get(file["url"]) or b"", file.get("description") or "")
            for file in message.attachments
        ]
        notifies = is_new and not message.flags & discord.MessageFlags.suppress_notifications.flag
        return Seen(
            to=names[readers[0]] if direct or message.is_ephemeral else None,
            text=text_of(message),
            files=files,
            buttons=buttons_of(message),
            menus=[labels_of(menu) for menu in menus_of(message)],
            pings=[names.get(user, str(user)) for user in message.ping_user_ids if notifies],
        )

    def with_names(self, text: str) -> str:
        """Mentions as a reader sees them."""
        names = {f"<@{member.id}>": f"@{name}" for name, member in self.world.members.items()}
        names |= {channel.mention: f"#{name}" for name, channel in self.world.channels.items()}
        names |= {thread.mention: f"#{thread.name}" for thread in self.world.threads}
        for name, member in self.world.members.items():
            text = text.replace(f"{escape(name)} <@{member.id}>", f"@{name}")  # once is enough here
        return re.sub(r"<[@#]\d+>", lambda mention: names.get(mention[0], mention[0]), text)


@asynccontextmanager
async def open_table(
    database: Path, seed: int | None = None, rates: Rates | None = None
) -> AsyncIterator[Table]:
    async with open_world(database, seed, rates) as world:
        inspector = Inspector(world.env)
        logging.getLogger().addHandler(inspector)
        try:
            yield Table(world, inspector)
        finally:
            logging.getLogger().removeHandler(inspector)
