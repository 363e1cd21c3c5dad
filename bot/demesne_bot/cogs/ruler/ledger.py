"""/domain ledger: its pages, and its spreadsheet."""

import io
import re
from collections.abc import Iterable
from functools import partial
from hashlib import blake2s
from math import ceil
from typing import Any, NamedTuple

import discord
from discord import app_commands

from demesne_bot.cogs.base import (
    Caller,
    Cog,
    Interaction,
    court_view,
    defer_secret,
    disclose,
    identify,
    own_view,
)
from demesne_bot.cogs.components import handles
from demesne_bot.cogs.options import choices, for_a_domain, suggester
from demesne_bot.cogs.progress import working
from demesne_bot.cogs.tree import subcommand
from demesne_bot.render.cards import cards, escape
from demesne_bot.render.messages import buttons, embeds
from demesne_bot.service.reading import records
from demesne_rules.engine.calendar import Calendar
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import capital, counted, loose, named
from demesne_rules.realm.books.ledger_export import ledger_csv, ledger_xlsx
from demesne_rules.realm.domains.domains import Domain, domains_of
from demesne_rules.realm.views.books import ledger_page

_PAGE = 10
_MOST_EXPORTED = 50_000
_WRITERS = {"xlsx": ledger_xlsx, "csv": ledger_csv}


class _Account(NamedTuple):
    name: str


def _token(name: str | None) -> str:
    """A custom id holds 100 characters and is split at colons, so it cannot carry a name."""
    return blake2s(name.encode(), digest_size=8).hexdigest() if name else ""


async def _figures(interaction: Interaction, caller: Caller) -> Iterable[str]:
    _, own = await court_view(interaction, caller, interaction.namespace.domain)
    figures = await records.ledger_figures(interaction.client.store, caller.campaign.id, own.id)
    return map(capital, figures)


class LedgerCommands(Cog):
    @subcommand("domain ledger", "Page through every change in your figures, or export them")
    @app_commands.describe(
        figure="Show only this figure, such as Treasury",
        export="Send all of it as a spreadsheet instead",
    )
    @app_commands.choices(export=choices(_WRITERS))
    @app_commands.autocomplete(figure=suggester(_figures))
    @for_a_domain
    async def ledger(
        self,
        interaction: Interaction,
        figure: str | None = None,
        export: str | None = None,
        domain: str | None = None,
    ) -> None:
        caller = await identify(interaction)
        await defer_secret(interaction, caller, in_room=caller.at_court(domain))
        view, own = await court_view(interaction, caller, domain)
        if figure is not None:
            figures = await records.ledger_figures(self.bot.store, caller.campaign.id, own.id)
            figure = named(map(_Account, figures), figure, "figure in your ledger").name
        if export is None:
            message = await self._page(caller, view.calendar, own, figure, 1)
        else:
            message = await self._spreadsheet(
                interaction, caller, view.calendar, own, figure, export
            )
        await disclose(interaction, **message)

    @handles("ledger")
    async def _turn_page(
        self, interaction: Interaction, whose: str, which: str, page: str, _: str
    ) -> None:
        await interaction.response.defer()
        caller = await identify(interaction)
        view = await own_view(interaction, caller)
        ruled = domains_of(view, caller.actor)
        own = next((domain for domain in ruled if _token(domain.id) == whose), None)
        if own is None:
            raise Refusal("That ledger is not yours to read. Type /domain ledger for your own.")
        figure = None
        if which:
            figures = await records.ledger_figures(self.bot.store, caller.campaign.id, own.id)
            figure = next((name for name in figures if _token(name) == which), None)
            if figure is None:
                raise Refusal("Those lines have been taken back. Type /domain ledger again.")
        message = await self._page(caller, view.calendar, own, figure, int(page))
        unseen = interaction.message is not None and interaction.message.flags.ephemeral
        if unseen or caller.at_court(own.name):
            await interaction.edit_original_response(**message)
        else:
            await interaction.followup.send(**message, ephemeral=True)

    async def _page(
        self, caller: Caller, calendar: Calendar, own: Domain, figure: str | None, page: int
    ) -> dict[str, Any]:
        size = await records.ledger_size(self.bot.store, caller.campaign.id, own.id, figure)
        last = max(1, ceil(size / _PAGE))
        page = max(1, min(page, last))
        lines = await records.ledger(
            self.bot.store, caller.campaign.id, own.id, figure, _PAGE, (page - 1) * _PAGE
        )
        stack = cards(ledger_page(calendar, own.name, figure, lines))
        stack[-1] = stack[-1].with_(footer=f"Page {page:,} of {last:,}")
        targets = {"Newest": 1, "Newer": page - 1} if page > 1 else {}
        targets |= {"Older": page + 1, "Oldest": last} if page < last else {}
        # The label keeps apart two buttons that lead to one page: Discord wants distinct ids.
        labels = {
            f"ledger:{_token(own.id)}:{_token(figure)}:{target}:{label}": label
            for label, target in targets.items()
        }
        return {"embeds": embeds(stack), "view": buttons(labels, discord.ButtonStyle.secondary)}

    async def _spreadsheet(
        self,
        interaction: Interaction,
        caller: Caller,
        calendar: Calendar,
        own: Domain,
        figure: str | None,
        kind: str,
    ) -> dict[str, Any]:
        size = await records.ledger_size(self.bot.store, caller.campaign.id, own.id, figure)
        if size > _MOST_EXPORTED:
            raise Refusal(
                f"That is {size:,} lines, and a file holds {_MOST_EXPORTED:,}. "
                "Export one figure at a time, with figure."
            )
        async with working(interaction, "Writing the ledger") as worker:
            lines = await records.ledger(self.bot.store, caller.campaign.id, own.id, figure)
            data = await worker.run(partial(_WRITERS[kind], calendar, lines[::-1]))
        name = "-".join(re.findall(r"[a-z0-9]+", loose(f"ledger {own.name} {figure or ''}")))
        return {
            "content": escape(f"The ledger of {own.name}: {counted(size, 'line')}, oldest first."),
            "attachments": [discord.File(io.BytesIO(data), f"{name}.{kind}")],
        }
