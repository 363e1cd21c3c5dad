"""Files of house rules: checking one whole, and the printed tables to start one from."""

import re
from functools import cache

from demesne_rules.campaign import ways_out
from demesne_rules.campaign.configuration import GROUPS
from demesne_rules.campaign.systems import SYSTEMS
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.tables.overlay import (
    BadEntry,
    known_key,
    nearest,
    overlaid,
    plain_key,
    sections_of,
)
from demesne_rules.engine.tables.shapes import Tables
from demesne_rules.maps.formats.intake import decoded
from demesne_rules.realm.system import REALM

SIZE_LIMIT = 256 * 2**10
KINDS: dict[str, type[Tables]] = {
    kind.section: kind
    for system in (REALM, *sorted(SYSTEMS, key=lambda system: system.name))
    for kind in system.tables
}

_PREFACE = """\
# Demesne's printed tables. Copy what you want to change into a file of your own, with the
# [heading] above it, or edit this one. Whatever a file leaves out stays as it is printed.
# To take a row out of a list, give it `remove = true`.
"""
_FAULTS_SHOWN = 6
_HEADING = re.compile(r"^(\[\[?)(?=\w)", re.MULTILINE)


def check_size(size: int) -> None:
    if size > SIZE_LIMIT:
        raise Refusal(f"House rules can be at most {SIZE_LIMIT // 2**10} KiB.")


def read_house_rules(data: bytes) -> str:
    check_size(len(data))
    if not data.strip():
        raise Refusal("That file is empty.")
    return check_house_rules(decoded(data)[0])


def check_house_rules(text: str) -> str:
    """The text, if all of it can be played. Each section's first faults are named together."""
    # A file that was accepted can be handed back as UTF-8, and must then be accepted again.
    check_size(len(text.encode(errors="replace")))
    faults = []
    for key, entries in sections_of(text).items():
        try:
            _check_section(key, entries, text)
        except Refusal as refusal:
            faults += str(refusal).splitlines()
    if faults:
        raise Refusal("\n".join(["The house rules are wrong.", *faults[:_FAULTS_SHOWN]]))
    return text


def _check_section(key: str, entries: object, text: str) -> None:
    name = plain_key(key).replace(" ", "_")
    homes = [section for section, kind in KINDS.items() if name in kind.model_fields]
    # A section can share its name with a table of another's, as [rivals] does.
    if homes and name not in KINDS:
        raise BadEntry((key,), f"write {homes[0]}.{name}, or put it under [{homes[0]}]")
    section = known_key(key, KINDS, ())
    if section in GROUPS and isinstance(entries, dict):
        for entry in entries:
            tables = KINDS[section].model_fields
            meant = nearest(entry, (*GROUPS[section].model_fields, *tables))
            if meant and meant not in tables:
                cause = f"{section}.{meant} is a setting, so {ways_out.CHANGE_A_SETTING}"
                raise BadEntry((section, entry), cause)
    overlaid(KINDS[section], text)


@cache
def printed_tables() -> str:
    """Every table with its notes, as a file of house rules that changes nothing."""
    parts = [_PREFACE]
    for section, kind in KINDS.items():
        loose, headed = zip(*map(_parted, kind.data_files()), strict=True)
        parts += [f"[{section}]", *loose]
        parts += [_HEADING.sub(rf"\1{section}.", text) for text in headed]
    return "\n\n".join(filter(None, map(str.strip, parts))) + "\n"


def _parted(source: str) -> tuple[str, str]:
    """Before and from its first heading, which keeps the notes above it."""
    first = re.search(r"^(?:#.*\n)*\[\[?\w", source, re.MULTILINE)
    start = first.start() if first else len(source)
    return source[:start], source[start:]
