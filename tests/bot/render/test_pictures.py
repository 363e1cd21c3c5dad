import io
from typing import get_args

import pytest
from PIL import Image, ImageColor

from demesne_bot.render.pictures.atlas import draw_map
from demesne_bot.render.pictures.canvas import Canvas, Style
from demesne_bot.render.pictures.chart import draw_history
from demesne_bot.render.pictures.fonts import can_draw
from demesne_bot.render.pictures.names import draw_names
from demesne_bot.render.pictures.scene import Scene
from demesne_bot.render.pictures.terrain import LOOKS
from demesne_bot.render.pictures.unsaved import UnsavedMap
from demesne_rules.engine.audience import DM, EVERYONE, court
from demesne_rules.engine.calendar import Calendar
from demesne_rules.engine.world import World
from demesne_rules.realm.land.grid import Place
from demesne_rules.realm.land.hexes import Hex, Region, Terrain
from demesne_rules.realm.land.marks import MARKS, Mark, Shape, Symbol
from demesne_rules.systems.liege.system import LIEGE
from tests.harness.providing import provide
from tests.harness.realm import ASHFORD, Realm, barony


def realm_of(hexes, **options):
    domains = [
        {"name": name} for name in dict.fromkeys(h["domain"] for h in hexes if "domain" in h)
    ]
    return Realm(systems=(), hexes=hexes, domains=domains, **options)


def crowded():
    hexes = [
        {"hex": f"{c}.{r}", "terrain": "plains", "name": f"Long name {c} {r}", "domain": f"D{c}{r}"}
        for c in range(1, 9)
        for r in range(1, 7)
    ]
    world = realm_of(hexes).world
    return Scene(world, world.all(Hex))


def test_hidden_land_leaves_no_trace_in_the_public_picture():
    open_land = [
        {"hex": "0101", "terrain": "hills", "region": "Vale", "road": "yes", "domain": "Ashford"},
        {"hex": "0201", "terrain": "plains"},
    ]
    secrets = [
        {"hex": "0102", "terrain": "swamp", "region": "Vale", "road": "yes", "domain": "Ashford"},
        {"hex": "2020", "terrain": "desert", "name": "Lair", "settlement": "city", "domain": "Zed"},
    ]
    whole = realm_of([*(hex_ | {"hidden": True} for hex_ in secrets), *open_land]).world

    assert draw_map(whole.seen_by(EVERYONE)) == draw_map(realm_of(open_land).world)
    assert "Lair in 2020" in draw_map(whole).alt


def test_no_road_points_at_a_hidden_hex():
    def drawn(viewer=EVERYONE, **roads):
        hexes = [
            {"hex": f"010{row}", "terrain": "plains", "road": roads.get(f"row{row}", "")}
            | {"hidden": row == 3}
            for row in range(1, 5)
        ]
        return draw_map(realm_of(hexes).world.seen_by(viewer))

    through = {"row1": "S", "row2": "N S", "row3": "N S", "row4": "north"}
    short = {"row1": "S", "row2": "north"}
    assert drawn(**through) == drawn(**short)
    assert drawn(row2="S", row3="north") == drawn()
    assert drawn(DM, **through) != drawn(DM, **short)
    assert drawn(**short | {"row1": "N S"}) != drawn(**short)


@pytest.mark.parametrize("pointy", [False, True])
def test_each_hex_is_painted_where_it_lies(pointy):
    hexes = [{"hex": f"{n % 4 + 1}.{n // 4 + 1}", "terrain": t} for n, t in enumerate(Terrain)]
    world = realm_of(hexes, settings={"campaign": {"pointy_hexes": pointy}}).world
    scene, image = Scene(world, world.all(Hex)), Image.open(io.BytesIO(draw_map(world).png))

    for place, hex_ in scene.hexes.items():
        at = tuple(round(part * image.width / 1000) for part in scene.centre(place))
        assert image.getpixel(at) == ImageColor.getrgb(LOOKS[hex_.terrain].ground)
    odd, even = scene.centre(Place(1, 1)), scene.centre(Place(2, 1))
    assert even[0] > odd[0]
    assert even[1] > odd[1]


def test_names_never_collide():
    scene = crowded()
    draw_names(Canvas(1400, 200), scene)
    names = scene.taken[len(scene.hexes) :]

    assert len(names) > 20
    assert not any(a.meets(b) for a in names for b in scene.taken if a is not b)


def test_neighbouring_domains_never_share_a_colour():
    scene = crowded()
    colour = {place: scene.realms[hex_.holder].colour for place, hex_ in scene.hexes.items()}

    assert all(colour[place] != colour.get(near) for place in colour for near in place.neighbours())


@pytest.mark.parametrize("pair", ["éè", "ŁŻ", "ЖЯ", "λΩ", "אב", "عك", "कख", "กข", "龍王", "한양"])
def test_letters_of_each_script_are_drawn_and_not_boxes(pair):
    if pair in ("龍王", "한양") and not can_draw(pair):
        pytest.skip("needs the system's fonts-noto-cjk")

    def drawn(letter):
        canvas = Canvas(300, 100)
        canvas.text((500, 150), letter, Style(200))
        return canvas.finish("").png

    assert drawn(pair[0]) != drawn(pair[1])


async def test_whoever_asks_for_a_name_that_no_font_has_is_told_what_to_install(table, caplog):
    ruler = await table.found("Ash\U0010fffd")
    reply = await ruler.slash(table.hall, "domain history", chart=True)

    assert reply.response.attachments
    for told in (reply.response.content, caplog.text):
        assert "“Ash\U0010fffd”" in told
        assert "apt-get install fonts-noto-cjk" in told


def test_a_picture_whose_names_can_be_drawn_has_no_warning():
    assert draw_history("Łódź → Жук", {"people": [(0, 30)]}, 4, Calendar()).warning == ""


@pytest.mark.parametrize(("now", "treasury"), [(0, []), (5000, [(0, 5), (4000, 10**14)])])
def test_a_chart_of_no_time_or_of_a_century(now, treasury):
    picture = draw_history("Elm", {"people": [(0, 30)], "treasury": treasury}, now, Calendar())

    assert "People: 30." in picture.alt
    assert "Confidence" not in picture.alt


def test_a_force_is_marked_only_for_those_who_know_of_it():
    world = barony().world

    assert "Household (20 in 0101)" in draw_map(world.seen_by(court(ASHFORD))).alt
    assert "Household" not in draw_map(world.seen_by(EVERYONE)).alt


def test_an_unsaved_map_is_the_same_picture_even_with_a_revolt_in_a_numbered_region():
    hexes = [
        {"hex": "0101", "terrain": "hills", "domain": "Elm", "people": 500},
        {"hex": "0102", "terrain": "plains", "region": "Vale", "name": "Oakley"},
    ]
    before = Realm(systems=("liege",), hexes=hexes, domains=[{"name": "Elm"}]).world
    world = World([*before, before.get(Region, "0101").with_(rebels=50)], before.rules)

    assert "Revolt in 0101" in draw_map(world).alt
    assert UnsavedMap.of(world).draw() == draw_map(world)


def test_a_system_s_marks_are_drawn_while_it_is_in_play(monkeypatch):
    symbols = [Symbol(shape, shape, f"#1234{n}6") for n, shape in enumerate(get_args(Shape))]
    marks = [Mark(hex_, symbol) for symbol in symbols for hex_ in ("0101", "0909")]
    provide(monkeypatch, LIEGE, MARKS(lambda view: marks))

    def shown(realm):
        image = Image.open(io.BytesIO(draw_map(realm.world).png))
        colours = {colour for _, colour in image.getcolors(2**24)}
        return [symbol for symbol in symbols if ImageColor.getrgb(symbol.colour) in colours]

    assert (shown(barony("liege")), shown(barony())) == (symbols, [])


def test_hexes_far_apart_still_make_a_picture_of_ordinary_size():
    far = [{"hex": h, "terrain": "hills", "river": "yes"} for h in ("-9999.1", "9999.1")]
    image = Image.open(io.BytesIO(draw_map(realm_of(far).world).png))

    assert max(image.size) <= 2000
