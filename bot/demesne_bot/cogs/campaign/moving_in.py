"""Giving a new campaign its place on the server, and telling its first DM of it."""

from typing import cast

import discord

from demesne_bot.cogs.base import Interaction, reply
from demesne_bot.delivery.permissions import NEEDED, invite_link, lacking_in, lacking_on
from demesne_bot.delivery.premises import make_dm_role
from demesne_bot.render.cards import Card, escape
from demesne_bot.service.lifecycle import campaigns
from demesne_bot.service.lifecycle.campaigns import Home, move_chronicle
from demesne_bot.service.posts import places
from demesne_bot.service.store import Campaign
from demesne_rules.campaign.scenario import Scenario
from demesne_rules.engine.audience import DM, EVERYONE
from demesne_rules.engine.refusal import Refusal

_WITHOUT_A_ROLE = "Then type /campaign setup again. With threads:True it needs no role."


def must_be_installed(interaction: Interaction) -> None:
    """A server can add the commands without the bot, which then hears of it only through them."""
    bot = interaction.client
    if bot.get_guild(interaction.guild_id or 0) is None:
        link = invite_link(interaction.application_id, NEEDED)
        raise Refusal(
            "My commands are on this server, but I am not a member of it: the link that added me "
            f"lacked the bot scope. Add me again with this one, then try again: {link}"
        )


def must_hold_threads(place: object, way_out: str) -> None:
    if not isinstance(place, discord.TextChannel):
        raise Refusal(f"Only a text channel can hold private threads. {way_out}")
    if place.is_news():
        raise Refusal(f"An announcement channel cannot hold private threads. {way_out}")


def must_manage(interaction: Interaction) -> None:
    if not interaction.permissions.manage_guild:
        raise Refusal("Only someone with the Manage Server permission can set up a campaign.")
    must_be_installed(interaction)


def home_for(interaction: Interaction, threads: bool | None) -> Home | None:
    """This channel, if threads are asked for or are all that the bot may make."""
    member, here = cast(discord.Member, interaction.user), interaction.channel
    lacking = lacking_on(member.guild)
    if not (lacking or threads):
        return None
    is_text = isinstance(here, discord.TextChannel) and not here.is_news()
    lacking_here = lacking_in(member.guild, interaction.channel_id, threads=True)
    if threads is False or (threads is None and (lacking_here or not is_text)):
        raise Refusal(
            f"My role lacks {lacking}. Grant that under Server Settings → Roles, then try again. "
            "Or type this with threads:True, in an ordinary text channel."
        )
    must_hold_threads(here, "Type this in an ordinary text channel.")
    if lacking_here:
        raise Refusal(f"I lack {lacking_here} in this channel. Grant that, then try again.")
    return Home(interaction.channel_id or 0, member.id)


async def start(interaction: Interaction, scenario: Scenario, threads: bool | None) -> Campaign:
    """The role comes first, so that a server that refuses it is left with no half a campaign."""
    store, member = interaction.client.store, cast(discord.Member, interaction.user)
    if home := home_for(interaction, threads):
        return await campaigns.start(store, member.guild.id, scenario, home)
    role = await make_dm_role(scenario.name, member, _WITHOUT_A_ROLE)
    try:
        campaign = await campaigns.start(store, member.guild.id, scenario, None)
    except Exception:
        await role.delete()
        raise
    await campaigns.set_dm_role(store, campaign.id, role.id)
    return campaign.with_(dm_role_id=role.id)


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
        if (role_id := campaign.dm_role_id) is None:
            way_out = (
                f"{campaign.name} is saved: /campaign setup with its name finishes it, "
                "and with threads:True it needs no role."
            )
            role_id = (await make_dm_role(campaign.name, member, way_out)).id
            await campaigns.set_dm_role(bot.store, campaign.id, role_id)
        readers = f"<@&{role_id}>"
    await places.release(bot.store, campaign.id)
    await bot.get_in_touch(campaign.id)
    await bot.deliver(campaign.id)
    channels = await places.channels_of(bot.store, campaign.id)
    if any(channels[audience].channel_id is None for audience in (EVERYONE, DM)):
        cause = channels[DM].problem or channels[EVERYONE].problem or "it is not answering"
        raise Refusal(
            f"{campaign.name} is saved, but Discord would not let me make its channels: {cause}. "
            "Then type /campaign setup again."
        )
    chronicle, desk = (places.place_of(channels[audience]) for audience in (EVERYONE, DM))
    body = (
        f"Public news goes to {chronicle}. Whatever needs a ruling goes to the desk, {desk}, which "
        f"only {readers} can read. `/campaign dm` shares the DM's seat."
    )
    if campaign.threads:
        body += " The desk and courts are private threads, which Manage Threads also opens."
    if campaign.guild_id in bot.picker.owed:
        body += (
            "\n\n**Discord has not taken this campaign's commands yet.** I will keep trying, "
            "and `/campaign check` tries at once."
        )
    ready = Card(
        title=f"{escape(campaign.name)} is ready", body=f"{body}\n\n{next_steps}", tone="good"
    )
    await reply(
        interaction, [ready, *(places.held_card(c) for c in channels.values() if c.problem)]
    )
