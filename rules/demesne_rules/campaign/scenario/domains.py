"""What a scenario says of each domain."""

import re
from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    field_validator,
    model_validator,
)

from demesne_rules.campaign.systems import SYSTEMS
from demesne_rules.engine.money import Gold
from demesne_rules.engine.words.lookalikes import reads_as_written
from demesne_rules.engine.words.text import Count, Keyword, Name, folded
from demesne_rules.realm.domains.entries import SEATING, Entry, QuotedHex, no_repeats
from demesne_rules.realm.domains.rulers import with_her_title
from demesne_rules.realm.military.combat.tables import WallKind
from demesne_rules.realm.military.forces import FORCE_LIMIT, Arm
from demesne_rules.realm.npc.temperaments import Temperament

WORK_LIMIT = 200

PARTS = [seating.entry for system in SYSTEMS for seating in system.provided(SEATING)]


class ForceEntry(Entry):
    name: Name
    hex: QuotedHex | None = None
    """By default, the domain's most peopled."""
    supplies: Count = 0
    morale: Count | None = None
    troops: dict[Keyword[Arm], Count]

    @field_validator("troops", mode="before")
    @classmethod
    def _each_arm_once(cls, troops: object) -> object:
        if isinstance(troops, dict):
            no_repeats(troops, "arm")
        return troops

    @model_validator(mode="after")
    def _has_somebody(self) -> Self:
        if not any(self.troops.values()):
            raise ValueError(f'{self.name} needs troops, as in troops = {{ "heavy foot" = 200 }}')
        return self


class WorkEntry(Entry):
    kind: Name
    hex: QuotedHex | None = None
    """By default, the domain's most peopled."""

    @model_validator(mode="before")
    @classmethod
    def _or_just_its_kind(cls, work: object) -> object:
        return {"kind": work} if isinstance(work, str) else work


def _wall_kind(typed: object) -> object:
    return re.sub(r" (walls?|tower)$", "", folded(typed)) if isinstance(typed, str) else typed


def _person(name: str) -> str:
    if not reads_as_written(name):
        raise ValueError("invisible characters hide or reorder that name; type it out afresh")
    return name


Person = Annotated[Name, AfterValidator(_person)]


class DomainEntry(*PARTS, Entry):  # type: ignore[misc]
    """With the keys that each system adds."""

    name: Name
    overlord: Name | None = None
    ruler: Person | None = None
    heir: Person | None = None
    treasury: Gold = 0
    xp: Count = 0
    stores: Count = 0
    household: Count = 0
    temperament: Keyword[Temperament] | None = None
    forces: tuple[ForceEntry, ...] = Field((), max_length=FORCE_LIMIT)
    works: tuple[WorkEntry, ...] = Field((), max_length=WORK_LIMIT)
    walls: Annotated[WallKind, BeforeValidator(_wall_kind)] | None = None
    """Of its most peopled hex."""

    @model_validator(mode="before")
    @classmethod
    def _a_countess_stays_one(cls, fields: object) -> object:
        if isinstance(fields, dict):
            name, title = fields.get("ruler"), fields.get("title")
            if isinstance(name, str) and isinstance(title, str) and name.strip():
                return fields | {"ruler": with_her_title(name, title)}
        return fields


def entries_for(names: Iterable[str], given: Iterable[DomainEntry]) -> list[DomainEntry]:
    """One entry for each domain named: the given one, or else one with the defaults."""
    known = {folded(entry.name): entry for entry in given}
    chosen: dict[str, DomainEntry] = {}
    for name in dict.fromkeys(names):
        chosen.setdefault(folded(name), known.get(folded(name)) or DomainEntry(name=name))
    return list(chosen.values())
