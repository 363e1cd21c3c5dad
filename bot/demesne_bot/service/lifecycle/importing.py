"""Opening an export as a new campaign. The file is untrusted, and is checked before any write."""

import gc
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple

from pydantic import TypeAdapter, ValidationError
from sqlalchemy.ext.asyncio import AsyncConnection

from demesne_bot.render.cards import escape, written
from demesne_bot.service.lifecycle.campaigns import Home, check_room, enrol
from demesne_bot.service.lifecycle.reopening import ask_court_afresh, ask_desk_afresh
from demesne_bot.service.matters.wording import word_ahead
from demesne_bot.service.posts.posting import post_cards
from demesne_bot.service.store import Campaign, Store
from demesne_bot.service.turns.agenda import plan
from demesne_bot.storage.exports import export_file
from demesne_bot.storage.exports.export_file import Part
from demesne_bot.storage.exports.export_file import is_export as is_export
from demesne_bot.storage.exports.export_rows import read_rows
from demesne_bot.storage.exports.histories import Row
from demesne_bot.storage.exports.staging import Staging, copy_in, staging_in
from demesne_bot.storage.tables import campaigns, channels, worlds
from demesne_bot.storage.tables.campaigns import NOWHERE
from demesne_bot.storage.upkeep import erasing
from demesne_bot.storage.upkeep.upgrading import upgrade_export, upgrade_exported_post
from demesne_rules.campaign.document import from_document, read_entity
from demesne_rules.campaign.rules import RULES
from demesne_rules.campaign.soundness import (
    FOUNDATIONS,
    check_entities,
    check_references,
    check_sheets,
    rehearse,
)
from demesne_rules.engine.audience import EVERYONE, REFEREE, court
from demesne_rules.engine.calendar import Clock
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Matter
from demesne_rules.engine.model import Entity
from demesne_rules.engine.refusal import Refusal, faults
from demesne_rules.engine.upgrades.step import kinds_in
from demesne_rules.engine.upgrades.steps import steps_after
from demesne_rules.engine.words.text import Name, alike
from demesne_rules.engine.world import Charter, World
from demesne_rules.realm.domains.domains import Domain

SECONDS_TO_CHECK = 300


class Saved(NamedTuple):
    campaign: Row
    staged: Path
    """A scratch database, which holds the world and its history."""


def read(file: IO[bytes], name: str | None, folder: Path, *, limited: bool = True) -> Saved:
    """Heavy work. `folder` is an empty one, which must last until `bring_in` is done.

    With `name`, the campaign is called that from now on. Only the host may lift the limits.
    """
    try:
        name = name and TypeAdapter(Name).validate_python(name)
    except ValidationError as error:
        raise Refusal(f"That will not do for a name: {faults(error)}") from None
    stored_format, staged = export_file.format_of(file, limited=limited), folder / "import.db"
    try:
        with _uncollected(), staging_in(staged) as staging:
            parts = export_file.parts_of(file)
            campaign = _checked(_stage(parts, stored_format, staging, name), staging, name)
        return Saved(campaign, staged)
    except export_file.Unreadable:
        raise
    except Refusal as refusal:
        cause = str(refusal)[:700]
    except RecursionError:
        cause = "It is nested too deeply."
    raise Refusal(
        f"Nothing was imported: that export has been changed, or is from a newer Demesne. {cause}"
    )


@contextmanager
def _uncollected() -> Iterator[None]:
    """The collector would take a tenth of the time, to find that nearly all is still in use."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _stage(parts: Iterable[Part], stored_format: int, staging: Staging, name: str | None) -> World:
    """Only the kinds that upgrade steps name are held as they were written."""
    kinds = list(kinds_in(steps_after(stored_format)))
    old: dict[str, list[Any]] = {"world": [], "before_images": []}
    world: list[Entity] = []

    def current(part: str, rows: Iterable[Any]) -> Iterator[Any]:
        for row in rows:
            if part in old and isinstance(row, dict) and row.get("kind") in kinds:
                old[part].append(row)
            elif part == "posts":
                yield upgrade_exported_post(row, stored_format)
            else:
                yield row

    def read_world(document: Iterable[object]) -> Iterator[Row]:
        for read in from_document(document):
            entity, body = _renamed(*read, name)
            world.append(entity)
            yield {"kind": entity.tag, "key": entity.key, "body": body}

    has_world = False
    for part, rows in parts:
        if part == "world":
            staging.add("entities", read_world(current(part, rows)))
            has_world = True
        else:
            checked = read_rows(part, current(part, rows))
            staging.add(part, map(_filed, checked) if part == "posts" else checked)
    if not has_world or len(staging.values("campaigns", "id")) != 1:
        raise Refusal("It must hold one campaign and its world.")
    upgraded = upgrade_export(old, stored_format)
    staging.add("before_images", read_rows("before_images", upgraded["before_images"]))
    staging.add("entities", read_world(upgraded["world"]))
    return World(world, RULES)


def _checked(world: World, staging: Staging, name: str | None) -> Row:
    """Returns the campaign's own row."""
    staging.check_entries()
    (campaign,) = staging.rows("campaigns")
    del campaign["id"]
    check_references(world)
    # Before the rest has made indexes of the world, which going back would have to keep up.
    _check_undoing(world, staging, name)
    check_sheets(world)
    rehearse(world, SecretDice(campaign["secret"]))
    for domain in (*staging.values("ledger", "domain"), *staging.values("activity", "domain")):
        if world.find(Domain, domain) is None:
            raise Refusal(f"Its records name the domain “{domain[:60]}”, which is missing.")
    return campaign | {"name": name or campaign["name"]}


def _renamed(entity: Entity, body: str, name: str | None) -> tuple[Entity, str]:
    if name and isinstance(entity, Charter):
        entity = entity.with_(name=name)
        body = entity.model_dump_json()
    return entity, body


def _check_undoing(world: World, staging: Staging, name: str | None) -> None:
    """Go back as far as undo can. Each image is left as it will be stored."""
    standing = staging.values("journal", "id", undone=False)
    undoable = staging.values("journal", "id", undoable=True)
    if (
        len(undoable) >= len(standing)
        or undoable != standing[len(standing) - len(undoable) :]
        or set(staging.values("before_images", "entry_id")) - set(undoable)
    ):
        raise Refusal("Its journal does not agree with what it keeps for undo.")
    kinds, game = RULES.kinds(Entity), Game(world, REFEREE, SecretDice(""), listening=False)
    for number in reversed(undoable):
        restored, bodies, is_shaken = [], [], False
        for image, tag, key, text in staging.images(number):
            kind, entity = kinds.get(tag), None
            if text is not None:
                entity, body = _renamed(*read_entity(kinds, tag, json.loads(text)), name)
                restored.append(entity)
                bodies.append((body, image))
            if kind is None or (entity and entity.key != key):
                raise Refusal(f"An undo image of entry {number:,} is filed under the wrong name.")
            is_shaken |= kind in (Charter, Clock) or (entity is None and kind in FOUNDATIONS)
            game.set(kind, key, entity)
        staging.rewrite_images(bodies)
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
    return post | {"body": post["body"] | quiet, "entry_id": entry_id}


async def bring_in(store: Store, guild_id: int, saved: Saved, home: Home | None) -> Campaign:
    """Always as a new campaign, with its clock paused. It is on no server until it is whole."""
    campaign = Campaign(guild_id=guild_id, **saved.campaign)
    async with store.database.write() as db:
        await _check_place(db, campaign)
        campaign = await campaigns.add(db, campaign.with_(guild_id=NOWHERE))
    try:
        async with store.database.attaching(saved.staged) as write:
            await copy_in(write, campaign.id)
        campaign = campaign.with_(guild_id=guild_id)
        return await _open(store, campaign, await _load(store, campaign), home)
    except Exception:
        await erasing.erase_in_slices(store.database, campaign.id)
        raise


async def clear_unfinished(store: Store) -> None:
    """At start: the rows of imports and deletions that were cut short when the bot stopped."""
    async with store.database.write() as db:
        for campaign in await campaigns.in_guild(db, NOWHERE):
            await erasing.erase(db, campaign.id)


async def _check_place(db: AsyncConnection, campaign: Campaign) -> None:
    for other in await campaigns.in_guild(db, campaign.guild_id):
        if alike(other.name, campaign.name):
            raise Refusal(
                f"This server already has a campaign called {other.name}, and an import never "
                "replaces one. Give the import another name, or /campaign delete the old one."
            )
    await check_room(db, campaign.guild_id)


async def _load(store: Store, campaign: Campaign) -> World:
    async with store.database.glance() as db:
        entities = await worlds.load(db, campaign.id)
    world = await store.work(campaign, partial(World, entities, RULES))
    await store.work(campaign, partial(word_ahead, world, world.all(Matter)))
    return world


async def _open(store: Store, campaign: Campaign, world: World, home: Home | None) -> Campaign:
    """In short transactions, of which the last puts it on its server."""
    text = (
        f"It is turn {world.turn}, {escape(world.today.name)}. /chronicle tells what went before."
    )
    welcome = written(f"{campaign.name} carries on here", [text])
    async with store.database.write() as db:
        campaign = await enrol(db, campaign, home)
        await post_cards(store.seat(db, campaign, world), EVERYONE, welcome)
    for domain in world.all(Domain):
        if domain.players:
            async with store.database.write() as db:
                await channels.want(db, campaign.id, court(domain.id), domain.name, domain.players)
                await ask_court_afresh(store.seat(db, campaign, world), domain)
    async with store.database.write() as db:
        await _check_place(db, campaign)
        sitting = store.seat(db, campaign, world)
        await plan(sitting)
        await ask_desk_afresh(sitting)
        await campaigns.save(db, sitting.campaign)
        return sitting.campaign
