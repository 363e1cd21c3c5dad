"""Heavy work without the seconds that a process takes to start."""

import asyncio
import io
import pickle
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from demesne_bot.service.lifecycle import exporting, importing
from demesne_rules.campaign.rules import RULES
from demesne_rules.engine.model import Entity
from demesne_rules.engine.world import World


class InProcess:
    """A worker without limits. Jobs and results are copied, as they would be for a real one."""

    async def run(self, job, seconds=None):
        return _copied(await asyncio.to_thread(_copied(job)))

    async def close(self):
        pass


def _copied(value):
    return pickle.loads(pickle.dumps(value))


def whole_export(store, campaign_id=1):
    exporting.write_whole(store.database.path, campaign_id, file := io.BytesIO())
    return file.getvalue()


def checked_world(data, name=None):
    """The world in an export that passes all of an import's checks."""
    with TemporaryDirectory() as folder:
        return World(entities_of(importing.read(io.BytesIO(data), name, Path(folder))), RULES)


def entities_of(saved):
    """The world of an export that has been checked, in the order in which a world lists it."""
    with closing(sqlite3.connect(saved.staged)) as db:
        rows = db.execute("SELECT kind, body FROM staged_entities").fetchall()
    kinds = RULES.kinds(Entity)
    return list(World((kinds[kind].model_validate_json(body) for kind, body in rows), RULES))
