"""The real SQL on the real file, less the costs that would double every simulator test.

A test marked `plain_sql` goes without. Check this when aiosqlite's or SQLAlchemy's bound moves.
"""

import asyncio

from sqlalchemy import event

from demesne_bot.storage.pragmas import configure

_IN_TURN = {"execute", "executemany", "_execute_fetchall", "commit", "rollback"}


async def execute_in_place(connection, function, *args, **options):
    """For aiosqlite's `_execute`, which hands even the opening of a cursor to a thread.

    Other tasks still get their turn at each statement, so that they interleave there.
    """
    if not connection._running or not connection._connection:
        raise ValueError("Connection closed")
    if function.__name__ in _IN_TURN:
        await asyncio.sleep(0)
    return function(*args, **options)


class _Compiled(dict):
    """SQLAlchemy's keys begin with the dialect, of which each engine has its own copy."""

    def get(self, key):
        return super().get((key[0].driver, *key[1:]))

    def __setitem__(self, key, statement):
        super().__setitem__((key[0].driver, *key[1:]), statement)


_COMPILED = _Compiled()


def configure_for_scratch(engine, **options):
    """A statement is compiled once in a run, not in each test, and no commit waits for the disk."""
    configure(engine, **options)
    engine.update_execution_options(compiled_cache=_COMPILED)
    event.listen(engine, "connect", lambda db, _: db.cursor().execute("PRAGMA synchronous=OFF"))
