"""Opening a form, and giving back what was typed into one that was refused.

Discord cannot answer a form with a form, so the refusal has a button that opens it again. It also
quotes what was typed, since the button's memory does not outlast a restart.
"""

from collections.abc import Sequence
from typing import Any

import discord

from demesne_bot.cogs.base import Interaction
from demesne_bot.render.cards import escape, pages, written
from demesne_bot.render.messages import Form, buttons, embeds, form, typed_into
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.forms import Blank
from demesne_rules.engine.words.text import capital


async def open_form(
    interaction: Interaction, custom_id: str, title: str, blanks: Sequence[Blank]
) -> None:
    interaction.client.forms[interaction.user.id, custom_id] = Form(custom_id, title, blanks)
    await interaction.response.send_modal(form(custom_id, title, blanks))


async def reopen_form(interaction: Interaction, submission: str) -> None:
    refused = interaction.client.forms.get((interaction.user.id, submission))
    if refused is None:
        raise Refusal("I no longer have that form. Open a new one, and copy your words from above.")
    await open_form(interaction, *refused)


def handed_back(interaction: Interaction) -> dict[str, Any]:
    """What goes with the refusal of a submitted form."""
    forms, user, custom_id = interaction.client.forms, interaction.user.id, interaction.custom_id
    typed = typed_into(interaction.data)
    # Discord sends back no labels, so those of a form opened before a restart are lost.
    unlabelled = [Blank(path, capital(path.split(".")[-1].replace("_", " ")), "") for path in typed]
    opened = forms.get((user, custom_id or ""), Form(custom_id or "", "Try again", unlabelled))
    blanks = [blank._replace(value=typed.get(blank.path, "")) for blank in opened.blanks]
    forms[user, str(interaction.id)] = opened._replace(blanks=blanks)
    again = buttons({f"reopen:{interaction.id}": "Try again"}, discord.ButtonStyle.primary)
    quoted = [f"**{escape(each.label)}**\n{escape(each.value)}" for each in blanks if each.value]
    if not quoted:
        return {"view": again}
    return {"view": again, "embeds": embeds(pages(written("What you typed", quoted))[0])}
