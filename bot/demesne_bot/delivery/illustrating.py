"""The pictures of a post that is about to be sent. Its words never wait long for them."""

import asyncio
import logging

import discord

from demesne_bot.heavy.queue import HeavyQueue
from demesne_bot.render.pictures.canvas import Picture
from demesne_bot.service import mishaps
from demesne_bot.service.posts import illustrations
from demesne_bot.service.posts.outbox import Post
from demesne_bot.service.store import Store
from demesne_rules.engine.refusal import Refusal

log = logging.getLogger(__name__)

_LONGEST_WAIT = 30


async def pictures_of(
    post: Post, channel: discord.abc.GuildChannel, store: Store, heavy: HeavyQueue
) -> dict[int, Picture]:
    """By the numbers of their cards. Any that cannot be drawn or attached is left out."""
    pictures: dict[int, Picture] = {}
    jobs = illustrations.jobs(store, post)
    if not jobs or not channel.permissions_for(channel.guild.me).attach_files:
        return pictures
    try:
        async with asyncio.timeout(_LONGEST_WAIT), heavy.turn(channel.guild.id) as worker:
            for number, job in jobs.items():
                pictures[number] = await worker.run(job, _LONGEST_WAIT)
    except (Refusal, TimeoutError) as cause:
        log.warning("Post %s goes without its picture: %r", post.id, cause)
    except Exception as error:
        mishaps.report(error, f"drawing for a post of campaign {post.campaign_id}")
    return pictures
