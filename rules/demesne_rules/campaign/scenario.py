"""Scenario files, from which a campaign or a simulation starts."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, Self

import tomli_w
from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    Field,
    PositiveInt,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from demesne_rules.campaign.configuration import GROUPS
from demesne_rules.campaign.house_rules.files import check_house_rules
from demesne_rules.campaign.succession import Succession
from demesne_rules.campaign.systems import DEFAULT_SYSTEMS, SYSTEMS
from demesne_rules.engine.model import Entity, Frozen
from demesne_rules.engine.money import Gold
from demesne_rules.engine.orders import Order
from demesne_rules.engine.refusal import Refusal, faults
from demesne_rules.engine.tables.overlay import nearest, plain_key
from demesne_rules.engine.tables.toml import read_toml
from demesne_rules.engine.words.forms import filled
from demesne_rules.engine.words.text import NAME_LIMIT, Count, Keyword, Name, folded, listed, named
from demesne_rules.maps.formats.cells import column_called, read_plot
from demesne_rules.maps.formats.intake import check_count, check_size, decoded
from demesne_rules.maps.formats.plots import Plot
from demesne_rules.realm.desk.stances import SetNpcStance, SetStance
from demesne_rules.realm.domains.domains import DOMAIN_LIMIT
from demesne_rules.realm.domains.entries import SEATING, Entry, no_repeats
from demesne_rules.realm.incidents.uprisings import Suppress
from demesne_rules.realm.land.grid import HexLabel
from demesne_rules.realm.military.field.attacking import Attack
from demesne_rules.realm.military.field.marching import Move
from demesne_rules.realm.military.forces import FORCE_LIMIT, Arm
from demesne_rules.realm.npc.temperaments import Temperament
from demesne_rules.realm.projects.building import Build
from demesne_rules.realm.projects.ending import CancelProject
from demesne_rules.realm.settings import HEX_MILES

Scalar = bool | int | float | str

_LIST_LIMITS = {"domains": DOMAIN_LIMIT, "orders": 10_000}
_FROM_A_FILE = "file"
_QUOTE_THE_HEX = "put the number in quotes, or 1.10 cannot be told from 1.1"


def _as_plot(entry: object, info: ValidationInfo) -> object:
    """A hex in a scenario has the columns of a spreadsheet, and is read like one of its rows.

    The journal keeps it as a list, which skips a row's checks and so is not taken from a file.
    """
    if isinstance(entry, Plot) or (isinstance(entry, list) and info.context != _FROM_A_FILE):
        return entry
    if not isinstance(entry, dict):
        raise ValueError('write each hex like { hex = "0101", terrain = "hills" }')
    cells = {}
    for key, value in entry.items():
        if (column := column_called(key)) is None:
            raise ValueError(f"{key[:30]}: there is no such entry")
        if column in cells:
            raise ValueError(f"{column} is given twice")
        if column == "hex" and isinstance(value, float):
            raise ValueError(f"hex: {_QUOTE_THE_HEX}")
        cells[column] = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    return read_plot(cells)


def _file_name(text: str) -> str:
    if "\0" in text:
        raise ValueError("a file's name cannot hold control characters")
    return text


_PARTS = [seating.entry for system in SYSTEMS for seating in system.provided(SEATING)]


class ForceEntry(Entry):
    name: Name
    hex: HexLabel | None = None
    """By default, the domain's most peopled."""
    supplies: Count = 0
    troops: dict[Keyword[Arm], Count]

    @field_validator("hex", mode="before")
    @classmethod
    def _not_a_decimal(cls, label: object) -> object:
        if isinstance(label, float):
            raise ValueError(_QUOTE_THE_HEX)
        return label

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


class DomainEntry(*_PARTS, Entry):  # type: ignore[misc]
    """With the keys that each system adds."""

    name: Name
    overlord: Name | None = None
    treasury: Gold = 0
    household: Count = 0
    temperament: Keyword[Temperament] | None = None
    forces: tuple[ForceEntry, ...] = Field((), max_length=FORCE_LIMIT)


def scenario_orders() -> dict[str, type[Order]]:
    of_systems = [kind for system in SYSTEMS for kind in system.orders]
    kinds: list[type[Order]] = [SetStance, SetNpcStance, Move, Attack, Suppress]
    kinds += [Build, CancelProject, Succession]
    # Released scenario files name the one order by the two that it replaced.
    cancelling = dict.fromkeys(("cancel-project", "holdings-cancel"), CancelProject)
    return {kind.tag: kind for kind in (*kinds, *of_systems)} | cancelling


class OrderEntry(Entry):
    """`order` names it, and every other key but `week` is one of its options."""

    model_config = ConfigDict(extra="allow")

    week: PositiveInt
    order: Keyword[str]

    def build(self) -> Order:
        orders = scenario_orders()
        if self.order not in orders:
            raise Refusal(f"There is no order “{self.order}”. Use {listed(sorted(orders), 'or')}.")
        return orders[self.order](**_as_typed(self.model_extra or {}, orders[self.order]))


class Scenario(Entry):
    name: Name
    systems: tuple[Keyword[str], ...] = Field(DEFAULT_SYSTEMS, fail_fast=True)
    map: Annotated[str, AfterValidator(_file_name)] | None = None
    """A file that holds the hexes. Only the command line follows it, with `on_land`."""
    hexes: tuple[Annotated[Plot, BeforeValidator(_as_plot)], ...] = ()
    settings: dict[Keyword[str], dict[Keyword[str], Scalar]] = Field(default_factory=dict)
    domains: tuple[DomainEntry, ...] = ()
    orders: tuple[OrderEntry, ...] = ()
    house_rules: str = ""
    """As a file of their own would have them."""

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        known = [system.name for system in SYSTEMS]
        _all_among(self.systems, known, f"is not a rule system; use {listed(known, 'or')}")
        no_repeats(self.systems, "rule system")
        _all_among(self.settings, GROUPS, f"has no settings; use {listed(GROUPS, 'or')}")
        names = [domain.name for domain in self.domains]
        no_repeats(names, "domain")
        no_repeats((entry.hex for entry in self.hexes), "hex")
        for domain in self.domains:
            no_repeats((force.name for force in domain.forces), "force")
        for part in _PARTS:
            part.check_together(self.domains)
        holders = [entry.domain for entry in self.hexes if entry.domain]
        _all_among(holders, names, "holds a hex but is not among the domains")
        if self.map is None:
            _all_among(names, holders, "holds no hex")
        elif self.hexes:
            raise ValueError("give a map or a list of hexes, not both")
        overlords = [domain.overlord for domain in self.domains if domain.overlord]
        _all_among(overlords, names, "is an overlord but is not among the domains")
        return self

    def on_land(self, plots: Sequence[Plot]) -> "Scenario":
        """With these hexes for its map. A domain that only they name has the defaults."""
        domains = entries_for((plot.domain for plot in plots if plot.domain), self.domains)
        extra = [entry for entry in domains if entry not in self.domains]
        changes = {"map": None, "hexes": plots, "domains": (*self.domains, *extra)}
        return _validated(dict(self) | changes)

    def chosen_settings(self) -> list[Entity]:
        chosen = []
        playing = (system for system in SYSTEMS if system.name in self.systems)
        miles = [each for system in playing for each in system.provided(HEX_MILES)]
        scale = {"hex_miles": miles[0]} if miles else {}
        campaign = scale | self.settings.get("campaign", {})
        for group, values in (self.settings | {"campaign": campaign}).items():
            try:
                chosen.append(filled(GROUPS[group](), _as_typed(values, GROUPS[group])))
            except Refusal as refusal:
                raise Refusal(f"settings.{group}.{refusal}") from None
        return chosen


def read_scenario(data: bytes) -> Scenario:
    check_size(len(data))
    fields = read_toml(decoded(data)[0], "The scenario")
    for key, value in list(fields.items()):
        if key.lower() == "hexes" and isinstance(value, list):
            check_count(len(value))
        most = _LIST_LIMITS.get(key.lower())
        if most and isinstance(value, list) and len(value) > most:
            raise Refusal(f"A scenario can list at most {most:,} {key.lower()}.")
        if plain_key(key) == "house rules":
            del fields[key]
            if not isinstance(value, dict) or "house_rules" in fields:
                raise Refusal(
                    "Put a scenario's house rules under [house_rules.dominion] and so on."
                )
            fields["house_rules"] = check_house_rules(tomli_w.dumps(value))
    return _validated(fields)


def _validated(fields: dict[str, Any]) -> Scenario:
    try:
        return Scenario.model_validate(fields, context=_FROM_A_FILE)
    except ValidationError as error:
        raise Refusal(f"The scenario is wrong. {faults(error)}") from None


def entries_for(names: Iterable[str], given: Iterable[DomainEntry]) -> list[DomainEntry]:
    """One entry for each domain named: the given one, or else one with the defaults."""
    known = {folded(entry.name): entry for entry in given}
    chosen: dict[str, DomainEntry] = {}
    for name in dict.fromkeys(names):
        chosen.setdefault(folded(name), known.get(folded(name)) or DomainEntry(name=name))
    return list(chosen.values())


@cache
def bundled_scenarios() -> tuple[Scenario, ...]:
    folder = files("demesne_rules") / "scenarios"
    return tuple(read_scenario(file.read_bytes()) for file in sorted(folder.iterdir(), key=str))


def new_scenario(name: str | None, base: Scenario | None, systems: str | None = None) -> Scenario:
    """A scenario or a blank map, with the name and the rule systems that the DM typed."""
    base = base or Scenario(name="Demesne")
    chosen = base.systems
    if systems is not None:
        words = [word for word in re.findall(r"\w+", systems.lower()) if word != "and"]
        chosen = tuple(dict.fromkeys(named(SYSTEMS, word, "rule system").name for word in words))
        if not chosen:
            raise Refusal(f"Name at least one of {listed(system.name for system in SYSTEMS)}.")
    name = base.name if name is None else filled(Scenario(name=base.name), {"name": name}).name
    return base.with_(name=name, systems=chosen)


def _as_typed(values: dict[str, Any], kind: type[Frozen]) -> dict[str, str]:
    """A file's values as a person would type them, so that a bare amount of money is gold."""
    for key in values:
        if key not in kind.model_fields:
            near = nearest(key, kind.model_fields)
            cause = f"{key[:60]}: there is no such entry."
            raise Refusal(f"{cause} Did you mean {near}?" if near else cause)
    return {key: str(value) for key, value in values.items()}


def _all_among(names: Iterable[str], known: Iterable[str], complaint: str) -> None:
    allowed = set(map(folded, known))
    for name in names:
        if folded(name) not in allowed:
            raise ValueError(f"“{name[:NAME_LIMIT]}” {complaint}")
