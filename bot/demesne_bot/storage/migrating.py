"""Creating the database, or bringing it up to date."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from demesne_bot.storage.pragmas import configure
from demesne_rules.core.refusal import Refusal


def migrate(path: Path) -> None:
    """Wholly or not at all."""
    engine = create_engine(URL.create("sqlite", database=str(path)), poolclass=NullPool)
    # Altering a column rebuilds its table, and with foreign keys on that deletes child rows.
    configure(engine, foreign_keys=False)
    config = Config()
    config.set_main_option("script_location", "demesne_migrations:.")
    try:
        with engine.begin() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    except CommandError:
        raise Refusal(f"{path} was written by a newer Demesne. Upgrade first.") from None
    except DBAPIError as error:
        raise Refusal(f"Cannot open the database {path}: {error.orig}.") from None
