"""Tax, tithe, offices and titles."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, give, show
from demesne_bot.cogs.options import Choices, choices, for_a_domain, other_domains
from demesne_rules.systems.dominion.economy.collection import Collect
from demesne_rules.systems.dominion.economy.government import (
    AppointSteward,
    SetTax,
    SetTithe,
)
from demesne_rules.systems.dominion.tables import Title
from demesne_rules.systems.dominion.vassals.titles import ClaimTitle, Ennoble
from demesne_rules.systems.dominion.views.government import government_report
from demesne_rules.systems.dominion.views.titles import standing

_STEWARD = ("steward", "seneschal")


async def _honoured(interaction: Interaction, typed: str) -> Choices:
    """A steward's name is the ruler's to invent, so domains are suggested only for a title."""
    if interaction.namespace.office in (None, *_STEWARD):
        return []
    suggestions: Choices = await other_domains(interaction, typed)
    return suggestions


class GovernmentCommands(Cog):
    @app_commands.command(description="Show or set the monthly tax on each family")
    @app_commands.describe(
        rate="From 0 to 5 gp, in steps of 1 sp. Above 1 gp it costs confidence each month"
    )
    @for_a_domain
    async def tax(
        self, interaction: Interaction, rate: str | None = None, domain: str | None = None
    ) -> None:
        if rate is None:
            await show(interaction, domain, government_report)
        else:
            await give(interaction, SetTax(domain=domain, rate=rate))

    @app_commands.command(description="Show or set whether the church gets its tenth")
    @app_commands.describe(pay="Unpaid, it costs confidence and no cleric will serve you")
    @for_a_domain
    async def tithe(
        self, interaction: Interaction, pay: bool | None = None, domain: str | None = None
    ) -> None:
        if pay is None:
            await show(interaction, domain, government_report)
        else:
            await give(interaction, SetTithe(domain=domain, pay=pay))

    @app_commands.command(
        description="Name a steward to run your domain, or grant a vassal a title"
    )
    @app_commands.describe(
        name="The new steward's name, or the vassal domain to be honoured",
        office="A title for a vassal; unless you say, steward (also called seneschal)",
    )
    @app_commands.choices(office=choices((*_STEWARD, *Title)))
    @app_commands.autocomplete(name=_honoured)
    @for_a_domain
    async def appoint(
        self,
        interaction: Interaction,
        name: str,
        office: str = "steward",
        domain: str | None = None,
    ) -> None:
        if office in _STEWARD:
            await give(interaction, AppointSteward(domain=domain, name=name))
        else:
            await give(interaction, Ennoble(domain=domain, vassal=name, title=office))

    @app_commands.command(description="Dismiss your steward, and save the wage")
    @for_a_domain
    async def dismiss(self, interaction: Interaction, domain: str | None = None) -> None:
        await give(interaction, AppointSteward(domain=domain))

    @app_commands.command(description="Show your title, the next one and who may grant it")
    @app_commands.describe(claim="If you are independent: a title to take, should the DM agree")
    @app_commands.choices(claim=choices(Title))
    @for_a_domain
    async def title(
        self, interaction: Interaction, claim: str | None = None, domain: str | None = None
    ) -> None:
        if claim is None:
            await show(interaction, domain, standing)
        else:
            await give(interaction, ClaimTitle(domain=domain, title=claim))

    @app_commands.command(
        description="When your people are in open revolution, take the month's income by force"
    )
    @for_a_domain
    async def collect(self, interaction: Interaction, domain: str | None = None) -> None:
        await give(interaction, Collect(domain=domain))
