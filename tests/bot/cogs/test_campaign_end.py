"""A campaign played to its end, and the page that its group keeps."""

import re
from html.parser import HTMLParser

import pytest

from demesne_bot.demo.server import labels
from demesne_bot.render.cards import cards
from demesne_bot.render.keepsake.page import write_page
from demesne_bot.render.keepsake.territories import Ground, outline
from demesne_bot.service.reading import keepsake
from demesne_rules.engine.audience import EVERYONE
from demesne_rules.engine.calendar import Clock
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.money.treasury import move_cash
from tests.harness.kept import FULL, store_at, unpack
from tests.harness.realm import ASHFORD, CARROW, Realm, kingdom
from tests.harness.table import SUNDAY, text

HOSTILE = '<script>alert(1)</script> <img src=x onerror="x"> [a](http://x) **b** &amp; {{ 7*7 }}'


class Page(HTMLParser):
    def __init__(self, data):
        super().__init__()
        self.tags, self.addresses, self.text = set(), [], ""
        self.feed(data.decode())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]
        assert not [name for name, _ in attributes if name.startswith("on")]

    def handle_data(self, data):
        self.text += data


async def test_a_campaign_ends_on_its_date_and_can_be_kept_and_reopened(server):
    dm, hall = server.dm, server.hall
    await dm.slash(hall, "campaign setup", scenario="The Marches", systems="dominion")
    ruler = await server.seat("Ashford")

    def near_the_end(game):
        game.put(game.one(Clock).with_(week=44))
        move_cash(game, ASHFORD, 98_765_400, "A hoard")

    await server.arrange(near_the_end)
    await dm.slash(hall, "campaign goal", text=HOSTILE)
    await dm.slash(hall, "campaign goal", text="Poison the Mooncalf", domain="Ashford")
    await dm.slash(hall, "campaign end", year=1)
    await dm.slash(hall, "clock pace", days="Sunday", time="18:00")
    home = await ruler.slash(hall, "home")
    assert "ends after late summer, year 1. Your goals: 0 of 2 points" in text(home)
    await ruler.click(home.response, label="Goals")
    assert "Mooncalf: not met" in text(home)

    await server.wake(SUNDAY)
    review = next(post for post in server.posts(server.chronicle) if "in review" in text(post))
    assert "Land at the last" in review.attachments[-1].description
    assert "That was the last turn." in server.read(server.chronicle).partition("in review")[0]
    assert "The standings wait" in server.read(server.desk)
    assert server.sql("SELECT next_turn_at, wake_at FROM campaigns") == [(None, None)]
    for who, command in ((ruler, "ready"), (dm, "clock resume"), (dm, "clock advance")):
        assert "The campaign has ended" in text(await who.slash(hall, command))
    assert "has ended" in text(await ruler.slash(hall, "order", text="March!"))
    assert labels((await ruler.slash(hall, "home")).response.message) == ["Map", "Sheet", "News"]

    assert "Ranked by" not in server.read(server.chronicle)
    assert "Ranked by" in await server.confirmed(dm, "campaign end")
    assert "Ranked by" in server.read(server.chronicle)
    reply = await dm.slash(hall, "chronicle", html=True)
    page = Page(await reply.response.message.attachments[0].read())
    assert "The final standings" in page.text
    assert HOSTILE in page.text
    assert not re.search("Mooncalf|98[7-9],", page.text + server.read(server.chronicle))

    await server.undo()
    assert "Ranked by" not in server.read(server.chronicle)
    await dm.slash(hall, "campaign reopen")
    assert "The next turn runs" in text(await dm.slash(hall, "clock resume"))


def test_what_users_wrote_stays_text_and_the_page_asks_for_nothing():
    realm = kingdom()
    realm.arrange(lambda game: game.put(game.get(Domain, ASHFORD).with_(name='"><script>x')))
    realm.advance("week")
    news = cards(Report(HOSTILE, f"{HOSTILE}\n# Head\n    code\\", [Line("a", HOSTILE)]), 0)

    data = write_page(realm.world.seen_by(EVERYONE), news, 10**7)

    page = Page(data)
    assert page.text.count(HOSTILE) == 3
    assert "# Head" in page.text
    assert not page.tags & {"script", "code", "link", "iframe"}
    assert all(address.startswith(("#", "data:image/webp")) for address in page.addresses)
    assert b"default-src 'none'" in data


async def test_a_campaign_from_before_the_annals_has_its_news_and_todays_map(tmp_path):
    async with store_at(unpack(FULL, tmp_path / "old.db")) as store:
        page = Page(keepsake.write(store.database.path, 1))
    assert {"article", "img"} <= page.tags
    assert "Year 1" in page.text
    assert "As the annals open" not in page.text


def test_a_page_that_is_too_large_loses_maps_and_says_so():
    realm = kingdom()
    realm.advance("week")
    view = realm.world.seen_by(EVERYONE)
    size = len(write_page(view, [], 10**7))
    assert "it leaves out 1 map." in Page(write_page(view, [], size - 1)).text


def test_a_page_whose_words_cannot_fit_is_refused():
    with pytest.raises(Refusal, match="too long for one file"):
        write_page(Realm(systems=("mandate",)).world.seen_by(EVERYONE), [], 100)


def test_a_hex_that_is_hidden_today_is_on_no_old_map():
    realm = kingdom()
    realm.arrange(lambda game: game.put(game.get(Hex, "0202").with_(hidden=True)))
    ground = Ground(realm.world.seen_by(EVERYONE), {CARROW: "#000000"})
    assert ground.held_as({"0201": CARROW, "0202": CARROW}) == ground.held_as({"0201": CARROW})


def test_an_outline_has_a_loop_for_each_shore():
    ring = [(0, -2), (3, -1), (3, 1), (0, 2), (-3, 1), (-3, -1)]
    sides = [len(re.findall(r"\d", loop)) // 2 for loop in outline(ring).split("z")[:-1]]
    assert sorted(sides) == [6, 18]
