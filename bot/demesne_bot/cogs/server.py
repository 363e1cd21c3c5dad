"""Hearing of changes to a server that stop a campaign, open its secrets, or let it go on."""

from contextlib import suppress

import discord

from demesne_bot.cogs.base import Cog
from demesne_bot.delivery.privacy import has_come_open, master_key
from demesne_bot.delivery.readying import is_amiss
from demesne_bot.service.lifecycle import campaigns, presence
from demesne_bot.service.posts import access, places
from demesne_bot.service.store import Campaign, Gone
from demesne_rules.engine.audience import EVERYONE


class ServerListeners(Cog):
    @Cog.listener("on_guild_join")
    @Cog.listener("on_guild_remove")
    async def look_again(self, guild: discord.Guild) -> None:
        for campaign in await presence.campaigns_on(self.bot.store, guild.id):
            await self.bot.get_in_touch(campaign.id)
            await self.bot.deliver(campaign.id)

    @Cog.listener()
    async def on_guild_role_delete(self, role: discord.Role) -> None:
        every = await presence.campaigns_on(self.bot.store, role.guild.id)
        if any(campaign.dm_role_id == role.id for campaign in every):
            await self.look_again(role.guild)

    @Cog.listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        guild = after.guild
        if before.permissions == after.permissions:
            return
        if after.is_default() or (
            after in guild.me.roles and not after.permissions <= before.permissions
        ):
            await self._try_again(guild)
        for campaign in await presence.campaigns_on(self.bot.store, guild.id):
            home = await self._home(guild, campaign)
            if not master_key(before, home):
                await self._warn_of_key(campaign, after, home)
            await self._mend(guild, campaign)

    @Cog.listener()
    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        guild = after.guild
        if before.overwrites == after.overwrites:
            return
        if not after.permissions_for(guild.me) <= before.permissions_for(guild.me) or (
            master_key(guild.default_role, before) and not master_key(guild.default_role, after)
        ):
            await self._try_again(guild)
        for campaign in await presence.campaigns_on(self.bot.store, guild.id):
            if after == await self._home(guild, campaign):
                for role in guild.roles:
                    if not master_key(role, before):
                        await self._warn_of_key(campaign, role, after)
            await self._mend(guild, campaign, after.id)

    @Cog.listener()
    async def on_member_update(self, before: discord.Member, after: discord.Member) -> None:
        """Discord tells a bot of its own roles even without the members intent."""
        if after == self.bot.user and set(after.roles) - set(before.roles):
            await self._try_again(after.guild)

    async def _home(
        self, guild: discord.Guild, campaign: Campaign
    ) -> discord.abc.GuildChannel | None:
        """The channel that holds its threads, if it has any."""
        if not campaign.threads:
            return None
        chronicle = (await places.channels_of(self.bot.store, campaign.id))[EVERYONE]
        return guild.get_channel(chronicle.channel_id or 0)

    async def _warn_of_key(
        self, campaign: Campaign, role: discord.Role, home: discord.abc.GuildChannel | None
    ) -> None:
        """What @everyone is given holds the posts, and the DM hears of it that way."""
        is_expected = role in role.guild.me.roles or role.id == campaign.dm_role_id
        key = master_key(role, home)
        if key and not is_expected and not master_key(role.guild.default_role, home):
            await access.tell_of_key(self.bot.store, campaign.id, role.id, key)
            await self.bot.deliver(campaign.id)

    async def _mend(self, guild: discord.Guild, campaign: Campaign, changed: int = 0) -> None:
        """Shut at once whatever has come open, and put right the channel that was changed."""
        store = self.bot.store
        with suppress(Gone):
            # The change may be the courier's own, and only half made.
            await self.bot.courier.flush(campaign.id)
            campaign = await campaigns.get(store, campaign.id)
            for channel in (await places.channels_of(store, campaign.id)).values():
                is_meant = changed in (channel.channel_id, campaign.category_id)
                if (is_amiss if is_meant else has_come_open)(guild, campaign, channel):
                    await places.mark_urgent(store, channel)
            await self.bot.deliver(campaign.id)

    async def _try_again(self, guild: discord.Guild) -> None:
        """The bot has been allowed something more."""
        store = self.bot.store
        for campaign in await presence.campaigns_on(store, guild.id):
            if await places.retry_held(store, campaign.id):
                await self.bot.get_in_touch(campaign.id)
                await self.bot.deliver(campaign.id)
