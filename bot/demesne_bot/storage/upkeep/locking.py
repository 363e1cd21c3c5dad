"""One process to a database. The lock is the kernel's, so it ends with its process."""

from functools import cache
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from demesne_rules.engine.refusal import Refusal


def real(path: Path) -> Path:
    """The one name that every link and relative path to the file leads to."""
    return path.expanduser().resolve()


def claim(path: Path) -> None:
    """For the bots of this process, until each that claimed it has let go."""
    take(_shared(real(path)), path)


def let_go(path: Path) -> None:
    _shared(real(path)).release()


def lock_of(path: Path) -> BaseFileLock:
    """On a file of its own, because a restore replaces the database's."""
    return FileLock(f"{real(path)}.lock", blocking=False, thread_local=False, mode=0o600)


_shared = cache(lock_of)


def take(lock: BaseFileLock, path: Path) -> None:
    if not real(path).parent.is_dir():
        raise Refusal(f"Cannot open the database {path}: its folder does not exist.")
    try:
        lock.acquire()
    except Timeout:
        raise Refusal(f"Another Demesne is running on {path}. Stop that one first.") from None
    except OSError as error:
        raise Refusal(f"Cannot lock the database {path}: {error.strerror}.") from None
