"""Forgetting a user: they leave every game, and then its records."""

from typing import NamedTuple

from demesne_bot.render.cards import Card
from demesne_bot.service.lifecycle.campaigns import guilds
from demesne_bot.service.matters import summary
from demesne_bot.service.matters.asking import prompts_closed_by
from demesne_bot.service.orders import commit
from demesne_bot.service.posts.posting import alert_dm
from demesne_bot.service.store import Sitting, Store
from demesne_bot.storage.tables import campaigns, channels, posts
from demesne_bot.storage.upkeep import erasing
from demesne_rules.engine.audience import REFEREE, UserId
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import withdraw
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.domains.corulers import set_rulers
from demesne_rules.realm.domains.domains import Domain


class Forgotten(NamedTuple):
    campaign: str
    rows: int


async def forget(store: Store, user: UserId) -> list[Forgotten]:
    """Only while the bot is stopped. Returns the campaigns that knew of them."""
    async with store.database.glance() as db:
        if what := await erasing.mistaken_for_a_user(db, user):
            raise Refusal(f"Nothing was erased: {user} is the id of a {what}, not of a user.")
    found = []
    for campaign_id in await guilds(store):
        async with store.changing(campaign_id) as sitting:
            await _unseat(sitting, user)
            await campaigns.save(sitting.db, sitting.campaign)
            domains = [domain.name for domain in sitting.world.all(Domain)]
            rows = await erasing.erase_user(sitting.db, campaign_id, user, domains)
            sitting.campaign = await campaigns.get(sitting.db, campaign_id)
        store.forget(campaign_id)
        if rows:
            found.append(Forgotten(sitting.campaign.name, rows))
    await erasing.scrub(store.database)
    return found


async def _unseat(sitting: Sitting, user: UserId) -> None:
    """No order is journalled, so that undo cannot bring them back."""
    rooms = (await channels.of(sitting.db, sitting.campaign.id)).values()
    open_to_them = [room for room in rooms if room.is_private and user in room.admitted]
    game = Game(sitting.world, REFEREE, sitting.dice)
    for domain in game.all(Domain):
        if user in domain.players:
            set_rulers(game, domain, tuple(other for other in domain.players if other != user))
    withdraw(game, lambda question: getattr(question, "user", None) == user)
    outcome = game.finish("")
    if outcome.edits:
        await posts.withdraw(sitting.db, await prompts_closed_by(sitting, outcome.edits))
        await commit(sitting, outcome)
        await summary.refresh(sitting)
    for room in open_to_them:
        await channels.change(
            sitting.db, sitting.campaign.id, room.audience, stale=True, forgot_reader=True
        )
    if open_to_them:
        text = "The host has erased a user, who loses their seat and is put out of its channels."
        await alert_dm(sitting, Card(title="A user has been forgotten", body=text))
