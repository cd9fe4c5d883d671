"""`fleetref run`: the bot on Discord itself."""

import asyncio
import logging
import secrets
import signal
import time
from contextlib import suppress
from pathlib import Path

import discord

from bot.client import PERMISSIONS, FleetBot
from bot.referee.limits import Rates
from bot.referee.referee import Referee

log = logging.getLogger(__name__)


async def serve(token: str, database: Path) -> None:
    """Until SIGTERM or Ctrl+C."""
    bot = FleetBot(await Referee.open(database, time.time, lambda _: secrets.token_bytes(32), Rates()))
    serving = asyncio.current_task()
    assert serving is not None
    with suppress(NotImplementedError):  # Windows has no SIGTERM
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, serving.cancel)
    try:
        async with bot:
            await bot.login(token)
            invitation = discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)
            log.info("Logged in as %s. Invite it with %s", bot.user, invitation)
            await bot.connect()
    except asyncio.CancelledError:
        log.info("Stopping")
    finally:
        await bot.stop_refereeing()
