"""Telling what kind of map a file holds. Nothing here opens another file."""

import re
from pathlib import PurePath
from typing import NamedTuple

from demesne_rules.campaign.scenario import Scenario, read_scenario
from demesne_rules.campaign.workbook.reading import read_map_sheet, read_workbook
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import NAME_LIMIT
from demesne_rules.maps.formats.cells import read_name
from demesne_rules.maps.formats.headers import NO_HEADER
from demesne_rules.maps.formats.intake import check_size, decoded
from demesne_rules.maps.formats.plots import Survey
from demesne_rules.maps.formats.spreadsheet import csv_header, read_csv
from demesne_rules.maps.formats.textmapper import has_hex_lines, read_textmapper
from demesne_rules.maps.formats.worldographer import read_worldographer

_FORMATS = "CSV, XLSX, Text Mapper, Worldographer (.wxx) or a scenario (.toml)"
_TOML = re.compile(
    r"(?:^|\r)[ \t]*(\[\[hexes]]|hexes[ \t]*=|map[ \t]*=)", re.MULTILINE | re.IGNORECASE
)


class Start(NamedTuple):
    """A file as a campaign to start from."""

    scenario: Scenario
    survey: Survey
    """Its land, with all that was assumed or left out."""
    is_only_a_map: bool = False


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_start(name: str, data: bytes) -> Start:
    """A bare map makes a scenario with no rules, which bears the file's name."""
    check_size(len(data))
    stem = "".join(filter(str.isprintable, PurePath(name).stem[:NAME_LIMIT]))
    title = read_name(stem) or "Map"
    if is_workbook(data):
        scenario, survey = read_workbook(data, title.replace("_", " "))
    elif isinstance(file := read_map(name, data), Scenario):
        return Start(file, Survey(plots=file.hexes))
    else:
        scenario, survey = None, file
    base = scenario or Scenario(name=title, systems=())
    return Start(on_survey(base, survey), survey, is_only_a_map=scenario is None)


def on_survey(scenario: Scenario, survey: Survey) -> Scenario:
    if survey.pointy:
        campaign = {"pointy_hexes": True, **scenario.settings.get("campaign", {})}
        scenario = scenario.with_(settings=scenario.settings | {"campaign": campaign})
    return scenario.on_land(survey.plots)


def read_map(name: str, data: bytes) -> Survey | Scenario:
    """The contents decide. The name only chooses what to say of a file that fits no format."""
    check_size(len(data))
    if not data.strip():
        raise Refusal("That file is empty.")
    if data.startswith(b"\x1f\x8b"):
        return read_worldographer(data)
    if is_workbook(data):
        return read_map_sheet(data)
    suffix = name.lower().rpartition(".")[2]
    if suffix in ("xls", "xlsx", "png", "jpg", "jpeg", "webp", "pdf") and b"\0" in data:
        raise Refusal(f"I cannot read a picture or an old or locked workbook. Use {_FORMATS}.")
    text, encoding = decoded(data)
    # A line of a hex's notes can look like one of a scenario.
    if suffix == "toml" or (_TOML.search(text) and not text.startswith("hex,terrain,")):
        return read_scenario(data)
    if found := csv_header(text):
        survey = read_csv(text, *found)
    elif suffix in ("csv", "tsv"):
        raise Refusal(NO_HEADER)
    elif has_hex_lines(text):
        survey = read_textmapper(text)
    else:
        raise Refusal(f"I found no hexes in that file. I can read {_FORMATS}.")
    if text.isascii() or encoding.lower().startswith("utf"):
        return survey
    note = f"I read the file as {encoding}. If names look wrong, save it as UTF-8."
    return survey.with_(notes=(*survey.notes, note))
