"""Opening an export as a new campaign. The file is untrusted, and is checked before any write."""

import asyncio
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError

from demesne_bot.render.cards import written
from demesne_bot.service.agenda import plan
from demesne_bot.service.campaigns import Home, enrol
from demesne_bot.service.posting import post_cards
from demesne_bot.service.reopening import ask_afresh
from demesne_bot.service.store import Campaign, Store
from demesne_bot.storage import campaigns, channels, export_file, histories, journal, worlds
from demesne_bot.storage.export_file import is_export as is_export
from demesne_bot.storage.export_rows import read_history
from demesne_bot.storage.histories import History, Row
from demesne_bot.storage.upgrading import upgrade_export
from demesne_rules.campaign.document import from_document, read_entity
from demesne_rules.campaign.soundness import (
    FOUNDATIONS,
    check_entities,
    check_references,
    check_sheets,
    rehearse,
)
from demesne_rules.campaign.systems import RULES
from demesne_rules.engine.audience import EVERYONE, REFEREE, court
from demesne_rules.engine.calendar import Clock, date_name
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.game import Edit, Game
from demesne_rules.engine.model import Entity
from demesne_rules.engine.refusal import Refusal, faults
from demesne_rules.engine.words.text import Name, alike
from demesne_rules.engine.world import Charter, World
from demesne_rules.realm.domains.domains import Domain

SECONDS_TO_CHECK = 300

# One at a time, since a large file takes a gigabyte while it is read.
_READER = ThreadPoolExecutor(1, "importing")


class Saved(NamedTuple):
    world: World
    history: History


async def read(data: bytes, name: str | None, *, limited: bool = True) -> Saved:
    """With `name`, the campaign is called that from now on. Only the host may lift the limits."""
    try:
        name = name and TypeAdapter(Name).validate_python(name)
    except ValidationError as error:
        raise Refusal(f"That will not do for a name: {faults(error)}") from None
    return await asyncio.get_running_loop().run_in_executor(_READER, _read, data, name, limited)


def _read(data: bytes, name: str | None, limited: bool) -> Saved:
    contents, stored_format = export_file.contents_of(data, limited=limited)
    try:
        with _within(SECONDS_TO_CHECK) if limited else nullcontext():
            return _checked(upgrade_export(contents, stored_format), name)
    except Refusal as refusal:
        cause = str(refusal)[:700]
    except (RecursionError, UnicodeError):
        cause = "It is nested too deeply, or holds something that is not text."
    except _OutOfTime:
        cause = "It takes too long to check. The bot's host can try demesne import."
    raise Refusal(
        f"Nothing was imported: that export has been changed, or is from a newer Demesne. {cause}"
    )


def _checked(contents: dict[str, Any], name: str | None) -> Saved:
    # JSON can spell half of a character, which could be neither stored nor shown.
    export_file.as_json(contents)
    document = contents.pop("world", None)
    history = read_history(contents)
    if not isinstance(document, list) or len(history["campaigns"]) != 1:
        raise Refusal("It must hold one campaign and its world.")
    (campaign,) = history["campaigns"]
    campaign["name"] = name or campaign["name"]
    world = World((_renamed(entity, name) for entity in from_document(document)), RULES)
    check_references(world)
    check_sheets(world)
    rehearse(world, SecretDice(campaign["secret"]))
    for row in (*history["ledger"], *history["activity"]):
        if world.find(Domain, row["domain"]) is None:
            raise Refusal(f"Its records name the domain “{row['domain'][:60]}”, which is missing.")
    _check_undoing(world, history, name)
    history["posts"] = [_filed(post) for post in history["posts"]]
    return Saved(world, history)


def _renamed(entity: Entity, name: str | None) -> Entity:
    return entity.with_(name=name) if name and isinstance(entity, Charter) else entity


def _check_undoing(world: World, history: History, name: str | None) -> None:
    """Go back as far as undo can. Each image is left as it will be stored."""
    entries = dict(enumerate(history["journal"], 1))
    standing = [number for number, entry in entries.items() if not entry["undone"]]
    undoable = [number for number, entry in entries.items() if entry["undoable"]]
    images: dict[int, list[Row]] = defaultdict(list)
    for image in history["before_images"]:
        images[image["entry_id"]].append(image)
    if (
        len(undoable) >= len(standing)
        or undoable != standing[len(standing) - len(undoable) :]
        or images.keys() - set(undoable)
    ):
        raise Refusal("Its journal does not agree with what it keeps for undo.")
    kinds, game = Entity.kinds(), Game(world, REFEREE, SecretDice(""), listening=False)
    for number in reversed(undoable):
        restored, is_shaken = [], False
        for image in images[number]:
            kind, key, entity = kinds.get(image["kind"]), image["key"], None
            if image["body"] is not None:
                entity = _renamed(read_entity(kinds, image["kind"], image["body"]), name)
                image["body"] = entity.model_dump_json()
                restored.append(entity)
            if kind is None or (entity and entity.key != key):
                raise Refusal(f"An undo image of entry {number:,} is filed under the wrong name.")
            is_shaken |= kind in (Charter, Clock) or (entity is None and kind in FOUNDATIONS)
            game.set(kind, key, entity)
        if is_shaken:
            check_references(game)
        else:
            check_entities(game, restored)
    if undoable:
        check_sheets(game)


def _filed(post: Row) -> Row:
    """History, which is never sent, pings nobody and answers nothing."""
    quiet: Row = {"ping_users": [], "ping_role": None, "prompt": None, "docket": None}
    # Undoing an answer would otherwise edit its prompt, and so send it. This way it is withdrawn.
    entry_id = post["closed_by"] or post["entry_id"]
    return post | {
        "body": post["body"] | quiet,
        "entry_id": entry_id,
        "version": 0,
        "sent_version": 0,
    }


class _OutOfTime(BaseException):
    """Not an Exception, so that no rule can take it for a fault of its own."""


@contextmanager
def _within(seconds: float) -> Iterator[None]:
    """A thread cannot be stopped from outside, and a file's numbers can keep a rule busy."""
    end, previous = time.monotonic() + seconds, sys.gettrace()

    def on_call(*_: object) -> None:
        if time.monotonic() > end:
            raise _OutOfTime

    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(previous)


async def bring_in(store: Store, guild_id: int, saved: Saved, home: Home | None) -> Campaign:
    """Always as a new campaign, with its clock paused."""
    world, history = saved
    campaign = Campaign(guild_id=guild_id, **history["campaigns"][0])
    async with store.database.write() as db:
        for other in await campaigns.in_guild(db, guild_id):
            if alike(other.name, campaign.name):
                raise Refusal(
                    f"This server already has a campaign called {other.name}, and an import never "
                    "replaces one. Give the import another name, or /campaign delete the old one."
                )
        campaign = await enrol(db, campaign, home)
        sitting = await store.sit(db, campaign)
        for batch in journal.batches([Edit(type(e), e.key, None, e) for e in world]):
            await worlds.save(db, campaign.id, batch)
        await histories.add(db, campaign.id, history)
        sitting.world = world
        await plan(sitting)
        for domain in world.all(Domain):
            if domain.players:
                await channels.want(db, campaign.id, court(domain.id), domain.name, domain.players)
        text = (
            f"It is turn {world.turn}, {date_name(world.week)}. /chronicle tells what went before."
        )
        await post_cards(sitting, EVERYONE, written(f"{campaign.name} carries on here", [text]))
        await ask_afresh(sitting)
        await campaigns.save(db, sitting.campaign)
        return sitting.campaign
