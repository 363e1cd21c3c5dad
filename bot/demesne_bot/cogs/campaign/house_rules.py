"""/campaign house-rules: the DM's changes to the tables."""

import asyncio
import io
from functools import partial

import discord
from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, begin, give, own_view, reply
from demesne_bot.cogs.progress import working
from demesne_bot.cogs.tree import subcommand
from demesne_bot.cogs.uploads import download
from demesne_bot.render.cards import cards
from demesne_rules.campaign.house_rules.adoption import SetHouseRules
from demesne_rules.campaign.house_rules.files import check_size, printed_tables, read_house_rules
from demesne_rules.campaign.views.house_rules import house_rules_report
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.world import HouseRules


class HouseRuleCommands(Cog):
    @subcommand("campaign house-rules", "Show the house rules, or replace them with a file")
    @app_commands.describe(
        file="A TOML file of changes to the tables; leave out to get the tables",
        clear="Go back to the printed tables",
    )
    async def house_rules(
        self, interaction: Interaction, file: discord.Attachment | None = None, clear: bool = False
    ) -> None:
        caller = await begin(interaction)
        caller.actor.must_be_dm()
        if file and clear:
            raise Refusal("Either attach a file or clear the house rules, but not both.")
        if file:
            check_size(file.size)
            async with working(interaction, "Reading the file") as worker:
                text = await worker.run(partial(read_house_rules, await download(file)))
            await give(interaction, SetHouseRules(text=text))
        elif clear:
            await give(interaction, SetHouseRules())
        else:
            view = await own_view(interaction, caller)
            rules = view.find(HouseRules)
            texts = {"house-rules.toml": rules.text} if rules else {}
            texts["printed-tables.toml"] = printed_tables()
            await reply(interaction, cards(await asyncio.to_thread(house_rules_report, view)))
            await interaction.edit_original_response(
                attachments=[
                    discord.File(io.BytesIO(t.encode()), name) for name, t in texts.items()
                ],
            )
