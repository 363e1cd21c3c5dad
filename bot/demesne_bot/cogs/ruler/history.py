"""/domain history."""

from functools import partial
from itertools import groupby

from discord import app_commands

from demesne_bot.cogs.base import (
    Cog,
    Interaction,
    court_view,
    defer_secret,
    disclose,
    drawn,
    identify,
    reply,
)
from demesne_bot.cogs.options import for_a_domain
from demesne_bot.cogs.tree import subcommand
from demesne_bot.render.cards import cards
from demesne_bot.render.pictures.chart import COLOURS, draw_history
from demesne_bot.service.reading import records
from demesne_rules.engine.words.reports import Line, Report, Section


class HistoryCommands(Cog):
    @subcommand("domain history", "Show what your domain has done, or chart how it has fared")
    @app_commands.describe(
        chart="Draw people, treasury and confidence over time instead",
        entries="How many of the latest entries to list; 20 unless you say",
    )
    @for_a_domain
    async def history(
        self,
        interaction: Interaction,
        chart: bool = False,
        entries: app_commands.Range[int, 1, 200] = 20,
        domain: str | None = None,
    ) -> None:
        caller = await identify(interaction)
        private = not caller.at_court(domain)
        await defer_secret(interaction, caller, in_room=not private)
        view, own = await court_view(interaction, caller, domain)
        store, campaign_id = self.bot.store, caller.campaign.id
        if chart:
            figures = await records.figures(store, campaign_id, own.id, tuple(COLOURS))
            draw = partial(draw_history, own.name, figures, view.week, view.calendar)
            picture = await drawn(interaction, "history.png", draw)
            await disclose(interaction, **picture)
            return
        deeds = await records.activity(store, campaign_id, own.id, entries)
        sections = [
            Section(view.calendar.date_name(week), [Line(deed.text) for deed in of_week])
            for week, of_week in groupby(deeds, key=lambda deed: deed.week)
        ]
        text = "Latest first." if deeds else "Nothing is recorded yet."
        report = Report(
            f"History of {own.name}", f"{text} Add chart:True for its figures.", sections=sections
        )
        await reply(interaction, cards(report), private=private)
