"""The picture of the map: its layers, from the bottom up, and its description."""

from collections import Counter

from demesne_bot.render.pictures.borders import draw_domains, draw_regions
from demesne_bot.render.pictures.canvas import (
    FAINT_INK,
    MARGIN,
    WIDTH,
    Canvas,
    Picture,
    Style,
    fitted,
)
from demesne_bot.render.pictures.legend import Legend
from demesne_bot.render.pictures.names import draw_names, draw_numbers
from demesne_bot.render.pictures.scene import Scene
from demesne_bot.render.pictures.symbols import draw_marks, draw_settlements
from demesne_bot.render.pictures.terrain import draw_ground, draw_secrets
from demesne_bot.render.pictures.ways import draw_rivers, draw_roads
from demesne_rules.core.calendar import date_name
from demesne_rules.core.settings import CampaignSettings
from demesne_rules.core.text import counted
from demesne_rules.core.world import Charter, World
from demesne_rules.maps.extent import extent

LAYERS = (
    draw_ground,
    draw_secrets,
    draw_regions,
    draw_domains,
    draw_rivers,
    draw_roads,
    draw_settlements,
    draw_marks,
    draw_names,
    draw_numbers,
)

_NAMED_IN_ALT = 8


def draw_map(view: World, centre: str | None = None, radius: int | None = None) -> Picture:
    """All that `view` holds, or the part round a domain, region, place or hex."""
    hexes, subject = extent(view, centre, radius)
    scene = Scene(view, hexes)
    legend = Legend(scene)
    # Smaller hexes get more pixels, to be worth zooming in on.
    canvas = Canvas(
        legend.bottom, 1200 if scene.radius > 50 else 1600 if scene.radius > 15 else 2000
    )
    title = view.get(Charter).name + f": {subject}" * bool(subject)
    caption = f"{date_name(view.week)} · {view.one(CampaignSettings).hex_miles}-mile hexes"
    draw_heading(canvas, title, caption)
    for layer in LAYERS:
        layer(canvas, scene)
    legend.draw(canvas)
    return canvas.finish(_described(scene, title))


def draw_heading(canvas: Canvas, title: str, caption: str) -> None:
    style = Style(42, bold=True)
    canvas.text((MARGIN, 38), fitted(title, style, WIDTH - 2 * MARGIN), style, "lm")
    canvas.text((MARGIN, 78), caption, Style(25, FAINT_INK), "lm")


def _described(scene: Scene, title: str) -> str:
    hexes = scene.hexes.values()
    terrain = Counter(hex_.terrain for hex_ in hexes).most_common()
    parts = {
        "Terrain": [f"{kind} {number:,}" for kind, number in terrain],
        "Domains": [
            f"{realm.name} ({counted(len(realm.places), 'hex', 'hexes')}, at "
            f"{realm.places[len(realm.places) // 2].id})"
            for realm in scene.realms.values()
        ],
        "Marks": [
            f"{mark.symbol.meaning} {mark.label}".strip() + f" in {mark.hex}"
            for marks in scene.marks.values()
            for mark in marks
        ],
        "Places": [f"{hex_.name} in {hex_.id}" for hex_ in hexes if hex_.name],
    }
    sentences = [f"Hex map of {title}, {counted(len(hexes), 'hex', 'hexes')}."]
    for heading, items in parts.items():
        if items:
            more = len(items[_NAMED_IN_ALT:])
            rest = f" and {more:,} more" * bool(more)
            sentences.append(f"{heading}: {', '.join(items[:_NAMED_IN_ALT])}{rest}.")
    return " ".join(sentences)
