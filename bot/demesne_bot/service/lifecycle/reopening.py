"""Asking all that is open again, after an import or a restore."""

from demesne_bot.service.matters import summary
from demesne_bot.service.matters.asking import MOST_PROMPTS, post_prompts
from demesne_bot.service.posts.posting import destination
from demesne_bot.service.store import Sitting
from demesne_rules.engine.audience import DM
from demesne_rules.engine.matters import Matter


async def ask_afresh(sitting: Sitting) -> None:
    """Nobody is pinged: none of it is news."""
    world = sitting.world
    for_the_desk = [m for m in world.all(Matter) if destination(world, m.audience) == DM]
    for_courts = [m for m in world.all(Matter) if destination(world, m.audience) != DM]
    await post_prompts(sitting, for_courts, silently=True)
    if len(for_the_desk) > MOST_PROMPTS or sitting.campaign.summary_id is not None:
        await summary.post(sitting, None, calls_dms=False)
    if len(for_the_desk) <= MOST_PROMPTS:
        await post_prompts(sitting, for_the_desk)
