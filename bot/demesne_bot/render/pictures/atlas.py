"""The picture of the map: its layers, from the bottom up, and its description."""

from collections import Counter
from collections.abc import Mapping, Sequence

from demesne_bot.render.pictures.borders import draw_domains, draw_regions
from demesne_bot.render.pictures.canvas import Canvas, Picture, draw_heading
from demesne_bot.render.pictures.legend import Legend
from demesne_bot.render.pictures.names import draw_names, draw_numbers
from demesne_bot.render.pictures.pins import draw_pins, draw_routes
from demesne_bot.render.pictures.scene import Scene
from demesne_bot.render.pictures.shading import draw_shades
from demesne_bot.render.pictures.symbols import draw_marks, draw_settlements
from demesne_bot.render.pictures.terrain import draw_ground, draw_secrets
from demesne_bot.render.pictures.ways import draw_rivers, draw_roads
from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.world import Charter, World
from demesne_rules.maps.views.extent import extent
from demesne_rules.realm.land.grid import read_place
from demesne_rules.realm.land.hexes import grid_place
from demesne_rules.realm.land.marks import Mark, Overlay
from demesne_rules.realm.settings import CampaignSettings

LAYERS = (
    draw_ground,
    draw_secrets,
    draw_regions,
    draw_domains,
    draw_shades,
    draw_rivers,
    draw_roads,
    draw_routes,
    draw_settlements,
    draw_marks,
    draw_pins,
    draw_names,
    draw_numbers,
)

_NAMED_IN_ALT = 8


def draw_map(
    view: World,
    centre: str | None = None,
    radius: int | None = None,
    overlay: Overlay | None = None,
    colours: Mapping[DomainId, str] | None = None,
    *,
    marks: Sequence[Mark] | None = None,
    pixels: int | None = None,
) -> Picture:
    """All that `view` holds, or the part round a domain, region, place or hex."""
    if overlay and centre is None:
        middle = grid_place(view, overlay.centre)
        steps = (middle.steps_to(read_place(key)) for each in overlay.shades for key in each.hexes)
        centre, radius = overlay.centre, radius or max(steps) + 1
    hexes, subject = extent(view, centre, radius)
    subject = overlay.subject if overlay else subject
    scene = Scene(view, hexes, overlay.shades if overlay else (), colours, marks)
    legend = Legend(scene)
    # Smaller hexes get more pixels, to be worth zooming in on.
    pixels = pixels or (1200 if scene.radius > 50 else 1600 if scene.radius > 15 else 2000)
    canvas = Canvas(legend.bottom, pixels)
    title = view.get(Charter).name + (f": {subject}" if subject else "")
    caption = f"{view.today.name} · {view.one(CampaignSettings).hex_miles}-mile hexes"
    draw_heading(canvas, title, caption)
    for layer in LAYERS:
        layer(canvas, scene)
    legend.draw(canvas)
    return canvas.finish(_described(scene, title))


def _described(scene: Scene, title: str) -> str:
    hexes = scene.hexes.values()
    terrain = Counter(hex_.terrain for hex_ in hexes).most_common()
    parts = {
        "Terrain": [f"{kind} {number:,}" for kind, number in terrain],
        "Domains": [
            f"{realm.name} ({counted(len(realm.places), 'hex')}, at "
            f"{realm.places[len(realm.places) // 2].id})"
            for realm in scene.realms.values()
            if realm.places
        ],
        "Troops and fights": [f"{pin.name} ({pin.note})" for pin in scene.pins],
        "Shaded": [f"{meaning} {number:,}" for _, meaning, number in scene.shades_shown()],
        "Marks": [_in_words(mark) for marks in scene.marks.values() for mark in marks],
        "Places": [f"{hex_.name} in {hex_.id}" for hex_ in hexes if hex_.name],
    }
    sentences = [f"Hex map of {title}, {counted(len(hexes), 'hex')}."]
    for heading, items in parts.items():
        if items:
            more = len(items[_NAMED_IN_ALT:])
            rest = f" and {more:,} more" if more else ""
            sentences.append(f"{heading}: {', '.join(items[:_NAMED_IN_ALT])}{rest}.")
    return " ".join(sentences)


def _in_words(mark: Mark) -> str:
    """A label such as “plague 2” already says what its symbol means."""
    meaning = mark.symbol.meaning
    label = mark.label.removeprefix(f"{meaning.lower()} ")
    return f"{meaning} {label}".strip() + f" in {mark.hex}"
