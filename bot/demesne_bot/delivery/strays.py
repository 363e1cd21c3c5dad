"""Finding the message of a post that Discord took just before a crash or a lost reply.

Discord's nonce covers only a few minutes. But posts go out one at a time and in order, so a channel
holds at most one such message, and it is newer than those of all earlier posts.
"""

import discord

from demesne_bot.render.cards import MENTION
from demesne_bot.render.messages import embeds
from demesne_bot.service.posts import outbox
from demesne_bot.service.posts.outbox import Post
from demesne_bot.service.store import Store

_MOST_READ = 10_000
_MOST_READ_AT_FIRST = 1000
"""Before a channel's first post there is nothing to stop at, and it may hold years of talk."""


async def find_stray(
    client: discord.Client, store: Store, place: discord.PartialMessageable, post: Post
) -> discord.Message | None:
    recorded, command = await outbox.whereabouts(store, post)
    # A reply takes its place when its command is typed, which may be ahead of earlier posts.
    oldest = min(recorded, command) if command else recorded
    async for message in place.history(limit=_MOST_READ if oldest else _MOST_READ_AT_FIRST):
        if message.id <= oldest:
            break
        if message.author != client.user or not message.embeds:
            continue
        if message.interaction_metadata is not None:
            if message.interaction_metadata.id == command:
                return message
        elif _may_be(message, post) and not await outbox.is_recorded(store, message.id):
            return message
    return None


def _may_be(message: discord.Message, post: Post) -> bool:
    """What a rewritten post used to say is not kept. Any other must match, or after a backup is
    restored it would take the place of a message that the database has forgotten.
    """
    return post.version > 1 or _words(message.embeds) == _words(embeds(post.body.shown))


def _words(shown: list[discord.Embed]) -> list[list[str]]:
    """Discord trims white space, and the name beside a mention can change."""
    parts = ((embed.title, embed.description, embed.footer.text) for embed in shown)
    return [MENTION.sub(r"\g<user>", " ".join(filter(None, texts))).split() for texts in parts]
