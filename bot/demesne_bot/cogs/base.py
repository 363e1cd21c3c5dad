"""What every cog needs: who is calling, and how to give their order and reply."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from functools import partial
from time import perf_counter
from typing import Any, NamedTuple, TypeVar, cast

import discord
from discord.ext import commands

from demesne_bot.client import Demesne
from demesne_bot.cogs.progress import worked_out
from demesne_bot.cogs.warnings import note_warning
from demesne_bot.delivery.faults import DISCORD_FAULTS
from demesne_bot.delivery.premises import actor_of
from demesne_bot.delivery.privacy import has_come_open, is_secluded
from demesne_bot.render.cards import Card, cards, escape, pages
from demesne_bot.render.messages import attachment, confirmation, embeds
from demesne_bot.render.pictures.canvas import Picture
from demesne_bot.service import orders
from demesne_bot.service.lifecycle import campaigns
from demesne_bot.service.posts import access, outbox, places
from demesne_bot.service.posts.outbox import Channel
from demesne_bot.service.reading import viewing
from demesne_bot.service.store import Campaign
from demesne_rules.engine.audience import DM, EVERYONE, Actor, Audience, court
from demesne_rules.engine.orders import Order
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Report
from demesne_rules.engine.words.text import folded
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, ruled_domain
from demesne_rules.realm.domains.orders import RulerOrder

log = logging.getLogger(__name__)

Interaction = discord.Interaction[Demesne]

_TIME_TO_LOOK = 1.5
"""Of the 3 seconds in which a command must be acknowledged."""

_A_LOOK_LASTS = 1.0
"""Seconds before Discord is asked again who is in a thread, which takes several requests."""
_IN_ROOM = "in_room"
_ASIDE = "I cannot be sure that this channel is still private, so only you get the reply."

T = TypeVar("T")


class Cog(commands.Cog):
    def __init__(self, bot: Demesne) -> None:
        self.bot = bot


class Room(NamedTuple):
    """Where a command was typed."""

    channel: Channel | None
    """The campaign's channel that this is, or is a thread of, if the caller belongs in it."""
    is_secluded: bool = False
    """It is that very channel, and nobody else can read it."""


class Caller(NamedTuple):
    campaign: Campaign
    actor: Actor
    room: Room

    @property
    def court(self) -> str | None:
        """The name of the domain whose court this is, if the caller belongs in it."""
        channel = self.room.channel
        return channel.name if channel and channel.audience.kind == "court" else None

    def at_court(self, domain: str | None) -> bool:
        """Whether all who can read this channel may read the affairs of the domain meant."""
        if self.court is None or not self.room.is_secluded:
            return False
        return domain is None or folded(domain) == folded(self.court)

    @property
    def at_desk(self) -> bool:
        """Whether all who can read this channel may read every secret."""
        return self.room.is_secluded and self.court is None


def whereabouts(interaction: Interaction) -> list[int]:
    """The channel's id, or a thread's and then its channel's."""
    here = interaction.channel
    if isinstance(here, discord.Thread):
        return [here.id, here.parent_id]
    return [interaction.channel_id or 0]


async def identify(interaction: Interaction) -> Caller:
    """For a reply that others may see, so it also looks at who can read the channel."""
    caller = await recognise(interaction)
    channel, guild = caller.room.channel, interaction.client.get_guild(caller.campaign.guild_id)
    is_typing = interaction.type is discord.InteractionType.autocomplete
    if is_typing or not (guild and channel and channel.channel_id == interaction.channel_id):
        return caller
    if not interaction.client.gateway.hears(guild.id):
        return caller
    # If Discord does not say in time, the reply is private.
    with suppress(*DISCORD_FAULTS, TimeoutError):
        async with asyncio.timeout(_TIME_TO_LOOK):
            secluded = not channel.stale and await is_secluded(guild, caller.campaign, channel)
        return caller._replace(room=Room(channel, secluded))
    return caller


async def recognise(interaction: Interaction) -> Caller:
    """For a reply that only the caller will see."""
    bot, member = interaction.client, cast(discord.Member, interaction.user)
    here = whereabouts(interaction)
    campaign, channel = await campaigns.locate(bot.store, interaction.guild_id or 0, here)
    bot.courier.names.note(member)
    actor = actor_of(member, campaign)
    if not actor.is_dm:
        for waiting in await access.unconfirmed(bot.store, campaign.id):
            if actor.user in waiting.unconfirmed:
                raise Refusal(
                    "The campaign was restored from a backup, and your place in it is not "
                    "confirmed yet. A DM can do that with /campaign admit."
                )
    if channel is None or not channel.is_private or channel.disused:
        return Caller(campaign, actor, Room(None))
    return Caller(
        campaign, actor, Room(channel if actor.is_dm or actor.user in channel.players else None)
    )


async def begin(interaction: Interaction) -> Caller:
    """Acknowledge a command whose reply only the caller will see."""
    await interaction.response.defer(ephemeral=True, thinking=True)
    return await recognise(interaction)


async def name_all(interaction: Interaction, stack: Iterable[Card]) -> list[Card]:
    """The cards, with a name beside each mention."""
    return await interaction.client.courier.names.in_cards(interaction.guild, stack)


async def reply(interaction: Interaction, stack: Iterable[Card], *, private: bool = True) -> None:
    """Finish a deferred command."""
    first, *rest = pages(await name_all(interaction, stack))
    is_shown = await disclose(interaction, content=None, embeds=embeds(first))
    for page in rest:
        await interaction.followup.send(embeds=embeds(page), ephemeral=private or not is_shown)


async def defer_secret(interaction: Interaction, caller: Caller, *, in_room: bool) -> None:
    """Acknowledge a command whose reply is for the caller alone, or for all in a secluded room."""
    await interaction.response.defer(ephemeral=not in_room, thinking=True)
    if in_room:
        interaction.extras[_IN_ROOM] = caller, perf_counter()


async def disclose(interaction: Interaction, **message: Any) -> discord.InteractionMessage | None:
    """Finish a deferred command, or return None if the reply had to go to the caller alone.

    A court or the desk may have come open while the reply waited for a worker or for a turn.
    """
    sent = await _disclose(interaction, **message)
    return sent if isinstance(sent, discord.InteractionMessage) else None


async def _disclose(interaction: Interaction, **message: Any) -> discord.Message:
    if _IN_ROOM not in interaction.extras or await _is_still_secluded(interaction):
        return await interaction.edit_original_response(**message)
    await interaction.edit_original_response(content=_ASIDE)
    message["files"] = message.pop("attachments", [])
    parts = {part: value for part, value in message.items() if value}
    sent: discord.Message = await interaction.followup.send(**parts, ephemeral=True, wait=True)
    return sent


async def _is_still_secluded(interaction: Interaction) -> bool:
    (campaign, _, (channel, _)), since = interaction.extras[_IN_ROOM]
    guild = interaction.client.get_guild(campaign.guild_id)
    if guild is None or not await interaction.client.gateway.answers(guild.id):
        return False
    if perf_counter() - since < _A_LOOK_LASTS:
        return not has_come_open(guild, campaign, channel)
    with suppress(*DISCORD_FAULTS):
        return await is_secluded(guild, campaign, channel)
    return False


async def drawn(interaction: Interaction, name: str, draw: Callable[[], Picture]) -> dict[str, Any]:
    """The arguments for replying with a picture."""
    picture = await worked_out(interaction, "Drawing", draw)
    if picture.warning:
        log.warning("%s", picture.warning)
    return {"attachments": [attachment(name, picture)], "content": escape(picture.warning) or None}


def on_view(
    interaction: Interaction, caller: Caller, viewer: Audience, work: Callable[[World], T]
) -> Callable[[], T]:
    """A heavy job: `work` on the world as the viewer knows it."""
    database = interaction.client.store.database.path
    return partial(viewing.on_view, database, caller.campaign.id, viewer, work)


@asynccontextmanager
async def reporting_back(interaction: Interaction, caller: Caller) -> AsyncIterator[None]:
    """Around the reply to something that is already saved; its posts go out afterwards.

    If the reply fails, an apology would invite the caller to do the same thing again.
    """
    try:
        yield
    except DISCORD_FAULTS as fault:
        log.warning("The reply to interaction %s was lost: %r", interaction.id, fault)
        with suppress(*DISCORD_FAULTS):
            await interaction.edit_original_response(content="That is done.")
    await interaction.client.deliver(caller.campaign.id)
    if caller.actor.is_dm:
        # Other channels' troubles are reported on the desk. Its own can only be told here.
        desk = (await places.channels_of(interaction.client.store, caller.campaign.id))[DM]
        if desk.problem:
            await interaction.followup.send(embeds=embeds([places.held_card(desk)]), ephemeral=True)


async def conclude(interaction: Interaction, caller: Caller, markdown: str) -> None:
    """Finish a deferred command in a sentence."""
    async with reporting_back(interaction, caller):
        await interaction.edit_original_response(content=markdown)


async def give(interaction: Interaction, order: Order) -> None:
    """Give an order. In the domain's own court the reply is its report; elsewhere it is private."""
    bot = interaction.client
    caller = await identify(interaction)
    in_court = False
    if isinstance(order, RulerOrder) and caller.court is not None:
        in_court = caller.at_court(order.domain)
        if in_court or order.domain is None:
            order = order.with_(domain=caller.court)
    if not interaction.response.is_done():
        await defer_secret(interaction, caller, in_room=in_court)
    receipt = await orders.submit(
        bot.store, caller.campaign.id, caller.actor, order, str(interaction.id), in_court=in_court
    )
    if isinstance(receipt, orders.Pause):
        asking = _ask_to_confirm(interaction, caller, receipt)
        if receipt.pictured:
            await asyncio.gather(asking, orders.get_ready(bot.store, caller.campaign))
        else:
            await asking
        return
    async with reporting_back(interaction, caller):
        if not receipt.posts:
            await disclose(interaction, content=escape(receipt.summary))
        elif in_court:
            post = receipt.posts[0]
            if sent := await disclose(interaction, embeds=embeds(post.body.shown)):
                await outbox.mark_replied(bot.store, post, sent.id)
        else:
            await reply(interaction, (card for post in receipt.posts for card in post.body.shown))


async def _ask_to_confirm(interaction: Interaction, caller: Caller, pause: orders.Pause) -> None:
    picture: dict[str, Any] = {"content": None}
    if pause.pictured:
        picture = await drawn(interaction, "preview.png", pause.pictured.draw)
    labels = {f"confirm:{interaction.id}": "Confirm"}
    if pause.alternative:
        labels[f"confirm:{interaction.id}:alternative"] = pause.alternative
    first, *rest = pages(pause.warning)
    message = await _disclose(
        interaction,
        embeds=embeds(first),
        view=confirmation(labels, str(interaction.id)),
        **picture,
    )
    for page in rest:
        await interaction.followup.send(embeds=embeds(page), ephemeral=True)
    await note_warning(interaction, caller.campaign.id, str(interaction.id), message)


async def own_view(interaction: Interaction, caller: Caller) -> World:
    """The world as the caller may know it apart from any domain: all of it, for a DM."""
    viewer = DM if caller.actor.is_dm else EVERYONE
    return await campaigns.view(interaction.client.store, caller.campaign.id, viewer)


async def court_view(
    interaction: Interaction, caller: Caller, name: str | None
) -> tuple[World, Domain]:
    """The domain that the caller means and may act for, and the world as its court knows it."""
    store, campaign_id = interaction.client.store, caller.campaign.id
    world = await campaigns.view(store, campaign_id, DM)
    domain = ruled_domain(world.seen_by(EVERYONE), caller.actor, name or caller.court)
    return world.seen_by(court(domain.id)), domain


async def show(
    interaction: Interaction, name: str | None, report: Callable[[World, Domain], Report]
) -> None:
    """Reply with a report on one of the caller's domains, made from its court's view."""
    caller = await identify(interaction)
    private = not caller.at_court(name)
    await defer_secret(interaction, caller, in_room=not private)
    view, domain = await court_view(interaction, caller, name)
    await reply(interaction, cards(report(view, domain), view.today), private=private)
