"""Logging an unexpected error without the players' secrets."""

import logging
import secrets
import traceback

from bot.store.files import StorageError

log = logging.getLogger("bot.faults")


def kind_of(error: BaseException) -> str:
    """An error's text can quote orders or a state, so only its type is given, and Discord's numbers."""
    if isinstance(error, StorageError):
        return str(error)
    numbers = (getattr(error, name, None) for name in ("status", "code", "errno"))
    return " ".join([type(error).__name__, *(str(n) for n in numbers if n and isinstance(n, int))])


def trace_of(error: BaseException) -> str:
    return f"{kind_of(error)}\n{''.join(traceback.format_tb(error.__traceback__))}".rstrip()


def log_fault(where: str, error: BaseException) -> str:
    """Returns an id for the player to quote."""
    fault = secrets.token_hex(4)
    log.error("Fault %s in %s: %s", fault, where, trace_of(error), extra={"fault": error})
    return fault
