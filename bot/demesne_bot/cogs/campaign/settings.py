"""/campaign settings and /campaign systems."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, begin, give, own_view, reply
from demesne_bot.cogs.options import choices, from_campaign
from demesne_bot.cogs.tree import subcommand
from demesne_bot.render.cards import cards
from demesne_rules.campaign.configuration import Configure, SwitchSystem, settings_of
from demesne_rules.campaign.systems import SYSTEMS
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import named

_settings = from_campaign(lambda view, _: (setting.name for setting in settings_of(view)))


class SettingsCommands(Cog):
    @subcommand("campaign systems", "List the rule systems, or switch one on or off")
    @app_commands.describe(
        system="Which one", on="Off keeps its records, and closes its open matters"
    )
    @app_commands.choices(system=choices(each.name for each in SYSTEMS))
    async def systems(
        self, interaction: Interaction, system: str | None = None, on: bool | None = None
    ) -> None:
        if system is not None and on is not None:
            await give(interaction, SwitchSystem(system=system, on=on))
            return
        view = await own_view(interaction, await begin(interaction))
        lines = [Line(each.name, "on" if view.plays(each.name) else "off") for each in SYSTEMS]
        await reply(interaction, cards(Report("Rule systems", lines=lines)))

    @subcommand("campaign settings", "List the campaign's settings, or change one")
    @app_commands.describe(
        setting="Which setting", value="Its new value; leave out to just read it"
    )
    @app_commands.autocomplete(setting=_settings)
    async def settings(
        self, interaction: Interaction, setting: str | None = None, value: str | None = None
    ) -> None:
        if value is not None:
            if setting is None:
                raise Refusal("Say which setting should get that value.")
            await give(interaction, Configure(setting=setting, value=value))
            return
        found = settings_of(await own_view(interaction, await begin(interaction)))
        chosen = found if setting is None else [named(found, setting, "setting")]
        lines = [Line(each.name, each.value, each.meaning) for each in chosen]
        await reply(interaction, cards(Report("Settings", lines=lines)))
