"""Taking the database for this process, and creating it or bringing it up to date."""

import logging
import sqlite3
from datetime import UTC, datetime
from pathlib import Path

from alembic import command
from alembic.runtime.migration import MigrationContext
from sqlalchemy import URL, NullPool, create_engine, inspect
from sqlalchemy.exc import DBAPIError

from demesne_bot.storage.pragmas import configure
from demesne_bot.storage.tables import backlog
from demesne_bot.storage.upkeep.backups import Backups, plainly
from demesne_bot.storage.upkeep.files import migrations, revision_of, revisions
from demesne_bot.storage.upkeep.locking import claim, let_go, real
from demesne_bot.storage.upkeep.upgrading import STEP_FAULTS, upgrade_database
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.upgrades.steps import FORMAT

log = logging.getLogger(__name__)

_UPGRADE_BACKUPS = 3
_OLDEST_SQLITE = (3, 35)
"""The first with RETURNING."""


def migrate(path: Path, backup_folder: Path | None = None) -> None:
    """Claim it. One that an older version wrote is migrated only once it has been backed up."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise Refusal(
            f"Demesne needs SQLite {'.'.join(map(str, _OLDEST_SQLITE))} or later, and this Python "
            f"has {sqlite3.sqlite_version}. Use a newer Python, such as one from uv python install."
        )
    claim(path)
    try:
        revision = revision_of(real(path))
        if revision not in (None, revisions()[0]):
            _back_up(Backups(path, backup_folder))
        if not real(path).exists():
            with plainly(f"Cannot create the database {path}"):
                real(path).touch(0o600)
        upgrade(real(path))
    except BaseException:
        let_go(path)
        raise


def _back_up(backups: Backups) -> None:
    try:
        made = backups.make("upgrade", datetime.now(UTC), _UPGRADE_BACKUPS)
    except Refusal as refusal:
        raise Refusal(f"The database is not upgraded until it is backed up. {refusal}") from None
    log.info("Backed up to %s before upgrading", made)


def upgrade(path: Path) -> None:
    """Wholly or not at all."""
    engine = create_engine(URL.create("sqlite", database=str(path)), poolclass=NullPool)
    # Altering a column rebuilds its table, and with foreign keys on that deletes child rows.
    configure(engine, foreign_keys=False)
    config = migrations()
    try:
        with engine.begin() as connection:
            config.attributes["connection"] = connection
            revision = MigrationContext.configure(connection).get_current_revision()
            # Its statements are for the tables as they were. Format 1 has none.
            if inspect(connection).has_table("backlog"):
                backlog.write_all(connection)
            command.upgrade(config, "head")
            upgrade_database(connection, int(revision or FORMAT))
    except DBAPIError as error:
        raise Refusal(f"Cannot open the database {path}: {error.orig}.") from None
    except STEP_FAULTS as error:
        log.exception("An upgrade step failed")
        raise Refusal(
            f"Cannot upgrade the database {path}, which is as it was. The version that wrote it "
            "can still run it. Please report this, with the log."
        ) from error
