"""A whole campaign as one file."""

import asyncio
import re
from typing import Any, NamedTuple

from demesne_bot.service.store import Store
from demesne_bot.storage import export_file, histories
from demesne_bot.storage.histories import Row
from demesne_rules.campaign.document import to_document
from demesne_rules.engine.audience import Actor
from demesne_rules.engine.refusal import Refusal
from demesne_rules.maps.formats.intake import SIZE_LIMIT


class Export(NamedTuple):
    name: str
    data: bytes
    whole: bool = True
    """False if it lacks the images that undo needs."""


async def whole(store: Store, campaign_id: int) -> Export:
    name, contents = await _gather(store, campaign_id)
    return Export(name, export_file.packed(export_file.as_json(contents)))


async def for_discord(store: Store, campaign_id: int, actor: Actor) -> Export:
    """A file that Discord will carry, and that an import will take back."""
    actor.must_be_dm()
    name, contents = await _gather(store, campaign_id)
    if data := await asyncio.to_thread(_if_it_fits, contents):
        return Export(name, data)
    journal = [entry | {"undoable": False} for entry in contents["journal"]]
    lighter = contents | {"journal": journal, "before_images": []}
    if data := await asyncio.to_thread(_if_it_fits, lighter):
        return Export(name, data, whole=False)
    raise Refusal(
        "This campaign is too large for a file on Discord, even without its undo history. "
        f"Ask the bot's host to run: demesne export {campaign_id}"
    )


def _if_it_fits(contents: dict[str, Any]) -> bytes | None:
    text = export_file.as_json(contents)
    if not export_file.is_within_limits(text):
        return None
    data = export_file.packed(text)
    return data if len(data) <= SIZE_LIMIT else None


async def _gather(store: Store, campaign_id: int) -> tuple[str, dict[str, Any]]:
    async with store.reading(campaign_id) as sitting:
        found = await histories.fetch(sitting.db, campaign_id)
    history = await asyncio.to_thread(histories.as_history, found)
    history["posts"] = list(filter(_is_history, history["posts"]))
    world = await asyncio.to_thread(to_document, sitting.world)
    slug = "-".join(re.findall(r"[a-z0-9]+", sitting.campaign.name.lower())) or "campaign"
    return f"{slug}-turn-{sitting.world.turn}.demesne.json.gz", {"world": world, **history}


def _is_history(post: Row) -> bool:
    """What is still open is asked afresh, and what was taken back stays so."""
    return not any(post["body"].get(part) for part in ("prompt", "docket", "withdrawn"))
