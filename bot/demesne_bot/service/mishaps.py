"""Unexpected errors: an apology for the user, and the details for the host."""

import logging
import secrets
import sqlite3

log = logging.getLogger(__name__)

# A quota or a limit on file size is reported as an I/O error, and not as a full disk.
_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)


def disk_is_full(error: BaseException | None) -> bool:
    """Then nothing is wrong with what was tried, and it can be tried again as it is."""
    if isinstance(error, sqlite3.OperationalError):
        return error.sqlite_errorcode & 0xFF in _NO_ROOM
    return error is not None and disk_is_full(error.__cause__)


def report(error: BaseException, what: str, reference: int | None = None) -> str:
    """Log that `what` failed, and return an apology of at most 100 characters."""
    name = reference or secrets.token_hex(4)
    if disk_is_full(error):
        log.error("Reference %s: %s failed: the disk is full or cannot be written", name, what)
        return (
            f"Sorry, that was not saved: the bot's disk is full. Tell its host: reference {name}."
        )
    log.error("Reference %s: %s failed", name, what, exc_info=error)
    return f"Sorry, something went wrong. The bot's host can look up reference {name}."
