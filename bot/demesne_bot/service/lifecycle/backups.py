"""Backing up on a schedule, and restoring."""

import asyncio
import logging
from datetime import UTC, datetime, timedelta
from pathlib import Path

from pydantic import ValidationError

from demesne_bot.config import Config
from demesne_bot.render.cards import Card, escape
from demesne_bot.service.lifecycle.campaigns import guilds
from demesne_bot.service.lifecycle.reopening import ask_afresh
from demesne_bot.service.posts.access import distrust
from demesne_bot.service.posts.posting import alert_dm, post_cards
from demesne_bot.service.store import Sitting, Store
from demesne_bot.service.turns.agenda import plan
from demesne_bot.storage.tables import channels, posts
from demesne_bot.storage.tables.campaigns import Agenda
from demesne_bot.storage.upkeep.backups import Backups
from demesne_bot.storage.upkeep.restoring import disown_buttons, staged, swap
from demesne_rules.engine.audience import DM
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.refusal import Refusal

log = logging.getLogger(__name__)


async def back_up_if_due(store: Store, config: Config) -> None:
    """The backups' own names say when one is due, so no restart puts it off."""
    backups, now = Backups(store.database.path, config.backup_folder), store.now()
    every = timedelta(hours=config.backup_hours)
    try:
        if config.backup_hours and await asyncio.to_thread(backups.is_due, now, every):
            made = await asyncio.to_thread(backups.make, "auto", now, config.backups_kept)
            log.info("Backed up to %s", made)
    except Refusal as refusal:
        log.error("The backup failed, and will be tried again. %s", refusal)


def restore(backup: Path, backups: Backups) -> Path | None:
    """Returns where the database that it replaces has been kept."""
    now = datetime.now(UTC)
    with staged(backup, backups.database) as draft:
        asyncio.run(_take_up(Store(draft, lambda: now, SecretDice)))
        return swap(draft, backups, now)


async def _take_up(store: Store) -> None:
    try:
        async with store.database.write() as db:
            await disown_buttons(db)
        for campaign_id in await guilds(store):
            try:
                async with store.changing(campaign_id) as sitting:
                    await _rejoin_discord(sitting)
            except Exception:
                # One campaign that cannot be played must not keep the others from coming back.
                log.exception("Campaign %s is restored, but is not paused or told", campaign_id)
            try:
                async with store.database.write() as db:
                    await distrust(db, campaign_id)
            except ValidationError:
                # The bot cannot read such a campaign either, so it lets nobody in.
                log.exception("Campaign %s is restored, but cannot be read", campaign_id)
    finally:
        await store.database.close()


async def _rejoin_discord(sitting: Sitting) -> None:
    """Discord has gone on since the backup, so nothing that it shows is relied on."""
    db, campaign, world = sitting.db, sitting.campaign, sitting.world
    agenda = Agenda(reminded_turn=campaign.agenda.reminded_turn)
    sitting.campaign = campaign.with_(next_turn_at=None, agenda=agenda)
    await plan(sitting)
    await channels.change(db, campaign.id, None, stale=True, **channels.WORKING)
    for post in await posts.prompts(db, campaign.id):
        await posts.rewrite(db, post, post.body.closed("Asked again after a restore"))
    # The courier takes a message that reads like its next post for that post. This one is like
    # no other, so it goes first, and nothing above it is mistaken for a fresh prompt.
    notice = Card(
        title="Restored from a backup",
        body=f"The campaign is back in turn {world.turn}, {escape(world.today.name)}. Whatever was "
        "done after the backup is lost, though its posts are still here. The clock is paused.",
        footer=f"{sitting.now:%Y-%m-%d %H:%M:%S} UTC",
        tone="bad",
    )
    for audience, channel in (await channels.of(db, campaign.id)).items():
        if audience != DM and audience.kind != "player" and not channel.disused:
            await post_cards(sitting, audience, [notice])
    advice = (
        "Open matters are asked again, and the coming dice are new. Whoever joined a court after "
        "the backup is put out of it. /clock resume starts the clock."
    )
    await alert_dm(sitting, notice.with_(body=f"{notice.body}\n\n{advice}"))
    await ask_afresh(sitting)
