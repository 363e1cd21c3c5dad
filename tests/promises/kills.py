"""Kill the bot with SIGKILL again and again while it plays, and audit each campaign afterwards.

    python -m tests.promises.kills --kills 1000

Each life is forked from this process, so that it imports nothing. It runs until a random SQL
statement, commit or request. There it is killed at once, or else a few milliseconds later, which
may be anywhere: inside the rules, or inside SQLite's commit.
"""

import argparse
import asyncio
import gc
import json
import logging
import os
import random
import shutil
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

import aiosqlite
from sqlalchemy import Engine, event

from demesne_bot.app import create_bot
from demesne_bot.demo.server import unexpected_errors
from demesne_bot.storage.tables import backlog
from demesne_bot.storage.upkeep.migrating import migrate
from tests.harness.audit import audit
from tests.harness.mortal import Mortal

_MIGRATING = 40
"""About as many statements as the migration of an empty database has."""
_LONGEST_LIFE = 120


class _Fatal(logging.Handler):
    def emit(self, record):
        print(self.format(record), file=sys.stderr, flush=True)
        os._exit(1)


class _Fuse:
    """Tells the parent when the chosen moment has come, and what kind of moment it is."""

    def __init__(self, pipe, kind, count, waits):
        self.pipe, self.kind, self.count, self.waits = pipe, kind, count, waits

    def tick(self, kind):
        if kind == self.kind:
            self.count -= 1
            if self.count == 0:
                os.write(self.pipe, b"!")
                time.sleep(_LONGEST_LIFE * self.waits)

    def on_statement(self, connection, *_):
        self.tick("statement" if connection.dialect.is_async else "migration")

    def before(self, method):
        """For the statements that SQLAlchemy does not see."""

        def ticking(*arguments):
            self.tick("statement")
            return method(*arguments)

        return ticking


async def _live(table, steps, fuse):
    logging.getLogger().addHandler(_Fatal(logging.ERROR))
    event.listen(Engine, "before_cursor_execute", fuse.on_statement)
    for name in ("execute_fetchall", "executemany"):
        setattr(aiosqlite.Connection, name, fuse.before(getattr(aiosqlite.Connection, name)))
    event.listen(Engine, "commit", lambda _: fuse.tick("commit"))
    await table.start(fuse.tick)
    await table.play(steps)
    assert not unexpected_errors(table.env), unexpected_errors(table.env)
    os.write(fuse.pipe, json.dumps(audit(table)).encode())
    os._exit(0)


def _life(folder, seed, steps, kind, count, delay):
    """None if it was killed, or what its audit checked if it played to the end."""
    heard, pipe = os.pipe()
    child = os.fork()
    if child == 0:
        try:
            signal.alarm(_LONGEST_LIFE)
            if seed % 2 == 0:
                # So that its turns are saved in slices, as a large map's are.
                backlog._AT_ONCE = backlog._SLICE = backlog._SWEPT = 40
            asyncio.run(_live(Mortal(folder, seed), steps, _Fuse(pipe, kind, count, not delay)))
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)
    os.close(pipe)
    with open(heard, "rb", buffering=0) as reader:
        word = reader.read(1)
        if word == b"!":
            time.sleep(delay)
            os.kill(child, signal.SIGKILL)
        word += reader.read()
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if status not in (0, -signal.SIGKILL):
        sys.exit(f"Campaign {seed} failed. Its files are in {folder}.")
    return json.loads(word.removeprefix(b"!")) if status == 0 else None


def run(kills, seed, steps):
    killed, checked = Counter(), Counter()
    while killed.total() < kills:
        chance, folder, lives = random.Random(seed), Path(tempfile.mkdtemp(prefix="kills-")), 0
        while True:
            reach = {"statement": 400, "commit": 70, "request": 25, "reply": 15}
            kind = chance.choice([*reach, "reply"]) if lives else "migration"
            count = chance.randint(1, reach.get(kind, _MIGRATING))
            delay = chance.choice([0, chance.uniform(0, 0.001), chance.uniform(0, 0.02)])
            spared = killed.total() == kills
            if audited := _life(folder, seed, steps, None if spared else kind, count, delay):
                break
            killed[kind] += 1
            lives += 1
        checked.update(audited, campaigns=1)
        shutil.rmtree(folder)
        print(f"Campaign {seed} is sound. Kills so far: {killed.total()}", file=sys.stderr)
        seed += 1
    return {"kills": killed.total(), "aimed at": killed, "checked": checked}


def main():
    parser = argparse.ArgumentParser(description="Kill the bot at random, and audit what is left.")
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0, help="of the first campaign")
    parser.add_argument("--steps", type=int, default=25, help="moves in each campaign")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        # These import what every life needs.
        migrate(Path(folder) / "warm.db")
        create_bot(Path(folder) / "warm.db")
    gc.freeze()
    print(json.dumps(run(options.kills, options.seed, options.steps)))


if __name__ == "__main__":
    main()
