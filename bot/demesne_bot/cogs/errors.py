"""Answering an interaction that was refused or that failed."""

import logging
from collections.abc import Mapping

import discord
from discord import app_commands

from demesne_bot.cogs.base import Interaction, disclose
from demesne_bot.cogs.forms import handed_back
from demesne_bot.delivery.faults import DISCORD_FAULTS, cause_of
from demesne_bot.render.cards import escape
from demesne_bot.service import mishaps
from demesne_rules.engine.refusal import BadInput, Fault, Refusal

log = logging.getLogger(__name__)


async def explain(interaction: Interaction, error: BaseException) -> None:
    if (
        isinstance(error, BadInput)
        and interaction.type is discord.InteractionType.application_command
    ):
        error = BadInput([_as_typed(fault, vars(interaction.namespace)) for fault in error.faults])
    if isinstance(error, Refusal):
        text = escape(str(error)[:1000])
    elif isinstance(error, discord.RateLimited):
        text = f"I could not finish that: {cause_of(error)}. Try again then."
    else:
        text = mishaps.report(error, "an interaction", interaction.id)
    is_form = interaction.type is discord.InteractionType.modal_submit
    typed = handed_back(interaction) if is_form else {}
    try:
        if not interaction.response.is_done():
            await interaction.response.send_message(text, ephemeral=True, **typed)
        elif interaction.response.type is discord.InteractionResponseType.deferred_channel_message:
            await disclose(interaction, content=text, **typed)
        else:
            await interaction.followup.send(text, ephemeral=True, **typed)
    except DISCORD_FAULTS as fault:
        log.warning("The reply to interaction %s was lost: %r", interaction.id, fault)


def _as_typed(fault: Fault, options: Mapping[str, object]) -> Fault:
    """An order's field may have another name than the option that filled it."""
    named = [part for part in fault.place.split(".") if part in options]
    given = str(fault.given).strip().lower()
    same = [name for name, value in options.items() if str(value).strip().lower() == given]
    # One option may hold a list, of which the fault is in one item.
    within = [name for name, value in options.items() if given and given in str(value).lower()]
    return fault._replace(place=next(iter(named[::-1] or same or within), fault.place))


def apology_as_choice(
    interaction: Interaction, error: Exception, typed: str
) -> app_commands.Choice[str]:
    """A list of suggestions is the only reply that it can have. Picking it keeps what was typed."""
    apology = mishaps.report(error, "a list of suggestions", interaction.id)
    return app_commands.Choice(name=apology, value=typed[:100] or "?")
