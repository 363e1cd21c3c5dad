"""Checking an export's rows. A column is held to its type, and some to more than that."""

import json
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Annotated, Any, get_type_hints

from pydantic import (
    AfterValidator,
    AwareDatetime,
    Field,
    JsonValue,
    ValidationError,
    create_model,
)
from sqlalchemy import JSON, Boolean, Column, Integer, Table, Text

from demesne_bot.pace import DAYS, Pace, zone_names
from demesne_bot.render.cards import RESULT_LIMIT
from demesne_bot.render.contents import Contents
from demesne_bot.storage.exports.histories import TABLES, Row, carried
from demesne_bot.storage.schema import UtcTime
from demesne_rules.campaign.soundness import LAST_WEEK
from demesne_rules.engine.audience import Audience
from demesne_rules.engine.dice import Roll, read_dice
from demesne_rules.engine.model import Frozen
from demesne_rules.engine.refusal import Refusal, faults
from demesne_rules.engine.words.text import Name


def _usable(pace: Pace) -> Pace:
    if pace.zone not in zone_names() or pace.at.tzinfo is not None:
        raise ValueError("that is not a time zone that I know")
    if not pace.days or list(pace.days) != sorted(set(pace.days) & set(range(len(DAYS)))):
        raise ValueError("its days run from 0 to 6, in order")
    return pace


def _showable(contents: Contents) -> Contents:
    if not contents.cards or any(
        len(card.title) > 256
        or len(card.body) + len(contents.verdict) > 4000
        or len(card.footer) > 1000
        or len(card.result) > RESULT_LIMIT
        or not 0 <= (card.week or 0) <= LAST_WEEK
        for card in contents.cards
    ):
        raise ValueError("that is not a post that Discord could show")
    return contents


def _rolled(roll: Roll) -> Roll:
    read_dice(roll.expression)
    return roll


_Time = Annotated[
    AwareDatetime, Field(gt=datetime(2015, 1, 1, tzinfo=UTC), lt=datetime(9000, 1, 1, tzinfo=UTC))
]
_BY_TYPE: dict[type, Any] = {
    Integer: Annotated[int, Field(gt=-(2**63), lt=2**63)],
    Text: str,
    Boolean: bool,
    UtcTime: _Time,
    JSON: JsonValue,
}
_Week = Annotated[int, Field(ge=0, le=LAST_WEEK)]
_BY_NAME: dict[str, Any] = {
    "campaigns.name": Name,
    "campaigns.secret": Annotated[str, Field(min_length=1, max_length=200)],
    "campaigns.revision": Annotated[int, Field(ge=0, lt=2**40)],
    "campaigns.pace": Annotated[Pace, AfterValidator(_usable)],
    "journal.rolls": list[Annotated[Roll, AfterValidator(_rolled)]],
    "before_images.body": dict[str, Any],
    "ledger.week": _Week,
    "activity.week": _Week,
    "posts.kind": get_type_hints(Audience)["kind"],
    "posts.body": Annotated[Contents, AfterValidator(_showable)],
}


def _field(column: Column[Any]) -> tuple[Any, Any]:
    """A column that an older export lacks is null, or has the default that the schema gives it."""
    kind = _BY_NAME.get(str(column)) or _BY_TYPE[type(column.type)]
    absent = getattr(column.default, "arg", None if column.nullable else ...)
    return kind | None if column.nullable else kind, absent


def _model(table: Table) -> type[Frozen]:
    fields: dict[str, Any] = {column.name: _field(column) for column in carried(table)}
    return create_model(table.name, __base__=Frozen, **fields)


MODELS = {table: _model(table) for table in TABLES}


def read_rows(name: str, rows: Iterable[object]) -> Iterator[Row]:
    """As they will be stored."""
    table = next((table for table in TABLES if table.name == name), None)
    if table is None:
        raise Refusal(f"I know nothing of its part “{name[:60]}”.")
    times = {column.name for column in carried(table) if isinstance(column.type, UtcTime)}
    opened = [column.name for column in carried(table) if column.info.get("entity")]
    model = MODELS[table]
    validator, serializer = model.__pydantic_validator__, model.__pydantic_serializer__
    for number, value in enumerate(rows, 1):
        try:
            row = validator.validate_python(value)
        except ValidationError as error:
            raise Refusal(f"Row {number:,} of {name} is wrong. {faults(error)}") from None
        read = serializer.to_python(row, mode="json")
        for key in times:
            read[key] = getattr(row, key)
        for key in opened:
            if read[key] is not None:
                read[key] = json.dumps(read[key])
        yield read
