import pytest

from demesne_rules.campaign.map_files import read_map
from demesne_rules.engine.refusal import Refusal
from tests.harness.maps import workbook


def read(text):
    return read_map("key.csv", text.encode())


def said(plot):
    return {k: v for k, v in plot._asdict().items() if k != "hex" and (v or v == ())}


@pytest.mark.parametrize(
    "key",
    [
        "Hex Key,Terrain\n0304,marsh",
        "HEX #,Primary Terrain\n0304a,marsh",
        "Hex key,by me\n\nLocation,Landscape\n03.04,marsh",
        "No.,Grid ref,Terrain\n100,0304,marsh",
        "y;x;terrain\n4;3;marsh",
        "X,Y,Terrain\n3.0,4.0,marsh",
        "#,Col,Row,Biome\n101,3,4,marsh",
        "x,y,hex,terrain\n7,8,0304,marsh",
        "| Hex | Terrain |\n|---|:--|\n| 0304 | marsh |",
    ],
)
def test_a_header_in_people_s_words(key):
    assert [plot[:2] for plot in read(key).plots] == [("0304", "swamp")]


def test_a_key_needs_no_terrain_but_a_sheet_with_some_is_the_map():
    forces = [["Force", "Hex"], ["Host", "0101"]]
    book = workbook(forces, [["Hex Key", "Terrain"], ["0202", "hills"]])

    assert said(read("Hex,Description\n0101,A well").plots[0]) == {"notes": "A well"}
    assert [plot.hex for plot in read_map("key.xlsx", book).plots] == ["0202"]


@pytest.mark.parametrize(
    ("column", "cell", "reading"),
    [
        ("Terrain", "Village / Woods", {"terrain": "forest", "settlement": "village"}),
        ("Terrain", "Hills, trail, river", {"terrain": "hills", "road": (), "river": ()}),
        ("Terrain", "Keep", {"fort": "stronghold"}),
        ("Terrain", "Ruined city", {"notes": "Terrain: Ruined city"}),
        ("Terrain", "Glass Hills", {"terrain": "hills", "notes": "Terrain: Glass Hills"}),
        ("Terrain", "?", {"notes": "Terrain: ?"}),
        ("Settlement", "Elmstow", {"name": "Elmstow"}),
        ("Settlement", "Elmstow (small town)", {"name": "Elmstow", "settlement": "town"}),
        ("Settlement", "Village of Elm", {"name": "Elm", "settlement": "village"}),
        ("Settlement", "Castle Grim", {"name": "Castle Grim", "fort": "minor castle"}),
        ("Settlement", "spy town", {"settlement": "town", "notes": "Settlement: spy town"}),
        ("Settlement", "a lair of ghouls", {"notes": "Settlement: a lair of ghouls"}),
        ("Settlement", "Yes", {"notes": "Settlement: Yes"}),
        ("Type", "Dungeon", {"notes": "Type: Dungeon"}),
        ("People", "about 500", {"people": 500, "notes": "People: about 500"}),
        ("People", "30 goblins", {"notes": "People: 30 goblins"}),
        ("Resources", "amber", {"notes": "Resources: amber"}),
        ("River", "Silverflow", {"river": (), "notes": "River: Silverflow"}),
        ("Road", "no, washed out", {"notes": "Road: no, washed out"}),
        ("Fort", "old tower", {"fort": "stone tower", "notes": "Fort: old tower"}),
        ("Name", "x" * 61, {"notes": "Name: " + "x" * 61}),
    ],
)
def test_a_cell_is_read_as_far_as_it_goes(column, cell, reading):
    survey = read(f'Hex,{column}\n0101,"{cell}"')

    assert said(survey.plots[0]) == reading
    if "notes" in reading:
        assert cell[:30] in survey.notes[0]


def test_other_columns_become_private_notes():
    survey = read("Notes,terrain,hex,Lair,Secret\nA well,hills,0101,owlbear,An idol\n,bog,0102,-,")

    assert [p.notes for p in survey.plots] == ["A well\nLair: owlbear\nSecret: An idol", ""]
    assert survey.notes == ("Columns kept as private notes: “Lair”, “Secret”.",)


def test_the_rows_of_one_hex_are_joined():
    survey = read(
        "Hex,Terrain,Name,Settlement,Road,Hidden,Notes\nThe North\n"
        "0101,,Elm,hamlet,S,,a mill\n0101,woods,Ash,town,SE,yes,\n,,,,,,a den"
    )

    assert [said(plot) for plot in survey.plots] == [
        {
            "terrain": "forest",
            "name": "Elm",
            "settlement": "town",
            "road": ("SE", "S"),
            "hidden": True,
            "notes": "a mill\nName: Ash\nSettlement: hamlet\na den",
        }
    ]
    assert "“The North” in row 2" in survey.notes[0]


def test_a_column_of_its_own_beats_the_terrain_s_words():
    survey = read("hex,terrain,settlement,road\n0101,town hills road,village,no")

    assert said(survey.plots[0]) == {"terrain": "hills", "settlement": "village"}
    assert "“town hills road” as hills in 0101" in survey.notes[0]


def test_each_kind_of_trouble_is_reported_once():
    rows = (f"01{row:02},Gloom" for row in range(1, 41))
    (note,) = read("\n".join(["hex,terrain", *rows])).notes

    assert "“Gloom” in 0101, 0102, 0103 and 37 more" in note


@pytest.mark.parametrize(
    ("key", "cause"),
    [
        ("hex,people\n0101,5\n0101,6", "row 2, where its people is 5, not 6"),
        ("hex,people\n0101,5\n,5", "Row 3.*required"),
        ("x,y,terrain\n1,1,hills\n101,,hills", "Row 3.*not a hex"),
        ('hex,notes\n0101,"a mill\n0102,a den', "quotation mark"),
        ("```csv\nhex,terrain\n0101,hills\n```", "Markdown code fence"),
    ],
)
def test_what_could_mean_two_things_is_refused(key, cause):
    with pytest.raises(Refusal, match=cause):
        read(key)


def test_rows_that_say_the_same_keep_their_own_notes_and_roads():
    sheet = (
        "hex,terrain,road\n0101,odd forest,\n0102,odd forest,\n0202,hills,0203\n0204,hills,0203\n"
    )
    survey = read_map("key.csv", sheet.encode())
    assert [plot.notes for plot in survey.plots] == ["Terrain: odd forest"] * 2 + [None] * 2
    assert [plot.road for plot in survey.plots] == [False, False, ("S",), ("N",)]
    assert "“odd forest” in 0101, 0102" in survey.notes[0]
