"""A DM's workbook, as people make them."""

import io

import pytest
from openpyxl import Workbook

from demesne_rules.campaign.map_files import read_map, read_start
from demesne_rules.campaign.trial import tried
from demesne_rules.campaign.views.scenario import scenario_report
from demesne_rules.campaign.workbook.template import template
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.domains.rulers import ruler_name
from tests.harness.realm import ASHFORD, plain

MAP = [
    ["Hex", "Terrain", "Name", "Region", "Domain", "Families"],
    ["0101", "hills", "Oakby", "Vale", "Ashford", 600],
    ["0102", "forest", None, "Moor", "Ashford", 100],
    ["0201", "plains", None, None, "Carrow", 900],
    ["0202", "water"],
    ["0301", "plains"],
]
DOMAINS = [["Domain", "Ruler", "Treasury"], ["Ashford", "Maud", 1200], ["Carrow", "Aldous", 0]]
HOST = [("Host", "0101", {"heavy foot": 1200, "archers": 50})]


def workbook(**sheets):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in ({"Map": MAP} | sheets).items():
        if rows is not None:
            sheet = book.create_sheet(title.replace("_", " "))
            for row in rows:
                sheet.append(row)
    book.save(file)
    return file.getvalue()


def read(**sheets):
    return read_start("my_world.xlsx", workbook(**sheets))


def notes(start):
    return "\n".join(start.survey.notes)


def relations(start):
    return [(each.kind, *each.between) for each in start.scenario.relations]


def test_the_template_imports_with_nothing_to_remark():
    scenario, survey, _ = read_start("campaign.xlsx", template())
    shown = plain(scenario_report(scenario, survey, tried(scenario)))
    assert not survey.notes + survey.unknown
    for part in (
        "Spring, week 1, 1042 AC",
        "Ashford: 4,200 gp (ruled by Maud the Elder · heir Edwin · sworn to Carrow · XP 12,000",
        "Reavers (Dunmere): 120 light foot, 30 light horse (in 0401",
        "War: Dunmere against Carrow",
        "Ashford pays Dunmere (50 gp a month for 6 months)",
    ):
        assert part in shown


@pytest.mark.parametrize(
    "sheets",
    [
        {"Domains": DOMAINS},
        {"Sheet2": DOMAINS},
        {
            "Map": None,
            "REALMS": [["My realms"], [], *DOMAINS, [], ["Total", None, 1200]],
            "hexes": MAP,
        },
        {"Domains": [list(column) for column in zip(*DOMAINS, strict=True)]},
        {
            "Baronies": [
                ["Gold (gp)", "Name", "Ruled by"],
                ["1,200 gp", " ashford", "Maud"],
                ["-", "Carrow", "Aldous"],
            ]
        },
        {
            "Domains": [["Domain", "Cash"], ["Ashford", "1.2k"]],
            "Rulers": [["Name", "Domain"], ["Maud", "Ashford"], ["Aldous", "Carrow"]],
        },
    ],
)
def test_domains_however_they_are_laid_out(sheets):
    scenario = read(**sheets).scenario
    assert scenario.name == "my world"
    assert [(d.name, d.ruler, d.treasury) for d in scenario.domains] == [
        ("Ashford", "Maud", 120_000),
        ("Carrow", "Aldous", 0),
    ]


@pytest.mark.parametrize(
    "rows",
    [
        [
            ["Domain", "Force", "Hex", "Heavy foot", "Archers", "Total"],
            ["Ashford", "Host", 101, "1,200", 50, 1250],
        ],
        [
            ["Owner", "Army", "Location", "Type", "Number"],
            ["Maud", "Host", "Oakby", "Men-at-arms", 1000],
            [None, None, None, "Crossbowmen", "50"],
            ["Ashford", "host", None, "heavy foot", "200 men"],
        ],
        [
            ["Realm", "Name", "Hex", "Troops"],
            ["Ashford", "Host", "01.01", "1,200 heavy foot and 50 archers"],
        ],
        [
            ["Realm", "Unit", "Hex", "Troops"],
            ["Ashford", "Host", "0101", "Heavy foot: 1200; Archers (50)"],
        ],
        [
            ["Domain", "Unit", "Hex", "Troops"],
            ["Ashford"],
            [None, "Heavy Foot", 101, 1200],
            [None, "Archers", 101, 50],
        ],
    ],
)
def test_a_force_however_it_is_laid_out(rows):
    forces = read(Domains=DOMAINS, Armies=rows).scenario.domains[0].forces
    assert [(force.name, force.hex, force.troops) for force in forces] == HOST


def test_namesakes_in_two_hexes_are_two_forces():
    rows = [
        ["Domain", "Force", "Hex", "Men"],
        ["Ashford", "Guard", 101, 5],
        ["Ashford", "Guard", 102, 7],
    ]
    start = read(Forces=rows)
    assert [force.name for force in start.scenario.domains[0].forces] == ["Guard", "Guard (2)"]
    assert "no stated kind are light foot" in notes(start)


MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
SEASONS = ["winter"] * 2 + ["spring"] * 3 + ["summer"] * 3 + ["autumn"] * 3 + ["winter"]


@pytest.mark.parametrize(
    ("sheets", "date"),
    [
        (
            {"Campaign": [["Setting", "Value"], ["Year", "1,042"], ["Season", "Spring"]]},
            "Spring, week 1, year 1042",
        ),
        ({"Campaign": [["Year", "Season", "Week"], [-3, "Autumn", 5]]}, "Fall, week 5, year −3"),
        ({"Info": [["Date: late spring, 1042 AC"]]}, "Spring, week 9, 1042 AC"),
        ({"Sheet3": [["Current year", "AC 0"], ["Season", "mid-winter"]]}, "Winter, week 5, 0 AC"),
        (
            {
                "Calendar": [
                    ["Date", "Apr, week 2, 7"],
                    ["Months", *MONTHS],
                    ["New year", "midwinter"],
                ]
            },
            "Apr (Spring), week 2, year 7",
        ),
        (
            {
                "Campaign": [["Date", "Dec 1492 DR"]],
                "Calendar": [["Month", "Season"], *map(list, zip(MONTHS, SEASONS, strict=True))],
            },
            "Dec (Winter), week 1, 1492 DR",
        ),
    ],
)
def test_the_date_however_it_is_written(sheets, date):
    assert tried(read(**sheets).scenario).today.name == date


def test_settings_and_systems():
    rows = [
        ["Rules", "Dominion and Liege"],
        ["Hex size", "6 miles"],
        ["approval.battles", "Automatic"],
    ]
    scenario = read(Settings=rows).scenario
    assert scenario.systems == ("dominion", "liege")
    assert scenario.settings == {
        "campaign": {"hex_miles": "6"},
        "approval": {"battles": "automatic"},
    }


@pytest.mark.parametrize(
    "sheets",
    [
        {"Diplomacy": [["From", "To", "Status"], ["Ashford", "Carrow", "At war"]]},
        {"Wars": [["Attacker", "Defender"], ["Ashford", "Carrow"]]},
        {
            "Relations": [
                [None, "Ashford", "Carrow"],
                ["Ashford", "-", "War"],
                ["Carrow", "war", "x"],
            ]
        },
        {"Domains": [["Domain", "At war with"], ["Ashford", "Carrow"], ["Carrow", "Ashford"]]},
    ],
)
def test_a_war_however_it_is_listed(sheets):
    assert relations(read(**sheets)) == [("war", "Ashford", "Carrow")]


def test_a_domain_may_list_its_own_land_people_and_works():
    start = read(
        Domains=[
            ["Domain", "Hexes", "Population", "Buildings", "Liege", "Alignment"],
            ["Dun", "0301", "1,003", "Mill, inn (0301)", "Carrow", "LG"],
        ],
        Regions=[["Region", "Unrest"], ["Moor", 3]],
    )
    ashford, _, dun = start.scenario.domains
    assert [(p.domain, p.people) for p in start.scenario.hexes if p.hex == "0301"] == [
        ("Dun", 1003)
    ]
    assert [(work.kind, work.hex) for work in dun.works] == [("Mill", None), ("inn", "0301")]
    assert (dun.overlord, dun.alignment, ashford.unrest) == ("Carrow", "lawful", {"0102": 3})


def test_no_word_is_dropped_without_a_note():
    start = read(
        Domains=[
            ["As of last session"],
            ["Domain", "Title", "Player", "Treasury (sp)", "People", "Capital"],
            ["Ashford", "Earl", "Sam", 90, 10, "Elsewhere", "stray"],
            ["Ask Kim about this"],
        ],
        Works=[["Domain", "Building", "Status"], ["Ashford", "mill", "half built"]],
        Campaign=[["Year", 5, "roughly"], ["Moon", "full"], ["Era", None, "unsure"]],
        Forces=[["Domain", "Archers"], ["Ashford.", 5], ["More to come"]],
        Lore=[["Once upon a time"]],
    )
    said = notes(start)
    assert start.scenario.calendar.era is None
    assert "unsure" in said
    assert "More to come" in said
    for word in (
        "last session",
        "Player",
        "(sp)",
        "and 10 in row 3",
        "Elsewhere",
        "stray",
        "Ask Kim",
    ):
        assert word in said
    for word in ("“Earl” as count", "“mill” in row 2", "roughly", "Moon", "Lore", "land: Carrow"):
        assert word in said


FORCES = ["Domain", "Force", "Hex", "Type", "Count", "Supplies"]


@pytest.mark.parametrize(
    ("sheets", "cause"),
    [
        (
            {"Domains": [DOMAINS[0], ["Ashford", "Maud", "lots"]]},
            "“Domains”, row 2, column C: treasury",
        ),
        ({"Domains": [DOMAINS[0], ["Ashford", "Maud", "1.200"]]}, "row 2, column C"),
        (
            {"Domains": [DOMAINS[0], ["Ashfort", "Maud"]]},
            "row 2, column A.*Is it the map's Ashford",
        ),
        ({"Domains": [*DOMAINS, ["Ashford", "Mab"]]}, "row 4, column B.*“Maud” in row 2"),
        ({"Domains": [["Domain", "XP", "XP"], ["Ashford", 1, 2]]}, "heading twice"),
        (
            {"Domains": [["Domain", "Liege"], ["Ashford", "Carrow"], ["Carrow", "Ashford"]]},
            "row 3.*circle",
        ),
        ({"Forces": [FORCES, ["Elm", "Host", 101, "archers", 5]]}, "column A: There is no domain"),
        (
            {"Forces": [FORCES, ["Carrow", "Host", 909, "archers", 5]]},
            "column C: the map has no hex 0909",
        ),
        ({"Forces": [FORCES, ["Carrow", "Host", 202, "archers", 5]]}, "open water"),
        ({"Forces": [FORCES, ["Carrow", "Host", 201, "ogres", 5]]}, "column D: “ogres” is no kind"),
        ({"Forces": [FORCES, ["Carrow", "Host", 201, "archers"]]}, "how many"),
        (
            {
                "Forces": [
                    FORCES,
                    ["Carrow", "Host", 201, "foot", 5, 9],
                    [None] * 3 + ["horse", 5, 8],
                ]
            },
            "give it once",
        ),
        (
            {"Forces": [["Domain", "Archers", "Ogres", "Total"], ["Carrow", 5, 2, 7]]},
            "the total is “7”",
        ),
        (
            {"Domains": DOMAINS, "Forces": [["Who", "What"], ["Carrow", "5 archers"]]},
            "“Forces”: I found no header",
        ),
        (
            {"Pacts": [["Domain", "With", "Kind"], ["Carrow", "Ashford", "war and trade"]]},
            "row 2.*at war",
        ),
        (
            {"Pacts": [["Domain", "With", "Kind"], ["Carrow", "Ashford", "tribute"]]},
            "row 2.*how much",
        ),
        ({"Campaign": [["Year", 5], ["Season", "monsoon"]]}, "“Campaign”, row 2, column B"),
        ({"Campaign": [["Year", 5], ["Week", 13]]}, "row 2, column B: week"),
        ({"Campaign": [["Year", 5], ["campaign.hex_mile", 6]]}, "row 2.*Did you mean hex_miles"),
        ({"Domains": DOMAINS, "Map": [*MAP, ["01x", "hills"]]}, "(?s)Sheet “Map”.*Row 7"),
        ({"Domains": DOMAINS, "Map": None, "Lore": [["none"]]}, "needs a sheet for its map"),
    ],
)
def test_a_fault_names_its_place_and_cause(sheets, cause):
    with pytest.raises(Refusal, match=cause):
        read(**sheets)


def test_a_map_stays_a_map():
    assert read(Settings=[["Zoom", 5]], Lore=[["Once"]]).is_only_a_map
    assert read(Map=None, Domains=MAP).is_only_a_map
    survey = read_map("w.xlsx", workbook(Domains=[["Domain", "XP", "XP"], ["Elm", "lots", 2]]))
    assert len(survey.plots) == 5
    assert "Only the map is taken, and not “Domains”" in survey.notes[-1]


@pytest.mark.parametrize(
    ("sheets", "cause"),
    [
        (
            {"Campaign": [["Season", "summer"], ["Weather", "damp"]]},
            "row 2, column B: weather: “damp",
        ),
        (
            {"Campaign": [["Season", "summer"], ["Weather", "drought"], ["Harvest", "so-so"]]},
            "row 3, column B: harvest: “so-so",
        ),
        (
            {"Campaign": [["Year", 3], ["Harvest", "good"]]},
            "row 2, column B: The harvest is rolled",
        ),
        (
            {"Forces": [["Domain", "Archers", "Morale"], ["Ashford", 50, 13]]},
            "row 2, column C: morale can be at most 12",
        ),
    ],
)
def test_what_only_the_rules_can_judge_is_refused_at_its_cell(sheets, cause):
    with pytest.raises(Refusal, match=cause):
        read(Domains=DOMAINS, **sheets)


def test_the_preview_warns_of_namesakes_and_of_a_month_half_gone():
    domains = [["Domain", "Ruler", "Heir"], ["Ashford", "Maud"], ["Carrow", "Aldous", "Lady maud"]]
    scenario, survey, _ = read(Domains=domains, Campaign=[["Year", 1042], ["Week", 3]])
    shown = plain(scenario_report(scenario, survey, tried(scenario)))
    assert "Maud is named as the ruler of Ashford, the heir of Carrow." in shown
    assert "booked in full" in shown


@pytest.mark.parametrize(
    ("name", "title", "styled"),
    [
        ("Mirabel", "Countess", "Countess Mirabel"),
        ("Lady Anneke", "duke", "Duchess Anneke"),
        ("Margrave Ulric", "Margrave", "Marquis Ulric"),
    ],
)
def test_a_ruler_has_one_title_and_a_woman_keeps_hers(name, title, styled):
    start = read(Domains=[["Domain", "Ruler", "Title"], ["Ashford", name, title]])
    assert ruler_name(tried(start.scenario), ASHFORD) == f"{styled} of Ashford"
