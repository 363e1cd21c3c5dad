"""A whole campaign as one file, written a row at a time. It is heavy work."""

import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple

from sqlalchemy import Connection

from demesne_bot.storage.database import read_apart
from demesne_bot.storage.exports import export_file, histories
from demesne_bot.storage.exports.export_file import Part, TooLarge
from demesne_bot.storage.exports.histories import Row
from demesne_bot.storage.tables import worlds
from demesne_rules.campaign.document import to_document
from demesne_rules.engine.calendar import Clock
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.world import Charter, World
from demesne_rules.maps.formats.intake import SIZE_LIMIT

SECONDS_TO_WRITE = 300
_UNDO = "before_images"


class Export(NamedTuple):
    name: str
    data: bytes
    whole: bool = True
    """False if it lacks the images that undo needs."""


def file_name(database: Path, campaign_id: int) -> str:
    with read_apart(database, campaign_id) as db:
        return _file_name(db, campaign_id)


def write_whole(database: Path, campaign_id: int, file: IO[bytes]) -> None:
    with read_apart(database, campaign_id) as db:
        export_file.write(file, _parts(db, campaign_id, whole=True))


def for_discord(database: Path, campaign_id: int) -> Export:
    """A file that Discord will carry, and that an import will take back."""
    with read_apart(database, campaign_id) as db:
        for whole in (True, False):
            file = io.BytesIO()
            try:
                export_file.write(file, _parts(db, campaign_id, whole=whole), SIZE_LIMIT)
            except TooLarge as overflow:
                if overflow.part != _UNDO:
                    break
            else:
                return Export(_file_name(db, campaign_id), file.getvalue(), whole)
    raise Refusal(
        "This campaign is too large for a file on Discord, even without its undo history. "
        f"Ask the bot's host to run: demesne export {campaign_id}"
    )


def _file_name(db: Connection, campaign_id: int) -> str:
    world = World(worlds.stream(db, campaign_id, Charter, Clock))
    slug = "-".join(re.findall(r"[a-z0-9]+", world.get(Charter).name.lower())) or "campaign"
    return f"{slug}-turn-{world.turn}.demesne.json.gz"


def _parts(db: Connection, campaign_id: int, *, whole: bool) -> Iterator[Part]:
    """Undo comes last, so a file that overflows before it is known to be beyond help."""
    yield "world", to_document(histories.stored_world(db, campaign_id))
    tables = histories.stream(db, campaign_id)
    images = tables.pop(_UNDO)
    tables["posts"] = filter(_is_history, tables["posts"])
    if not whole:
        tables["journal"] = (entry | {"undoable": False} for entry in tables["journal"])
    yield from tables.items()
    yield _UNDO, images if whole else ()


def _is_history(post: Row) -> bool:
    """What is still open is asked afresh, and what was taken back stays so."""
    return not any(post["body"].get(part) for part in ("prompt", "docket", "withdrawn"))
