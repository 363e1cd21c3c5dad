"""Scenario files, from which a campaign or a simulation starts."""

import tomllib
from collections import Counter
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any, Self

from pydantic import ConfigDict, Field, PositiveInt, ValidationError, model_validator

from demesne_rules.configuration import GROUPS
from demesne_rules.core.forms import filled
from demesne_rules.core.grid import HexLabel
from demesne_rules.core.land import Location, ResourceKind, Terrain
from demesne_rules.core.model import Entity, Frozen
from demesne_rules.core.money import Gold
from demesne_rules.core.orders import Order
from demesne_rules.core.refusal import Refusal, faults
from demesne_rules.core.text import Count, Keyword, Name, folded, listed, named
from demesne_rules.dominion.tables import HIGHEST_SCORE, LOWEST_SCORE, Title
from demesne_rules.systems import DEFAULT_SYSTEMS, SYSTEMS

SIZE_LIMIT = 10 * 2**20

Scalar = bool | int | float | str


class Entry(Frozen):
    @model_validator(mode="before")
    @classmethod
    def _keys_in_any_case(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        _no_repeats(fields, "key")
        return {key.lower(): value for key, value in fields.items()}


class HexEntry(Entry):
    hex: HexLabel
    terrain: Keyword[Terrain]
    region: Name | None = None
    domain: Name | None = None
    type: Keyword[Location] = Location.BORDERLANDS
    families: Count = 0
    people: Count = 0
    resources: tuple[Keyword[ResourceKind], ...] = ()

    @model_validator(mode="after")
    def _one_count(self) -> Self:
        if self.families and self.people:
            raise ValueError("give families or people, not both")
        return self


class DomainEntry(Entry):
    name: Name
    title: Keyword[Title] = Title.BARON
    overlord: Name | None = None
    confidence: int | None = Field(None, ge=LOWEST_SCORE, le=HIGHEST_SCORE)
    treasury: Gold = 0
    household: Count = 0


class OrderEntry(Entry):
    """`order` names it, and every other key but `week` is one of its options."""

    model_config = ConfigDict(extra="allow")

    week: PositiveInt
    order: Keyword[str]

    def build(self) -> Order:
        orders = {kind.tag: kind for system in SYSTEMS for kind in system.orders}
        if self.order not in orders:
            raise Refusal(f"There is no order “{self.order}”. Use {listed(sorted(orders), 'or')}.")
        return orders[self.order](**_as_typed(self.model_extra or {}))


class Scenario(Entry):
    name: Name
    systems: tuple[Keyword[str], ...] = DEFAULT_SYSTEMS
    hexes: tuple[HexEntry, ...] = ()
    settings: dict[Keyword[str], dict[Keyword[str], Scalar]] = Field(default_factory=dict)
    domains: tuple[DomainEntry, ...] = ()
    orders: tuple[OrderEntry, ...] = ()

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        known = [system.name for system in SYSTEMS]
        _all_among(self.systems, known, f"is not a rule system; use {listed(known, 'or')}")
        _all_among(self.settings, GROUPS, f"has no settings; use {listed(GROUPS, 'or')}")
        names = [domain.name for domain in self.domains]
        _no_repeats(names, "domain")
        _no_repeats((entry.hex for entry in self.hexes), "hex")
        holders = [entry.domain for entry in self.hexes if entry.domain]
        _all_among(holders, names, "holds a hex but is not among the domains")
        _all_among(names, holders, "holds no hex")
        overlords = [domain.overlord for domain in self.domains if domain.overlord]
        _all_among(overlords, names, "is an overlord but is not among the domains")
        return self

    def chosen_settings(self) -> list[Entity]:
        chosen = []
        for group, values in self.settings.items():
            try:
                chosen.append(filled(GROUPS[group](), _as_typed(values)))
            except Refusal as refusal:
                raise Refusal(f"settings.{group}.{refusal}") from None
        return chosen


def read_scenario(data: bytes) -> Scenario:
    if len(data) > SIZE_LIMIT:
        raise Refusal(f"A scenario file can be at most {SIZE_LIMIT // 2**20} MiB.")
    try:
        return Scenario.model_validate(tomllib.loads(data.decode("utf-8-sig")))
    except UnicodeDecodeError:
        raise Refusal("A scenario file must be saved as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"The scenario is not valid TOML: {error}.") from None
    except RecursionError:
        raise Refusal("The scenario is nested too deeply.") from None
    except ValidationError as error:
        raise Refusal(f"The scenario is wrong. {faults(error)}") from None


@cache
def bundled_scenarios() -> tuple[Scenario, ...]:
    folder = files(__package__) / "scenarios"
    return tuple(read_scenario(file.read_bytes()) for file in sorted(folder.iterdir(), key=str))


def new_scenario(name: str | None, bundled: str | None) -> Scenario:
    """A bundled scenario or a blank map, under the name that the DM gave it."""
    base = named(bundled_scenarios(), bundled, "scenario") if bundled else Scenario(name="Demesne")
    return base if name is None else filled(base, {"name": name})


def _as_typed(values: dict[str, Any]) -> dict[str, str]:
    """A file's values as a person would type them, so that a bare amount of money is gold."""
    return {key: str(value) for key, value in values.items()}


def _all_among(names: Iterable[str], known: Iterable[str], complaint: str) -> None:
    allowed = set(map(folded, known))
    for name in names:
        if folded(name) not in allowed:
            raise ValueError(f"“{name}” {complaint}")


def _no_repeats(names: Iterable[str], noun: str) -> None:
    for name, times in Counter(map(folded, names)).items():
        if times > 1:
            raise ValueError(f"the {noun} “{name}” is listed {times} times")
