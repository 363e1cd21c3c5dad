"""Maps, scenarios, house rules and pictures on disk. Only here is a scenario's `map` followed."""

import sys
from pathlib import Path

from demesne_bot.render.pictures.canvas import Picture
from demesne_rules.campaign.house_rules.files import read_house_rules
from demesne_rules.campaign.map_files import Start, is_workbook, on_survey, read_map, read_start
from demesne_rules.campaign.scenario import Scenario, read_scenario
from demesne_rules.campaign.views.map_import import remarks
from demesne_rules.campaign.workbook.template import template
from demesne_rules.engine.refusal import Refusal
from demesne_rules.maps.formats.intake import SIZE_LIMIT
from demesne_rules.maps.formats.plots import Survey


def load_scenario(path: Path) -> Scenario:
    if not is_workbook(data := _read(path)):
        return _with_its_map(path, read_scenario(data)).scenario
    start = read_start(path.name, data)
    if start.is_only_a_map:
        raise Refusal(f"{path} is only a map. `demesne template` writes a campaign's workbook.")
    for line in remarks(start.survey, start.survey.plots):
        print(line.plain, file=sys.stderr)
    return start.scenario


def load_house_rules(path: Path) -> str:
    return read_house_rules(_read(path))


def load_start(path: Path) -> Start:
    """A scenario, a workbook or any map file."""
    start = read_start(path.name, _read(path))
    return _with_its_map(path, start.scenario) if start.scenario.map else start


def save_template(path: Path) -> None:
    try:
        with path.open("xb") as file:
            file.write(template())
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from None
    print(f"Wrote {path}.")


def check_picture_name(path: Path) -> None:
    """Before the work of drawing it."""
    if path.suffix.lower() != ".png":
        raise Refusal(f"The picture is a PNG, so its name must end in .png: {path}.")
    if not path.parent.is_dir():
        raise Refusal(f"Cannot write {path}: there is no folder {path.parent}.")


def save_picture(path: Path, picture: Picture) -> None:
    try:
        path.write_bytes(picture.png)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from None
    if picture.warning:
        print(picture.warning, file=sys.stderr)


def _with_its_map(path: Path, scenario: Scenario) -> Start:
    if scenario.map is None:
        return Start(scenario, Survey(plots=scenario.hexes))
    target = path.parent / scenario.map
    data = _read(target)
    try:
        survey = read_map(target.name, data)
    except Refusal as refusal:
        raise Refusal(f"{target}: {refusal}") from None
    if isinstance(survey, Scenario):
        raise Refusal(f"{target} is a scenario. A scenario's map must be a map file.")
    return Start(on_survey(scenario, survey), survey)


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(SIZE_LIMIT + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None
