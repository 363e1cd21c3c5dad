"""Running the upgrade steps over a database, and over an export."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from demesne_bot.storage.schema import before_images, campaigns, drafts, entities, journal, posts
from demesne_rules.campaign.rules import RULES
from demesne_rules.engine.model import Entity
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.upgrades import format_1
from demesne_rules.engine.upgrades.step import (
    Body,
    Images,
    Step,
    Stored,
    differences,
    kinds_in,
    upgrade_cards,
    upgrade_order,
    upgrade_post,
    upgrade_world,
)
from demesne_rules.engine.upgrades.steps import steps_after

STEP_FAULTS = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError)
"""What a step raises on JSON that it does not expect."""

_Record = tuple[str, str, Body]
_Image = tuple[int, str, str, Body | None]


def upgrade_database(db: Connection, stored_format: int) -> None:
    """In the migration's transaction, once the tables are today's."""
    steps = steps_after(stored_format)
    for campaign_id in db.scalars(select(campaigns.c.id)).all() if steps else ():
        _upgrade_campaign(db, campaign_id, steps)
        for user_id, body in db.execute(
            select(drafts.c.user_id, drafts.c.body).filter_by(campaign_id=campaign_id)
        ).all():
            draft = update(drafts).filter_by(campaign_id=campaign_id, user_id=user_id)
            order = upgrade_order(steps, body["order"])
            warning = upgrade_cards(steps, body["warning"])
            db.execute(draft.values(body=body | {"order": order, "warning": warning}))
        told = db.execute(select(posts.c.id, posts.c.body).filter_by(campaign_id=campaign_id))
        if rows := [{"post": post, "body": upgrade_post(steps, body)} for post, body in told]:
            db.execute(update(posts).where(posts.c.id == bindparam("post")), rows)


def _upgrade_campaign(db: Connection, campaign_id: int, steps: Sequence[Step]) -> None:
    kinds, images = kinds_in(steps), before_images.c
    its_entities = (entities.c.campaign_id == campaign_id, entities.c.kind.in_(kinds))
    entries = select(journal.c.id).filter_by(campaign_id=campaign_id)
    its_images = (images.entry_id.in_(entries), images.kind.in_(kinds))
    rows = db.execute(select(entities.c.kind, entities.c.key, entities.c.body).where(*its_entities))
    old = _shelved((kind, key, json.loads(body)) for kind, key, body in rows)
    kept = db.execute(select(before_images).where(*its_images))
    new, new_images = _upgraded(
        steps,
        old,
        ((entry, kind, key, body and json.loads(body)) for entry, kind, key, body in kept),
    )
    for (kind, key), body in differences(new, old).items():
        place = {"campaign_id": campaign_id, "kind": kind, "key": key}
        db.execute(delete(entities).filter_by(**place))
        if body is not None:
            db.execute(insert(entities), place | {"body": _as_stored(kind, key, body)})
    db.execute(delete(before_images).where(*its_images))
    for entry_id, kind, key, body in new_images:
        text = None if body is None else _as_stored(kind, key, body)
        db.execute(insert(before_images).values(entry_id=entry_id, kind=kind, key=key, body=text))


def _as_stored(kind: str, key: str, body: Body) -> str:
    """A step that writes what today's models cannot read must fail the whole migration."""
    entity = RULES.kinds(Entity)[kind].model_validate(body)
    if entity.key != key:
        raise LookupError(f"a step filed the {kind} {entity.key!r} under {key!r}")
    return entity.model_dump_json()


def upgrade_export(contents: dict[str, Any], stored_format: int) -> dict[str, Any]:
    """Nothing in it has been checked yet, and all of it will be afterwards."""
    steps = steps_after(stored_format)
    kinds = kinds_in(steps)
    if not steps:
        return contents
    try:
        records, images = contents["world"], contents.get("before_images", [])
        old = _shelved(
            (kind, format_1.key_of(kind, body) if stored_format == 1 else record["key"], body)
            for record in records
            for kind, body in [(record["kind"], record["body"])]
            if kind in kinds
        )
        new, new_images = _upgraded(
            steps,
            old,
            (
                (row["entry_id"], row["kind"], row["key"], row.get("body"))
                for row in images
                if row["kind"] in kinds
            ),
        )
    except STEP_FAULTS:
        raise _not_of(stored_format) from None
    return contents | {
        "world": [record for record in records if record["kind"] not in kinds]
        + [{"kind": kind, "key": key, "body": new[kind][key]} for kind in new for key in new[kind]],
        "before_images": [row for row in images if row["kind"] not in kinds]
        + [dict(zip(before_images.c.keys(), row, strict=True)) for row in new_images],
    }


def upgrade_exported_post(row: Any, stored_format: int) -> Any:
    """One at a time, since an export's posts are never all in memory."""
    if not (steps := steps_after(stored_format)):
        return row
    try:
        return row | {"body": upgrade_post(steps, row["body"])}
    except STEP_FAULTS:
        raise _not_of(stored_format) from None


def _not_of(stored_format: int) -> Refusal:
    return Refusal(f"It does not hold what format {stored_format} does.")


def _shelved(records: Iterable[_Record]) -> Stored:
    world: Stored = {}
    for kind, key, body in records:
        if world.setdefault(kind, {}).setdefault(key, body) is not body:
            raise Refusal(f"The {kind} “{key[:60]}” is there twice.")
    return world


def _upgraded(
    steps: Sequence[Step], world: Stored, rows: Iterable[_Image]
) -> tuple[Stored, list[_Image]]:
    by_entry: dict[int, Images] = defaultdict(dict)
    for entry, kind, key, body in rows:
        by_entry[entry][kind, key] = body
    entries = sorted(by_entry, reverse=True)
    world, history = upgrade_world(steps, world, [by_entry[entry] for entry in entries])
    return world, [
        (entry, kind, key, body)
        for entry, images in zip(entries, history, strict=True)
        for (kind, key), body in images.items()
    ]
