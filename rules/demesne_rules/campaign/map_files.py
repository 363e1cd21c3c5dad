"""Telling what kind of map a file holds. Nothing here opens another file."""

import re

from demesne_rules.campaign.scenario import Scenario, read_scenario
from demesne_rules.engine.refusal import Refusal
from demesne_rules.maps.formats.headers import NO_HEADER
from demesne_rules.maps.formats.intake import check_size, decoded
from demesne_rules.maps.formats.plots import Survey
from demesne_rules.maps.formats.spreadsheet import csv_header, read_csv, read_xlsx
from demesne_rules.maps.formats.textmapper import has_hex_lines, read_textmapper
from demesne_rules.maps.formats.worldographer import read_worldographer

_FORMATS = "CSV, XLSX, Text Mapper, Worldographer (.wxx) or a scenario (.toml)"
_TOML = re.compile(
    r"(?:^|\r)[ \t]*(\[\[hexes]]|hexes[ \t]*=|map[ \t]*=)", re.MULTILINE | re.IGNORECASE
)


def read_map(name: str, data: bytes) -> Survey | Scenario:
    """The contents decide. The name only chooses what to say of a file that fits no format."""
    check_size(len(data))
    if not data.strip():
        raise Refusal("That file is empty.")
    if data.startswith(b"\x1f\x8b"):
        return read_worldographer(data)
    if data.startswith(b"PK\x03\x04"):
        return read_xlsx(data)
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
