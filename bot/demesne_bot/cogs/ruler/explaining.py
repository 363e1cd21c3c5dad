"""/domain why, forecast and options: a domain's figures, where they tend, and what it can do."""

from functools import partial

from discord import app_commands

from demesne_bot.cogs.base import (
    Cog,
    Interaction,
    court_view,
    defer_secret,
    identify,
    on_view,
    reply,
)
from demesne_bot.cogs.options import for_a_domain, from_court
from demesne_bot.cogs.progress import worked_out
from demesne_bot.cogs.tree import subcommand
from demesne_bot.render.cards import cards
from demesne_bot.service.reading import records
from demesne_rules.campaign.views.forecast import forecast
from demesne_rules.campaign.views.possible import options
from demesne_rules.engine.audience import DM, court
from demesne_rules.realm.domains.candidates import Group
from demesne_rules.realm.views.books import contents, explanation
from demesne_rules.realm.views.figures.catalogue import figures_asked, known_figures

_LEDGER_LINES = 10
_FEWEST_EACH = 3

_figures = from_court(lambda view, own: (f.name for f in known_figures(view, own)))


class ExplainingCommands(Cog):
    @subcommand("domain why", "Explain any figure on your sheet by its rule, inputs and dice")
    @app_commands.describe(figure="Which figure, or line of your sheet; leave it out for a list")
    @app_commands.autocomplete(figure=_figures)
    @for_a_domain
    async def why(
        self, interaction: Interaction, figure: str | None = None, domain: str | None = None
    ) -> None:
        caller = await identify(interaction)
        private = not caller.at_court(domain)
        await defer_secret(interaction, caller, in_room=not private)
        view, own = await court_view(interaction, caller, domain)
        if figure is None:
            await reply(interaction, cards(contents(view, own)), private=private)
            return
        meant, stack = figures_asked(view, own, figure), []
        most = max(_FEWEST_EACH, _LEDGER_LINES // len(meant))
        for each in meant:
            latest = await records.ledger(
                self.bot.store, caller.campaign.id, own.id, each.ledger, most
            )
            stack += cards(explanation(view, own, each, latest))
        await reply(interaction, stack, private=private)

    @subcommand("domain forecast", "Foresee your income, money, supplies and the odds of revolt")
    @app_commands.describe(tax="Compare another tax a family, such as 2 or 1 gp 5 sp")
    @for_a_domain
    async def forecast(
        self, interaction: Interaction, tax: str | None = None, domain: str | None = None
    ) -> None:
        caller = await identify(interaction)
        private = not caller.at_court(domain)
        await defer_secret(interaction, caller, in_room=not private)
        view, own = await court_view(interaction, caller, domain)
        job = on_view(interaction, caller, court(own.id), partial(forecast, domain=own, tax=tax))
        report = await worked_out(interaction, "Working out the year", job)
        await reply(interaction, cards(report, view.today), private=private)

    @subcommand("domain options", "List what you can do now, with each price or why not")
    @app_commands.describe(group="Keep to one group, and say why its other orders cannot be given")
    @for_a_domain
    async def options(
        self, interaction: Interaction, group: Group | None = None, domain: str | None = None
    ) -> None:
        caller = await identify(interaction)
        private = not caller.at_court(domain)
        await interaction.response.defer(ephemeral=private, thinking=True)
        view, own = await court_view(interaction, caller, domain)
        # An order's rule needs the whole world, and its quote holds only what the court may know.
        listing = partial(options, domain=own, actor=caller.actor, group=group)
        job = on_view(interaction, caller, DM, listing)
        report = await worked_out(interaction, "Asking about each order", job)
        await reply(interaction, cards(report, view.today), private=private)
