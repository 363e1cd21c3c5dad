"""Giving a new campaign its place on the server, and telling its first DM of it."""

from typing import cast

import discord

from demesne_bot.cogs.base import Interaction, reply
from demesne_bot.delivery.permissions import lacking_in, lacking_on
from demesne_bot.delivery.premises import make_dm_role
from demesne_bot.render.cards import Card, escape
from demesne_bot.service import places
from demesne_bot.service.campaigns import Home, move_chronicle
from demesne_bot.service.store import Campaign
from demesne_rules.core.audience import DM, EVERYONE
from demesne_rules.core.refusal import Refusal


def must_manage(interaction: Interaction) -> None:
    if not interaction.permissions.manage_guild:
        raise Refusal("Only someone with the Manage Server permission can set up a campaign.")


def home_for(interaction: Interaction, threads: bool | None) -> Home | None:
    """This channel, if threads are asked for or are all that the bot may make."""
    member, here = cast(discord.Member, interaction.user), interaction.channel
    lacking = lacking_on(member.guild)
    if not (lacking or threads):
        return None
    is_text = isinstance(here, discord.TextChannel)
    lacking_here = lacking_in(member.guild, interaction.channel_id, threads=True)
    if threads is False or (threads is None and (lacking_here or not is_text)):
        raise Refusal(
            f"My role lacks {lacking}. Grant that under Server Settings → Roles, then try again."
        )
    if not is_text:
        raise Refusal("Only a text channel can hold private threads. Type this in one.")
    if lacking_here:
        raise Refusal(f"I lack {lacking_here} in this channel. Grant that, then try again.")
    return Home(interaction.channel_id or 0, member.id)


async def rehouse(interaction: Interaction, campaign: Campaign) -> None:
    """If a campaign in threads has lost its channel, this one takes its place."""
    store, member = interaction.client.store, cast(discord.Member, interaction.user)
    home = (await places.channels_of(store, campaign.id))[EVERYONE].channel_id
    if campaign.threads and member.guild.get_channel(home or 0) is None:
        home_for(interaction, threads=True)
        await move_chronicle(store, campaign.id, interaction.channel_id or 0)


async def move_in(interaction: Interaction, campaign: Campaign, next_steps: str) -> None:
    bot, member = interaction.client, cast(discord.Member, interaction.user)
    readers = "its DMs"
    if not campaign.threads:
        readers = f"<@&{await make_dm_role(bot.store, campaign, member)}>"
    await bot.get_in_touch(campaign.id)
    await bot.deliver(campaign.id)
    channels = await places.channels_of(bot.store, campaign.id)
    if any(channels[audience].channel_id is None for audience in (EVERYONE, DM)):
        raise Refusal(
            f"{campaign.name} is saved, but Discord would not let me make its channels. "
            "Check that the server has room for more, then type /campaign check."
        )
    chronicle, desk = (places.place_of(channels[audience]) for audience in (EVERYONE, DM))
    body = (
        f"Public news goes to {chronicle}. Whatever needs a ruling goes to the desk, {desk}, which "
        f"only {readers} can read. `/campaign dm` shares the DM's seat."
    )
    if campaign.threads:
        body += " The desk and courts are private threads, which Manage Threads also opens."
    ready = Card(
        title=f"{escape(campaign.name)} is ready", body=f"{body}\n\n{next_steps}", tone="good"
    )
    await reply(
        interaction, [ready, *(places.held_card(c) for c in channels.values() if c.problem)]
    )
