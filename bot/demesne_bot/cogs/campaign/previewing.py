"""Showing what a file holds before a campaign is made of it."""

import io
from functools import partial
from typing import NamedTuple, Self

import discord

from demesne_bot.cogs.base import Interaction
from demesne_bot.cogs.progress import working
from demesne_bot.cogs.uploads import download
from demesne_bot.render.cards import cards, escape, pages
from demesne_bot.render.messages import attachment, confirmation, embeds
from demesne_bot.service.reading import viewing
from demesne_rules.campaign.map_files import Start, is_workbook, read_start
from demesne_rules.campaign.scenario import Scenario, new_scenario
from demesne_rules.campaign.systems import SYSTEMS
from demesne_rules.engine.refusal import Refusal
from demesne_rules.maps.formats.intake import check_size

VERB = "set-up"

_PICTURE = "preview.png"
_THREADS = {"": None, "y": True, "n": False}


class Wishes(NamedTuple):
    """What was typed beside the file. Confirm carries it, so that it outlives a restart."""

    name: str | None
    systems: str | None
    threads: bool | None

    def custom_id(self, chosen: Scenario) -> str:
        names = [system.name for system in SYSTEMS]
        systems = "".join(str(names.index(name)) for name in chosen.systems) if self.systems else ""
        threads = next(key for key, value in _THREADS.items() if value is self.threads)
        return f"{VERB}:{threads}:{systems}:{chosen.name if self.name else ''}"

    @classmethod
    def from_custom_id(cls, threads: str, systems: str, *name: str) -> Self:
        names = " ".join(SYSTEMS[int(digit)].name for digit in systems)
        return cls(":".join(name) or None, names or None, _THREADS[threads])

    def applied_to(self, base: Scenario | None) -> Scenario:
        return new_scenario(self.name, base, self.systems)


class Upload(NamedTuple):
    filename: str
    data: bytes
    start: Start

    @property
    def needs_checking(self) -> bool:
        """Much of a workbook is guessed at, and a running campaign is costly to get wrong."""
        return is_workbook(self.data) or self.start.scenario.is_under_way


async def read_upload(interaction: Interaction, file: discord.Attachment) -> Upload:
    check_size(file.size)
    async with working(interaction, "Reading the file") as worker:
        data = await download(file)
        start = await worker.run(partial(read_start, file.filename, data))
    if start.is_only_a_map:
        raise Refusal(
            "That is a map, not a scenario. Type /campaign setup without it, then attach it to "
            "/campaign import. For a campaign that is under way, fill in /campaign template."
        )
    return Upload(file.filename, data, start)


async def show_preview(interaction: Interaction, upload: Upload, wishes: Wishes) -> None:
    """The file goes with it, and is read again on Confirm, since no campaign can yet keep it."""
    chosen = wishes.applied_to(upload.start.scenario)
    async with working(interaction, "Trying the campaign") as worker:
        report, picture = await worker.run(partial(viewing.opening, chosen, upload.start.survey))
    files = [discord.File(io.BytesIO(upload.data), upload.filename)]
    if picture:
        files.append(attachment(_PICTURE, picture))
    first, *rest = pages(cards(report))
    await interaction.edit_original_response(
        content=escape(picture.warning if picture else "") or None,
        embeds=embeds(first),
        attachments=files,
        view=confirmation({wishes.custom_id(chosen): "Confirm"}),
    )
    for page in rest:
        await interaction.followup.send(embeds=embeds(page), ephemeral=True)


async def read_previewed(interaction: Interaction) -> Scenario:
    if interaction.message is None or not interaction.message.attachments:
        raise Refusal("That preview has lost its file. Attach it to /campaign setup again.")
    return (await read_upload(interaction, interaction.message.attachments[0])).start.scenario
