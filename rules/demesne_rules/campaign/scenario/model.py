"""A whole scenario, and its TOML file."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, Self

import tomli_w
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from demesne_rules.campaign.configuration import GROUPS
from demesne_rules.campaign.house_rules.files import check_house_rules
from demesne_rules.campaign.scenario.dates import DateEntry
from demesne_rules.campaign.scenario.domains import PARTS, DomainEntry, entries_for
from demesne_rules.campaign.scenario.orders import OrderEntry, as_typed
from demesne_rules.campaign.systems import DEFAULT_SYSTEMS, SYSTEMS
from demesne_rules.engine.calendar import Calendar
from demesne_rules.engine.model import Entity
from demesne_rules.engine.refusal import Refusal, faults
from demesne_rules.engine.tables.overlay import plain_key
from demesne_rules.engine.tables.toml import read_toml
from demesne_rules.engine.words.forms import filled
from demesne_rules.engine.words.text import NAME_LIMIT, Keyword, Name, folded, listed, named
from demesne_rules.maps.formats.cells import column_called, read_plot
from demesne_rules.maps.formats.intake import check_count, check_size, decoded
from demesne_rules.maps.formats.plots import Plot
from demesne_rules.realm.diplomacy.entries import RelationEntry, Relations
from demesne_rules.realm.domains.domains import DOMAIN_LIMIT
from demesne_rules.realm.domains.entries import OPENING, QUOTE_THE_HEX, no_repeats
from demesne_rules.realm.settings import HEX_MILES

Scalar = bool | int | float | str

_LIST_LIMITS = {"domains": DOMAIN_LIMIT, "orders": 10_000, "relations": 10_000}
_FROM_A_FILE = "file"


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
            raise ValueError(f"hex: {QUOTE_THE_HEX}")
        cells[column] = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    return read_plot(cells)


def _file_name(text: str) -> str:
    if "\0" in text:
        raise ValueError("a file's name cannot hold control characters")
    return text


OPENINGS = [opening.entry for system in SYSTEMS for opening in system.provided(OPENING)]


class Scenario(*OPENINGS, DateEntry):  # type: ignore[misc]
    """With the keys that each system adds."""

    name: Name
    systems: tuple[Keyword[str], ...] = Field(DEFAULT_SYSTEMS, fail_fast=True)
    map: Annotated[str, AfterValidator(_file_name)] | None = None
    """A file that holds the hexes. Only the command line follows it, with `on_land`."""
    hexes: tuple[Annotated[Plot, BeforeValidator(_as_plot)], ...] = ()
    settings: dict[Keyword[str], dict[Keyword[str], Scalar]] = Field(default_factory=dict)
    domains: tuple[DomainEntry, ...] = ()
    relations: tuple[RelationEntry, ...] = Field((), fail_fast=True)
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
        for part in PARTS:
            part.check_together(self.domains)
        holders = [entry.domain for entry in self.hexes if entry.domain]
        _all_among(holders, names, "holds a hex but is not among the domains")
        if self.map is None:
            _all_among(names, holders, "holds no hex")
        elif self.hexes:
            raise ValueError("give a map or a list of hexes, not both")
        overlords = [domain.overlord for domain in self.domains if domain.overlord]
        _all_among(overlords, names, "is an overlord but is not among the domains")
        parties = [name for relation in self.relations for name in relation.between]
        _all_among(parties, names, "is in a relation but is not among the domains")
        seen = Relations()
        for relation in self.relations:
            seen.add(relation)
        return self

    @property
    def is_under_way(self) -> bool:
        """Whether it brings in a campaign that has a history, and not just a place to start."""
        dated = self.first_week or self.calendar_at_start() != Calendar()
        return bool(dated or self.relations or any(domain.ruler for domain in self.domains))

    def on_land(self, plots: Sequence[Plot]) -> "Scenario":
        """With these hexes for its map. A domain that only they name has the defaults."""
        domains = entries_for((plot.domain for plot in plots if plot.domain), self.domains)
        extra = [entry for entry in domains if entry not in self.domains]
        changes = {"map": None, "hexes": plots, "domains": (*self.domains, *extra)}
        return validated(dict(self) | changes)

    def chosen_settings(self) -> list[Entity]:
        chosen = []
        playing = (system for system in SYSTEMS if system.name in self.systems)
        miles = [each for system in playing for each in system.provided(HEX_MILES)]
        scale = {"hex_miles": miles[0]} if miles else {}
        campaign = scale | self.settings.get("campaign", {})
        for group, values in (self.settings | {"campaign": campaign}).items():
            try:
                chosen.append(filled(GROUPS[group](), as_typed(values, GROUPS[group])))
            except Refusal as refusal:
                raise Refusal(f"settings.{group}.{refusal}") from None
        return chosen


def read_scenario(data: bytes) -> Scenario:
    check_size(len(data))
    return _from_toml(decoded(data)[0])


def _from_toml(text: str) -> Scenario:
    fields = read_toml(text, "The scenario")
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
    return validated(fields)


def validated(fields: dict[str, Any]) -> Scenario:
    try:
        return Scenario.model_validate(fields, context=_FROM_A_FILE)
    except ValidationError as error:
        raise Refusal(f"The scenario is wrong. {faults(error)}") from None


@cache
def bundled_scenarios() -> tuple[Scenario, ...]:
    """As UTF-8, since to guess an encoding loads 27 MB of models, which then stay."""
    folder = files("demesne_rules") / "scenarios"
    return tuple(_from_toml(file.read_text("utf-8")) for file in sorted(folder.iterdir(), key=str))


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


def _all_among(names: Iterable[str], known: Iterable[str], complaint: str) -> None:
    allowed = set(map(folded, known))
    for name in names:
        if folded(name) not in allowed:
            raise ValueError(f"“{name[:NAME_LIMIT]}” {complaint}")
