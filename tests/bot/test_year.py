"""A DM and three players through a whole year, with every turn run by the scheduler."""

import re
from datetime import UTC, datetime, timedelta

from tests.harness.table import text

FIRST_TURN = datetime(2026, 1, 4, 17, tzinfo=UTC)
DOMAINS = ("Ashford", "Carrow", "Dunmere")


def turn_time(turn):
    return FIRST_TURN + timedelta(weeks=turn - 1)


async def test_a_year(table, dice):
    dm = table.dm
    rulers = {name: await table.found(name) for name in DOMAINS}
    ashford, carrow, dunmere = rulers.values()
    onlooker = table.join("onlooker")
    await dm.slash(
        table.desk, "clock pace", turn="month", days="Sun", time="18:00", timezone="Berlin"
    )

    # Fall. Each week's checks run in the order of DOMAINS.
    await ashford.slash(table.court("Ashford"), "declare-holiday", name="Harvest Home")
    await dunmere.slash(table.court("Dunmere"), "forage")
    for _ in range(2):
        await table.confirmed(dunmere, "forage")
    dice.script("encounters.civilized_check", 18, 19, 17)
    dice.script("encounters.civilized", 25, 26)
    dice.script("encounters.amount", 3, 4, 1, 1)
    dice.script("encounters.wilderness_check", 17, 1, 20)
    dice.script("encounters.wilderness", 30)
    await table.wake(turn_time(1))
    caravan, newcomers, raid = table.waiting(table.desk)
    await dm.react(caravan, "✅")
    await dm.react(newcomers, "❌")
    values = {"What the players read": "Wolves at the weir.", "People lost if it is ignored": "100"}
    await table.fill(dm, raid, "Edit", values | {"Coin lost if it is ignored": "50"})
    await dm.react(table.waiting(table.desk)[0], "✅")
    await ashford.click(table.waiting(table.court("Ashford"))[0], label="Accept")
    await table.wake(turn_time(2))

    # Winter: a drought. Dunmere has not answered its raid.
    dice.script("liege.weather", 1, 3)
    await table.wake(turn_time(3))
    assert "Already lost: 50 people and 25 gp" in table.read(table.court("Dunmere"))
    assert "People: 2,950 → 2,900" in table.read(table.court("Dunmere"))
    await table.wake(turn_time(4))
    dice.script("encounters.civilized_check", 1, 18)
    dice.script("encounters.civilized", 45)
    dice.script("encounters.amount", 2, 3)
    await table.wake(turn_time(5))

    # The bot is down when the DM approves Carrow's settlers, and when spring is due.
    (settlers,) = table.waiting(table.desk)
    await table.stop_bot()
    await dm.react(settlers, "✅")
    dice.script("liege.harvest", 6, 5, 1)
    table.now = turn_time(6) + timedelta(hours=3)
    await table.start_bot()
    await table.wake()
    await carrow.click(table.waiting(table.court("Carrow"))[0], label="Accept")
    for turn in range(7, 12):
        await table.wake(turn_time(turn))
        await table.wake(turn_time(turn) + timedelta(minutes=1))

    # The year's turn. Dunmere had a famine, and was foraged three times.
    dice.script("liege.population", 5, 5, 3, 4, 2)
    dice.script("liege.revolt", 7)
    dice.script("liege.rebels", 10)
    dice.script("dominion.slump", 1)
    await table.wake(turn_time(12))

    chronicle = table.read(table.chronicle)
    assert chronicle.count(" is open") == 12
    assert chronicle.count("Year 2 begins") == 1
    export = await table.dm.slash(table.hall, "chronicle", export=True)
    whole = (await export.response.message.attachments[0].read()).decode()
    history = re.sub(r"### Year 1 in review.*?(?=###|\Z)", "", whole, flags=re.DOTALL)
    for news in ("Winter's weather: Drought", "The harvest is in", "Revolt in Dunmere"):
        assert history.count(news) == 1
    courts = {name: table.read(table.court(name)) for name in DOMAINS}
    for court in courts.values():
        assert court.count("Statement of") == 12
        assert court.count("Year-end confidence check for year 1") == 1
        assert court.count("Fall's population in") == 1
    assert "Ashford: Average harvest" in courts["Ashford"]
    assert "Dunmere: Famine" in courts["Dunmere"]

    # 1,000 gp, twelve months of 2,400 less a tithe of 240, and a caravan's 700.
    sheet = await table.sheet(ashford)
    assert "Treasury: 27,620 gp" in sheet
    assert "XP: 28,800" in sheet
    assert "People: 3,030" in sheet
    assert "Score checked: 255\nBand: F, Average\nConfidence: 255 → 250" in courts["Ashford"]
    assert "People: 3,500" in await table.sheet(carrow)

    # Unrest is 2 from foraging and 5 from the decline, each worth −5; the ignored raid is −5 more.
    assert "People here: 2,900 → 2,755 (−5%)" in courts["Dunmere"]
    assert "Revolt: 1,377 rebels (rolled 7 against unrest 7" in courts["Dunmere"]
    assert "275 rose first, and the militia has joined them" in courts["Dunmere"]
    assert "Score checked: 210\nConfidence: 210 → 189" in courts["Dunmere"]
    assert "Band: F, Average → H, Defiant" in courts["Dunmere"]

    secrets = {
        "Ashford": ("Statement of Ashford", "A caravan at Ashford", "Cost: 3,000 gp"),
        "Carrow": ("Statement of Carrow", "Newcomers at Carrow", "The harvest in Carrow"),
        "Dunmere": ("Statement of Dunmere", "Wolves at the weir.", "Defiant", "275 rose first"),
    }
    for viewer in (*rulers.values(), onlooker, dm):
        seen = table.seen_by(viewer)
        assert "Winter's weather: Drought" in seen
        assert ("✅ publish" in seen or "Dropped" in seen) == (viewer is dm)
        for name, known in secrets.items():
            for secret in known:
                assert (secret in seen) == (viewer in (rulers[name], dm)), (viewer, secret)
    assert "New people: 200" in text(table.current(newcomers))
    assert "New people: 200" not in table.seen_by(carrow)
    assert not table.posts(table.hall)
    assert not table.sql("SELECT * FROM posts WHERE version > sent_version OR matter IS NOT NULL")
