"""What every cog needs: who is calling, and how to give their order and reply."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple, cast

import discord
from discord.ext import commands

from demesne_bot.client import Demesne
from demesne_bot.delivery.courier import DISCORD_FAULTS
from demesne_bot.delivery.premises import actor_of
from demesne_bot.render.cards import Card, cards, escape, pages
from demesne_bot.render.messages import attachment, buttons, embeds
from demesne_bot.render.pictures.atlas import draw_map
from demesne_bot.render.pictures.canvas import Picture
from demesne_bot.service import campaigns, orders, outbox, places
from demesne_bot.service.store import Campaign
from demesne_rules.core.audience import DM, EVERYONE, Actor, court
from demesne_rules.core.domains import Domain, ruled_domain
from demesne_rules.core.land import Hex
from demesne_rules.core.orders import Order, RulerOrder
from demesne_rules.core.reports import Report
from demesne_rules.core.text import folded
from demesne_rules.core.world import World

log = logging.getLogger(__name__)

Interaction = discord.Interaction[Demesne]

# One picture at a time: a large one takes 100 MB, and fonts are not safe to share between threads.
_EASEL = ThreadPoolExecutor(1, "drawing")


class Cog(commands.Cog):
    def __init__(self, bot: Demesne) -> None:
        self.bot = bot


class Caller(NamedTuple):
    campaign: Campaign
    actor: Actor
    court: str | None
    """The name of the domain whose court this is, if the caller belongs in it."""

    def at_court(self, domain: str | None) -> bool:
        """Whether all who can read this channel may read the affairs of the domain meant."""
        return self.court is not None and (domain is None or folded(domain) == folded(self.court))


async def identify(interaction: Interaction) -> Caller:
    store = interaction.client.store
    campaign, channel = await campaigns.locate(
        store, interaction.guild_id or 0, interaction.channel_id or 0
    )
    actor = actor_of(cast(discord.Member, interaction.user), campaign)
    is_court = channel is not None and channel.audience.kind == "court" and not channel.disused
    if channel and is_court and (actor.is_dm or actor.user in channel.players):
        return Caller(campaign, actor, channel.name)
    return Caller(campaign, actor, None)


async def begin(interaction: Interaction) -> Caller:
    """Acknowledge a command whose reply only the caller will see."""
    await interaction.response.defer(ephemeral=True, thinking=True)
    return await identify(interaction)


async def reply(interaction: Interaction, stack: Iterable[Card], *, private: bool = True) -> None:
    """Finish a deferred command."""
    first, *rest = pages(stack)
    await interaction.edit_original_response(embeds=embeds(first))
    for page in rest:
        await interaction.followup.send(embeds=embeds(page), ephemeral=private)


async def drawn(name: str, draw: Callable[[], Picture]) -> discord.File:
    """A picture to attach, drawn off the event loop."""
    return attachment(name, await asyncio.get_running_loop().run_in_executor(_EASEL, draw))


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
    if isinstance(order, RulerOrder) and caller.at_court(order.domain):
        in_court, order = True, order.with_(domain=caller.court)
    if not interaction.response.is_done():
        await interaction.response.defer(ephemeral=not in_court, thinking=True)
    receipt = await orders.submit(
        bot.store, caller.campaign.id, caller.actor, order, str(interaction.id), in_court=in_court
    )
    if isinstance(receipt, orders.Pause):
        await _ask_to_confirm(interaction, receipt)
        return
    async with reporting_back(interaction, caller):
        if not receipt.posts:
            await interaction.edit_original_response(content=escape(receipt.summary))
        elif in_court:
            post = receipt.posts[0]
            sent = await interaction.edit_original_response(embeds=embeds(post.body.shown))
            await outbox.mark_replied(bot.store, post, sent.id)
        else:
            await reply(interaction, (card for post in receipt.posts for card in post.body.shown))


async def _ask_to_confirm(interaction: Interaction, pause: orders.Pause) -> None:
    files = []
    if (world := pause.pictured) is not None and world.all(Hex):
        files.append(await drawn("preview.png", lambda: draw_map(world)))
    labels = {f"confirm:{interaction.id}": "Confirm"}
    if pause.alternative:
        labels[f"confirm:{interaction.id}:alternative"] = pause.alternative
    await interaction.edit_original_response(
        embeds=embeds(pages(pause.warning)[0]),
        attachments=files,
        view=buttons(labels, discord.ButtonStyle.danger),
    )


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
    await interaction.response.defer(ephemeral=private, thinking=True)
    view, domain = await court_view(interaction, caller, name)
    await reply(interaction, cards(report(view, domain), view.week), private=private)
