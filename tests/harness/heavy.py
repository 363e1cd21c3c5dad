"""Heavy work without the seconds that a process takes to start."""

import asyncio
import io
import pickle
from pathlib import Path
from tempfile import TemporaryDirectory

from demesne_bot.service.lifecycle import exporting, importing
from demesne_rules.campaign.rules import RULES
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
        return World(importing.read(io.BytesIO(data), name, Path(folder)).entities, RULES)
