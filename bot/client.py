"""The Discord client. It loads the cogs by name and keeps the commands in step."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.referee.flow import deadlines
from bot.referee.referee import Referee
from bot.store.database import Batch

log = logging.getLogger(__name__)

COGS = (
    "lookups",
    "calculators",
    "verbs",
    "tracker",
    "games",
    "play",
    "fleets",
    "master",
    "campaigns",
    "umpire",
    "privacy",
    "presses",
    "posting",
    "threads",
)

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
# Games work without the one that this adds.
INVITED_WITH = PERMISSIONS | discord.Permissions(create_public_threads=True)

# Discord allows 3 seconds for the first answer. Slower work is acknowledged after this long.
PATIENCE = 0.5
# With more answers than this under way, the next is bound to be slow, and is acknowledged at once.
CROWD = 25


def permission_names(permissions: discord.Permissions) -> list[str]:
    """As Discord's settings call them."""
    names = (name.replace("read_messages", "view_channel") for name, given in permissions if given)
    return [name.replace("_", " ").title().replace(" In ", " in ") for name in names]


def invitation_to(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=INVITED_WITH)


class FleetBot(commands.AutoShardedBot):
    def __init__(self, referee: Referee, *, patience: float | None = PATIENCE, **options: Any) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            max_messages=None,
            **options,
        )
        self.referee = referee
        self.patience = patience
        self.unanswered: set[asyncio.Future[None]] = set()

    @property
    def invitation(self) -> str:
        return invitation_to(self.application_id or 0)

    async def setup_hook(self) -> None:
        for cog in COGS:
            await self.load_extension(f"cogs.{cog}")
        await self.sync_commands()
        await deadlines.start(self.referee)

    def add_commands(self, *added: app_commands.Command[Any, ..., Any] | app_commands.Group) -> None:
        for command in added:
            self.tree.add_command(command)

    async def sync_commands(self) -> None:
        """Only when they have changed: Discord limits how many may be created in a day."""
        tree = [self.application_id, *(command.to_dict(self.tree) for command in self.tree.get_commands())]
        digest = hashlib.sha256(json.dumps(tree, sort_keys=True).encode()).hexdigest()
        if digest != await self.referee.db.setting("commands"):
            log.info("Synced %d commands", len(await self.tree.sync()))
            batch = Batch()
            batch.set("commands", digest)
            await self.referee.commit(batch, None)

    @contextmanager
    def answering(self) -> Iterator[float | None]:
        """Marks an answer that a shutdown should wait for, and gives the time that it has to be ready in."""
        answered = asyncio.get_running_loop().create_future()
        self.unanswered.add(answered)
        try:
            yield 0 if self.patience and len(self.unanswered) > CROWD else self.patience
        finally:
            self.unanswered.remove(answered)
            answered.set_result(None)

    async def stop_refereeing(self) -> None:
        await self.referee.close()


Interaction = discord.Interaction[FleetBot]
