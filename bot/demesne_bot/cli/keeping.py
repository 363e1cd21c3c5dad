"""`demesne backup`, `restore`, `export` and `import`."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import typer

from demesne_bot.config import Config, read_config
from demesne_bot.service.lifecycle import campaigns, exporting, importing
from demesne_bot.service.lifecycle.backups import restore
from demesne_bot.service.store import Campaign, Store
from demesne_bot.storage.upkeep.backups import Backups, copy, plainly, writing
from demesne_bot.storage.upkeep.files import revision_of, revisions
from demesne_bot.storage.upkeep.locking import let_go, real
from demesne_bot.storage.upkeep.migrating import migrate
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.refusal import Refusal

T = TypeVar("T")


def back_up(config_file: Path | None, output: Path | None) -> None:
    config = read_config(config_file)
    backups = Backups(config.database, config.backup_folder)
    if output is None:
        output = backups.make("manual", datetime.now(UTC))
    else:
        with plainly(f"Cannot write {output}"):
            copy(backups.database, _unused(output))
    typer.echo(f"Backed up to {output}")


def restore_from(config_file: Path | None, file: Path | None) -> None:
    config = read_config(config_file)
    backups = Backups(config.database, config.backup_folder)
    if file is None:
        found = "".join(f"\n{backup.path}" for backup in backups.listed())
        where = f"Oldest first, there are:{found}" if found else f"None is in {backups.folder}."
        raise Refusal(f"Name the backup to restore. {where}")
    kept = restore(file if file.exists() else backups.folder / file, backups)
    typer.echo(f"Restored {backups.database} from {file}. Every campaign's clock is paused.")
    if kept is not None:
        typer.echo(f"What it replaced is kept as {kept}")


def export_to(config_file: Path | None, number: int | None, output: Path | None) -> None:
    config = read_config(config_file)

    must_be_current(config)
    campaign = chosen_campaign(with_store(config, campaigns.every), number)
    output = output or Path(exporting.file_name(config.database, campaign.id))
    with (
        plainly(f"Cannot write {output}"),
        writing(_unused(output)) as partial,
        partial.open("wb") as file,
    ):
        exporting.write_whole(config.database, campaign.id, file)
    typer.echo(f"Exported to {output}")


def import_from(config_file: Path | None, file: Path, server: int, name: str | None) -> None:
    config = read_config(config_file)
    with TemporaryDirectory(prefix="demesne-import-") as folder:
        with plainly(f"Cannot read {file}"), file.open("rb") as source:
            saved = importing.read(source, name, Path(folder), limited=False)
        with claimed(config):
            campaign = with_store(
                config, lambda store: importing.bring_in(store, server, saved, None)
            )
    typer.echo(
        f"Imported {campaign.name}. Start the bot. Its DM, who needs Manage Server, then types: "
        f"/campaign setup name:{campaign.name}"
    )


def _unused(path: Path) -> Path:
    if path.exists():
        raise Refusal(f"{path} already exists. Name a new file with --output.")
    return path


def chosen_campaign(every: list[Campaign], number: int | None) -> Campaign:
    for campaign in every:
        if campaign.id == number or (number is None and len(every) == 1):
            return campaign
    found = "".join(f"\n{described(campaign)}" for campaign in every)
    raise Refusal(f"Give the campaign's number. There are:{found or ' none.'}")


def described(campaign: Campaign) -> str:
    line = f"{campaign.id}: {campaign.name}, on server {campaign.guild_id}"
    if not campaign.agenda.absent:
        return line
    since = campaign.agenda.absent_since
    return f"{line}, which removed the bot" + (f" on {since:%Y-%m-%d}" if since else "")


def must_be_current(config: Config) -> None:
    if (revision := revision_of(real(config.database))) is None:
        raise Refusal(f"There is no database at {config.database}.")
    if revision != revisions()[0]:
        raise Refusal("An older Demesne wrote the database. Start the bot once to upgrade it.")


@contextmanager
def claimed(config: Config) -> Iterator[None]:
    """Refused while the bot is running."""
    migrate(config.database, config.backup_folder)
    try:
        yield
    finally:
        let_go(config.database)


def with_store(config: Config, work: Callable[[Store], Awaitable[T]]) -> T:
    async def run() -> T:
        store = Store(config.database, lambda: datetime.now(UTC), SecretDice)
        try:
            return await work(store)
        finally:
            await store.database.close()

    return asyncio.run(run())
