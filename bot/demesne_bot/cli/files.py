"""Maps, scenarios, house rules and pictures on disk. Only here is a scenario's `map` followed."""

import sys
from pathlib import Path

from demesne_bot.render.pictures.canvas import Picture
from demesne_rules.campaign.house_rules.files import read_house_rules
from demesne_rules.campaign.map_files import read_map
from demesne_rules.campaign.scenario import Scenario, read_scenario
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import NAME_LIMIT
from demesne_rules.maps.formats.cells import read_name
from demesne_rules.maps.formats.intake import SIZE_LIMIT
from demesne_rules.maps.formats.plots import Survey


def load_scenario(path: Path) -> Scenario:
    return _with_its_map(path, read_scenario(_read(path)))[0]


def load_house_rules(path: Path) -> str:
    return read_house_rules(_read(path))


def load_map(path: Path) -> tuple[Scenario, Survey]:
    """Any map file as a scenario to start from, and what the file said."""
    file = read_map(path.name, _read(path))
    if isinstance(file, Scenario):
        return _with_its_map(path, file)
    title = "".join(filter(str.isprintable, path.stem[:NAME_LIMIT]))
    return _on(Scenario(name=read_name(title) or "Map", systems=()), file), file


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


def _with_its_map(path: Path, scenario: Scenario) -> tuple[Scenario, Survey]:
    if scenario.map is None:
        return scenario, Survey(plots=scenario.hexes)
    target = path.parent / scenario.map
    data = _read(target)
    try:
        survey = read_map(target.name, data)
    except Refusal as refusal:
        raise Refusal(f"{target}: {refusal}") from None
    if isinstance(survey, Scenario):
        raise Refusal(f"{target} is a scenario. A scenario's map must be a map file.")
    return _on(scenario, survey), survey


def _on(scenario: Scenario, survey: Survey) -> Scenario:
    if survey.pointy:
        campaign = {"pointy_hexes": True, **scenario.settings.get("campaign", {})}
        scenario = scenario.with_(settings=scenario.settings | {"campaign": campaign})
    return scenario.on_land(survey.plots)


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(SIZE_LIMIT + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None
