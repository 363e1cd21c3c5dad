"""/home and its controls, whose ids are `home:place:drawing:step:argument:…`.

Only its opener sees a panel, so it can show a court's secrets in any channel. Each tap is
authorised afresh. `drawing` tells one screen from every other, so each gives one order at most.
"""

import asyncio
from functools import partial
from typing import Any, cast

from discord import app_commands

from demesne_bot.cogs.base import (
    Caller,
    Cog,
    Interaction,
    begin,
    drawn,
    name_all,
    on_view,
    recognise,
    reporting_back,
)
from demesne_bot.cogs.components import handles
from demesne_bot.cogs.forms import open_form
from demesne_bot.cogs.options import for_a_domain
from demesne_bot.cogs.warnings import forget_warning, note_warning
from demesne_bot.render.cards import first_page
from demesne_bot.render.messages import embeds, screen_controls, typed_into
from demesne_bot.render.screens import Screen
from demesne_bot.service.home import choosing, steps
from demesne_bot.service.home.giving import Done
from demesne_bot.service.home.visits import BACK, Visit
from demesne_bot.service.reading.viewing import map_picture
from demesne_rules.engine.audience import DM, court

_WHOLE_MAP = partial(map_picture, centre=None, radius=None, reach=None, zone=None)


class HomePanel(Cog):
    @app_commands.command(description="Rule from one screen: what waits, and all that you can do")
    @for_a_domain
    async def home(self, interaction: Interaction, domain: str | None = None) -> None:
        await self._open(interaction, domain)

    async def _open(self, interaction: Interaction, domain: str | None) -> None:
        caller = await begin(interaction)
        at = await self.bot.store.snapshot(caller.campaign.id)
        place = steps.first_place(at.world, caller.actor, domain or caller.court)
        visit = Visit(self.bot.store, at, caller.actor, place, "")
        await _show(interaction, visit, await steps.main(visit))

    @handles("home")
    async def _tap(self, interaction: Interaction, *route: str) -> None:
        """With no route it is a digest's button, which opens a new panel."""
        if not route:
            await self._open(interaction, None)
            return
        place, drawing, step, *arguments = route
        if step == "menu":
            step, *arguments = cast(Any, interaction.data)["values"][0].split(":")
        if step == "at":
            place, step, arguments = arguments[0], "main", []
        # A form must be the first response.
        if step != "form":
            await interaction.response.defer()
        caller = await recognise(interaction)
        at = await self.bot.store.snapshot(caller.campaign.id)
        visit = Visit(self.bot.store, at, caller.actor, place, f"home-{drawing}")
        if step == "form":
            # It cannot be deferred, so it does not queue behind a turn that is being played.
            title, leads_to, blanks = await asyncio.to_thread(choosing.form, visit, *arguments)
            await open_form(interaction, f"home:{place}:{drawing}:{leads_to}", title, blanks)
            return
        if step == "map":
            await _show_map(interaction, caller, visit)
            return
        typed = [typed_into(interaction.data)] if step == "filled" else []
        result = await steps.take(visit, step, *arguments, *typed)
        if step in ("confirm", "cancel"):
            forget_warning(interaction, visit.campaign_id, arguments[0])
        if isinstance(result, Done):
            if place and caller.court == visit.domain.name:
                # The court's own copy of the report is about to appear below the panel.
                result = Done(result.note)
            async with reporting_back(interaction, caller):
                await _show(interaction, visit, await steps.after(visit, result))
        else:
            await _show(interaction, visit, result)


async def _show_map(interaction: Interaction, caller: Caller, visit: Visit) -> None:
    if not visit.place:
        visit.actor.must_be_dm()
    viewer = court(visit.domain.id) if visit.place else DM
    picture = await drawn(interaction, "map.png", on_view(interaction, caller, viewer, _WHOLE_MAP))
    await _show(interaction, visit, Screen([], [[BACK]]), **picture)


async def _show(interaction: Interaction, visit: Visit, screen: Screen, **picture: Any) -> None:
    stack = await name_all(interaction, screen.cards)
    parts: dict[str, Any] = {
        "content": screen.note or None,
        "embeds": embeds(first_page(stack, "There is more than fits here.") if stack else []),
        "view": screen_controls(f"home:{visit.place}:{interaction.id}", screen.rows),
        "attachments": [],
    }
    message = await interaction.edit_original_response(**parts | picture)
    if screen.warns:
        await note_warning(interaction, visit.campaign_id, visit.token, message)
