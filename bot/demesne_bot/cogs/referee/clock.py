"""/clock: running turns, by hand or on a schedule."""

from discord import app_commands

from demesne_bot.cogs.base import (
    Cog,
    Interaction,
    begin,
    conclude,
    give,
    identify,
    reply,
    reporting_back,
)
from demesne_bot.cogs.components import handles
from demesne_bot.cogs.options import Choices, choices, from_campaign, matching
from demesne_bot.pace import zone_names
from demesne_bot.render.messages import confirmation, embeds
from demesne_bot.service.turns import clock
from demesne_rules.engine.calendar import TurnLength
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.desk.deadlines import GiveTime, open_matters


async def _zones(_: Interaction, typed: str) -> Choices:
    return matching(zone_names(), "_".join(typed.split()))


_matters = from_campaign(
    lambda view, caller: (each.name for each in open_matters(view)) if caller.actor.is_dm else ()
)


class ClockCommands(Cog):
    group = app_commands.Group(name="clock", description="Run the campaign's turns")

    @group.command(description="Run the next turn now")
    async def advance(self, interaction: Interaction) -> None:
        campaign, actor, _ = caller = await begin(interaction)
        done = await clock.advance(self.bot.store, campaign.id, actor, str(interaction.id))
        if isinstance(done, clock.TooSoon):
            view = confirmation({f"advance:{done.turn}": "Confirm"})
            await interaction.edit_original_response(embeds=embeds(done.warning), view=view)
        else:
            await conclude(interaction, caller, done)

    @handles("advance")
    async def _advance_anyway(self, interaction: Interaction, turn: str) -> None:
        await interaction.response.defer()
        campaign, actor, _ = caller = await identify(interaction)
        token = str(interaction.id)
        done = await clock.advance_anyway(self.bot.store, campaign.id, actor, token, int(turn))
        async with reporting_back(interaction, caller):
            await interaction.edit_original_response(content=done, embeds=[], view=None)

    @group.command(description="Show what the next turn would bring, without saving it")
    async def preview(self, interaction: Interaction) -> None:
        campaign, actor, _ = await begin(interaction)
        await reply(interaction, await clock.preview(self.bot.store, campaign.id, actor))

    @group.command(description="Put off the end of this turn, or give one matter another turn")
    @app_commands.describe(
        by="Such as 2 days, 36h, Tue 9pm or cancel; otherwise until the next turn time",
        matter="Leave the turn alone, and give this decision, request or event one more",
    )
    @app_commands.autocomplete(matter=_matters)
    async def extend(
        self, interaction: Interaction, by: str | None = None, matter: str | None = None
    ) -> None:
        if matter is not None:
            if by is not None:
                raise Refusal("A matter's time is counted in turns. Give by or matter, not both.")
            await give(interaction, GiveTime(matter=matter))
            return
        campaign, actor, _ = caller = await begin(interaction)
        await conclude(
            interaction, caller, await clock.extend(self.bot.store, campaign.id, actor, by)
        )

    @group.command(description="Set when turns run by themselves, and start the clock")
    @app_commands.describe(
        turn="Game time that one turn covers; at first a month",
        days="Real days on which a turn runs, such as Sun, Mon-Fri or daily; at first Sunday",
        time="Time of day, such as 18:00 or 6pm; at first 18:00",
        timezone="Such as Europe/Berlin; at first UTC",
        early="Run a turn as soon as every ruler is ready and your desk is clear; at first off",
    )
    @app_commands.choices(turn=choices(TurnLength))
    @app_commands.autocomplete(timezone=_zones)
    async def pace(
        self,
        interaction: Interaction,
        turn: str | None = None,
        days: str | None = None,
        time: str | None = None,
        timezone: str | None = None,
        early: bool | None = None,
    ) -> None:
        campaign, actor, _ = caller = await begin(interaction)
        length = TurnLength(turn) if turn else None
        done = await clock.set_pace(
            self.bot.store, campaign.id, actor, length, days, time, timezone, early
        )
        await conclude(interaction, caller, done)

    @group.command(description="Stop turns from running by themselves")
    async def pause(self, interaction: Interaction) -> None:
        campaign, actor, _ = caller = await begin(interaction)
        await conclude(interaction, caller, await clock.pause(self.bot.store, campaign.id, actor))

    @group.command(description="Start the clock again at its set pace")
    async def resume(self, interaction: Interaction) -> None:
        campaign, actor, _ = caller = await begin(interaction)
        await conclude(interaction, caller, await clock.resume(self.bot.store, campaign.id, actor))
