"""Asking all that is open again, after an import or a restore."""

from demesne_bot.service.matters import summary
from demesne_bot.service.matters.asking import MOST_PROMPTS, post_prompts
from demesne_bot.service.posts.posting import destination
from demesne_bot.service.store import Sitting
from demesne_rules.engine.audience import DM, Actor, court
from demesne_rules.engine.matters import Matter
from demesne_rules.realm.domains.domains import Domain


async def ask_afresh(sitting: Sitting) -> None:
    """Nobody is pinged: none of it is news."""
    for domain in sitting.world.all(Domain):
        if domain.players:
            await ask_court_afresh(sitting, domain)
    await ask_desk_afresh(sitting)


async def ask_court_afresh(sitting: Sitting, domain: Domain) -> None:
    matters = sitting.world.where(Matter, "audience", court(domain.id))
    await post_prompts(sitting, matters, present=Actor(domain.players[0]))


async def ask_desk_afresh(sitting: Sitting) -> None:
    world = sitting.world
    for_the_desk = [m for m in world.all(Matter) if destination(world, m.audience) == DM]
    if len(for_the_desk) > MOST_PROMPTS or sitting.campaign.summary_id is not None:
        await summary.post(sitting, None, calls_dms=False)
    if len(for_the_desk) <= MOST_PROMPTS:
        await post_prompts(sitting, for_the_desk)
