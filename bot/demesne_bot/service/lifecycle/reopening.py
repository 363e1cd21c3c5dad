"""Asking all that is open again, after an import or a restore."""

from demesne_bot.service.matters import summary
from demesne_bot.service.matters.asking import MOST_PROMPTS, post_prompts
from demesne_bot.service.posts.posting import destination
from demesne_bot.service.store import Sitting
from demesne_rules.engine.audience import DM, Actor
from demesne_rules.engine.matters import Matter
from demesne_rules.realm.domains.domains import Domain


async def ask_afresh(sitting: Sitting) -> None:
    """Nobody is pinged: none of it is news."""
    world, for_the_desk = sitting.world, []
    for matter in world.all(Matter):
        if destination(world, matter.audience) == DM:
            for_the_desk.append(matter)
        else:
            ruler = Actor(world.get(Domain, matter.audience.key).players[0])
            await post_prompts(sitting, [matter], present=ruler)
    if len(for_the_desk) > MOST_PROMPTS or sitting.campaign.summary_id is not None:
        await summary.post(sitting, None, calls_dms=False)
    if len(for_the_desk) <= MOST_PROMPTS:
        await post_prompts(sitting, for_the_desk)
