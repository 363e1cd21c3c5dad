"""Hearing of changes to a server that stop a campaign, or that let it go on."""

import discord

from demesne_bot.cogs.base import Cog
from demesne_bot.service import places, presence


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
        if after in after.guild.me.roles and not after.permissions <= before.permissions:
            await self._try_again(after.guild)

    @Cog.listener()
    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        me = after.guild.me
        if not after.permissions_for(me) <= before.permissions_for(me):
            await self._try_again(after.guild)

    @Cog.listener()
    async def on_member_update(self, before: discord.Member, after: discord.Member) -> None:
        """Discord tells a bot of its own roles even without the members intent."""
        if after == self.bot.user and set(after.roles) - set(before.roles):
            await self._try_again(after.guild)

    async def _try_again(self, guild: discord.Guild) -> None:
        """The bot has been allowed something more."""
        store = self.bot.store
        for campaign in await presence.campaigns_on(store, guild.id):
            if await places.retry_held(store, campaign.id):
                await self.bot.get_in_touch(campaign.id)
                await self.bot.deliver(campaign.id)
