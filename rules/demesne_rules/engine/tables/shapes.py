"""The rulebooks' tables, kept as TOML and checked when they load."""

import tomllib
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar

from pydantic import Field, field_validator, model_validator

from demesne_rules.engine.dice import DiceText, read_dice
from demesne_rules.engine.model import Frozen
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.tables.entries import MOST_ROWS, Label, Leeway, totalling

Total = Annotated[int, Field(ge=-100, le=1_000_000)]


class NoSuchRow(Refusal):
    def __init__(self, name: str) -> None:
        super().__init__(f"The tables have no entry called “{name}”.")


class Keyed(Frozen):
    """One of a list, which house rules find by the field that `key` names."""

    key: ClassVar[str] = "name"


class Row(Keyed):
    key = "id"

    id: Label
    span: tuple[Total, Total]


R = TypeVar("R", bound=Row)


class Ladder(Frozen, Generic[R]):
    """Rows looked up by a number. One past either end reads the nearest row."""

    rows: tuple[R, ...] = Field(min_length=1, max_length=MOST_ROWS)

    @field_validator("rows")
    @classmethod
    def _rows_follow_on(cls, given: tuple[R, ...]) -> tuple[R, ...]:
        rows = sorted(given, key=lambda row: row.span)
        for row in rows:
            if row.span[0] > row.span[1]:
                raise ValueError(f"row {row.id} ends before it starts")
        for row, after in pairwise(rows):
            if after.span[0] != row.span[1] + 1:
                raise ValueError(
                    f"row {after.id} must start at {row.span[1] + 1}, "
                    f"since row {row.id} ends at {row.span[1]}"
                )
        return tuple(rows)

    def at(self, number: int) -> R:
        for row in self.rows:
            if number <= row.span[1]:
                return row
        return self.rows[-1]

    def __getitem__(self, row_id: str) -> R:
        for row in self.rows:
            if row.id == row_id:
                return row
        raise NoSuchRow(row_id)


class NamedLadder(Ladder[R], Generic[R]):
    """A simulation tallies its rows under its id."""

    id: Annotated[str, Leeway.FIXED]


class Table(NamedLadder[R], Generic[R]):
    """A ladder that is rolled on. Its id is also the step in its dice's address."""

    dice: Annotated[DiceText, totalling(-100, 1000)]

    @model_validator(mode="after")
    def _covers_its_dice(self) -> Self:
        least, most = read_dice(self.dice).span
        if self.rows[0].span[0] > least or self.rows[-1].span[1] < most:
            raise ValueError(f"{self.id} must cover every result of {self.dice}")
        return self


class Tables(Frozen):
    """A package's numbers: the TOML files in the `data` folder beside the subclass, merged."""

    section: ClassVar[str]
    """Its heading in a file of house rules."""

    @classmethod
    def data_files(cls) -> list[str]:
        folder = files(cls.__module__.rpartition(".")[0]) / "data"
        return [file.read_text(encoding="utf-8") for file in sorted(folder.iterdir(), key=str)]

    @classmethod
    @cache
    def printed(cls) -> Self:
        entries: dict[str, Any] = {}
        for source in cls.data_files():
            entries |= tomllib.loads(source)
        return cls.model_validate(entries)
