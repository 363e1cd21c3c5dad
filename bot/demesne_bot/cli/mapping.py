"""`demesne map`."""

import json
import sys
from pathlib import Path

from demesne_bot.cli.files import check_picture_name, load_start, save_picture
from demesne_bot.render.pictures.atlas import draw_map
from demesne_rules.campaign.trial import tried
from demesne_rules.campaign.views.map_import import contents, remarks
from demesne_rules.campaign.views.running import calendar_lines
from demesne_rules.campaign.views.scenario import campaign_sections
from demesne_rules.engine.audience import DM, EVERYONE
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.world import World
from demesne_rules.maps.formats.plots import plot_of
from demesne_rules.realm.land.hexes import Hex


def print_map(
    path: Path,
    output: Path | None,
    *,
    as_json: bool,
    centre: str | None,
    radius: int | None,
    players: bool,
) -> None:
    if output is not None:
        check_picture_name(output)
    elif centre is not None or radius is not None:
        raise Refusal("--centre and --radius choose what the picture shows. Add -o map.png.")
    scenario, survey, is_only_a_map = load_start(path)
    world = tried(scenario)
    view = world.seen_by(EVERYONE if players else DM)
    if output is not None:
        save_picture(output, draw_map(view, centre, radius))
    if as_json:
        print(json.dumps({"hexes": _as_data(view)}))
    lines = [*([] if as_json else contents(survey.plots)), *remarks(survey, survey.plots)]
    if not (as_json or players or is_only_a_map):
        lines += [Line("Date", world.today.name), *calendar_lines(world.calendar)]
        for heading, part in campaign_sections(scenario, world):
            lines += [Line(""), Line(heading), *part]
    for line in lines:
        print(line.plain, file=sys.stderr if as_json else sys.stdout)


def _as_data(view: World) -> list[dict[str, object]]:
    hexes = {hex_.place: hex_ for hex_ in view.all(Hex)}
    return [
        {
            "hex": hex_.id,
            "terrain": hex_.terrain,
            "people": hex_.people,
            "neighbours": [near.id for near in place.neighbours() if near in hexes],
            "name": hex_.name or None,
            "settlement": hex_.settlement,
            "fort": hex_.fort,
            "domain": plot.domain or None,
            "region": plot.region,
            "type": plot.type,
            "resources": [resource.name for resource in plot.resources or ()],
            "road": hex_.road,
            "river": hex_.river,
            "hidden": hex_.hidden,
            "notes": plot.notes or None,
        }
        for place, hex_ in sorted(hexes.items())
        for plot in [plot_of(view, hex_)]
    ]
