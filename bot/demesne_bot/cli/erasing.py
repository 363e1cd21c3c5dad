"""`demesne campaigns`, `delete` and `forget`."""

from pathlib import Path

import typer

from demesne_bot.cli.keeping import chosen_campaign, claimed, described, must_be_current, with_store
from demesne_bot.config import read_config
from demesne_bot.service.lifecycle import campaigns, deleting, forgetting
from demesne_rules.engine.audience import UserId
from demesne_rules.engine.words.text import counted

_ELSEWHERE = "Backups, exports and messages on Discord are not changed."


def list_campaigns(config_file: Path | None) -> None:
    config = read_config(config_file)
    must_be_current(config)
    every = with_store(config, campaigns.every)
    typer.echo("\n".join(map(described, every)) or "There is no campaign yet.")


def delete_campaign(config_file: Path | None, number: int, *, ask: bool) -> None:
    config = read_config(config_file)
    must_be_current(config)
    campaign = chosen_campaign(with_store(config, campaigns.every), number)
    with claimed(config):
        if ask:
            typer.confirm(f"{described(campaign)}\nDelete it for good?", abort=True)
        with_store(config, lambda store: deleting.delete_for_host(store, number))
    typer.echo(f"Deleted {campaign.name}. {_ELSEWHERE}")


def forget_user(config_file: Path | None, user: int, *, ask: bool) -> None:
    config = read_config(config_file)
    must_be_current(config)
    with claimed(config):
        if ask:
            typer.confirm(f"Erase user {user} from every campaign for good?", abort=True)
        found = with_store(config, lambda store: forgetting.forget(store, UserId(user)))
    for campaign, rows in found:
        typer.echo(f"{campaign}: erased from {counted(rows, 'record')}.")
    typer.echo(_ELSEWHERE if found else f"Nothing is stored about user {user}.")
