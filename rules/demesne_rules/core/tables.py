"""The rulebooks' tables, kept as TOML and checked when they load."""

import tomllib
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import Any, Generic, Self, TypeVar

from pydantic import Field, model_validator

from demesne_rules.core.dice import DiceText, read_dice
from demesne_rules.core.model import Frozen


class Row(Frozen):
    id: str
    span: tuple[int, int]


R = TypeVar("R", bound=Row)


class Ladder(Frozen, Generic[R]):
    """Rows looked up by a number. One past either end reads the nearest row."""

    rows: tuple[R, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _rows_follow_on(self) -> Self:
        for row in self.rows:
            if row.span[0] > row.span[1]:
                raise ValueError(f"row {row.id} ends before it starts")
        for row, after in pairwise(self.rows):
            if after.span[0] != row.span[1] + 1:
                raise ValueError(f"row {after.id} must start at {row.span[1] + 1}")
        return self

    def at(self, number: int) -> R:
        return next((row for row in self.rows if number <= row.span[1]), self.rows[-1])

    def __getitem__(self, row_id: str) -> R:
        return {row.id: row for row in self.rows}[row_id]


class Table(Ladder[R], Generic[R]):
    """A ladder that is rolled on. Its id is also the step in its dice's address."""

    id: str
    dice: DiceText

    @model_validator(mode="after")
    def _covers_its_dice(self) -> Self:
        least, most = read_dice(self.dice).span
        if self.rows[0].span[0] > least or self.rows[-1].span[1] < most:
            raise ValueError(f"{self.id} must cover every result of {self.dice}")
        return self


class Tables(Frozen):
    """A package's numbers: the TOML files in the `data` folder beside the subclass, merged."""

    @classmethod
    @cache
    def printed(cls) -> Self:
        entries: dict[str, Any] = {}
        for file in files(cls.__module__.rpartition(".")[0]).joinpath("data").iterdir():
            entries |= tomllib.loads(file.read_text(encoding="utf-8"))
        return cls.model_validate(entries)
