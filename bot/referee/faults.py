"""Logging an unexpected error without the players' secrets."""

import logging
import secrets
import traceback

from bot.store.files import StorageError

log = logging.getLogger("bot.faults")


def kind_of(error: BaseException) -> str:
    """An error's text can quote orders or a state, so only its type is given, and an HTTP status."""
    if isinstance(error, StorageError):
        return str(error)
    return f"{type(error).__name__} {getattr(error, 'status', '')}".strip()


def log_fault(where: str, error: BaseException) -> str:
    """Returns an id for the player to quote."""
    fault = secrets.token_hex(4)
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("Fault %s in %s: %s\n%s", fault, where, kind_of(error), frames, extra={"fault": error})
    return fault
