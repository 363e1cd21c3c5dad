"""/home, as a ruler and a DM tap through it."""

import pytest

from demesne_bot.demo.server import labels, menus
from demesne_bot.service.home import quoting
from demesne_rules.campaign.systems import SYSTEMS
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.matters import ask_ruler
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import home_of
from demesne_rules.realm.military.forces import Unit, raise_force
from demesne_rules.realm.money.treasury import move_cash
from demesne_rules.systems.dominion.court.holidays import ExpectedHoliday
from tests.harness.panel import Panel
from tests.harness.table import form_values, text

EVERY_SYSTEM = " ".join(system.name for system in SYSTEMS)


def said(result):
    """The refusal of a tap."""
    return text(*result.followups)


def orders_given(table, tag):
    return table.sql(f"SELECT count(*) FROM journal WHERE tag = '{tag}' AND NOT undone")[0][0]


@pytest.fixture
async def panel(table, ashford):
    return await Panel.open(ashford, table.hall)


async def test_the_digest_opens_a_private_panel_with_the_figures_and_their_moves(table, ashford):
    await table.advance()
    court = table.court("Ashford")
    (digest,) = [post for post in table.posts(court) if labels(post) == ["Take your turn"]]
    assert "Statement of Ashford" in text(digest)
    opened = await ashford.click(digest, label="Take your turn")
    assert opened.ephemeral
    panel = Panel(ashford, opened)
    assert "Turn 2 ends" in panel.text
    assert "Treasury: 3,160 gp (+2,160 gp)" in panel.text
    assert {"Realm", "Army", "Build", "Neighbours", "Map", "Ready"} <= set(panel.buttons)
    await panel.tap("Ready")
    assert "You are ready for turn 2" in panel.text
    assert "Not ready" in panel.buttons


COMMON_ORDERS = {
    ("Realm", "Set the tax"): ["2"],
    ("Realm", "Declare a holiday"): ["Harvest Home"],
    ("Realm", "Keep a guest"): [["count"], "2"],
    ("Realm", "Give an order in"): ["I send a herald"],
    ("Realm", "Make a proclamation"): ["Be it known"],
    ("Realm", "Holidays", "Skip"): [],
    ("Army", "Hire troops", "Light foot"): ["20"],
    ("Army", "Forage", "Forage"): [],
    ("Army", "March", "Carrow"): [],
    ("Army", "Recruit", "Recruit"): [],
    ("Build", "Build a", "Build a"): [],
    ("Neighbours", "Send a letter"): ["Shall we talk?"],
    ("Neighbours", "Pay coin"): ["5"],
    ("Neighbours", "Propose an alliance", "Propose"): [],
}


async def test_each_common_order_is_within_three_taps(table, ashford):
    await table.found("Carrow")
    await table.arrange(lambda game: move_cash(game, game.all(Domain)[0].id, 10**7, "A hoard"))
    panel = await Panel.open(ashford, table.hall)
    for path, typed in COMMON_ORDERS.items():
        before, panel.taps = table.sql("SELECT count(*) FROM journal")[0][0], 0
        for label in path:
            if "Confirm" not in panel.buttons:
                shown = await panel.tap(label)
        if typed:
            shown = await panel.fill(shown, *typed)
        assert panel.taps <= 3
        if "Confirm" in panel.buttons:
            shown = await panel.tap("Confirm")
        assert table.sql("SELECT count(*) FROM journal") == [(before + 1,)], (path, said(shown))
        assert "Realm" in panel.buttons


async def test_a_group_gives_prices_and_says_why_not(panel):
    await panel.tap("Army")
    assert "Stand down · *Ashford is not at war*" in panel.text
    assert "Stand down" not in panel.choices
    await panel.tap("Back", "Realm")
    assert "Declare a holiday: 3,000 gp in services" in panel.text
    assert "its name in the chronicle" in panel.choices["Declare a holiday"]
    assert panel.choices["Keep a guest"].startswith("from 100 gp in services")
    await panel.tap("Back", "Build")
    assert "Build a castle: 250,000 gp · *more than you can spend*" in panel.text


async def test_a_long_list_that_asks_first_is_priced_once_picked(table, ashford):
    await table.found("Carrow")

    def nine_forces(game):
        own = game.all(Domain)[0].id
        for number in range(1, 10):
            raise_force(game, own, f"Host {number}", Unit(count=10), at=home_of(game, own).id)

    await table.arrange(nine_forces)
    panel = await Panel.open(ashford, table.hall)
    await panel.tap("Army", "Attack")
    assert "asks first" in panel.choices["Carrow with Host 1"]
    assert not panel.choices["Carrow with Host 9"]
    assert "you are asked before you pay" in panel.text
    state = table.state()
    await panel.tap("Carrow with Host 9")
    assert "It costs" in panel.text
    assert table.state() == state
    await panel.tap("Confirm")
    assert orders_given(table, "attack") == 1


async def test_a_price_that_was_not_shown_is_never_paid_unasked(table, panel, monkeypatch):
    monkeypatch.setattr(quoting, "_SHORT_LIST", 0)
    monkeypatch.setattr(quoting, "_MOST_WARNINGS", 0)
    await panel.tap("Build", "Build a shrine", "Build a shrine")
    assert "It costs 250 gp and 250 gp in services" in panel.text
    assert orders_given(table, "build-project") == 0
    await panel.tap("Confirm")
    assert orders_given(table, "build-project") == 1


async def test_an_advised_answer_has_its_price_and_namesakes_are_told_apart(table, ashford):
    def two_holidays(game):
        for families in (100, 200):
            asked = {"patron": "church", "families": families, "rate": 100}
            ask_ruler(game, ExpectedHoliday(domain=game.all(Domain)[0].id, **asked))

    await table.arrange(two_holidays)
    panel = await Panel.open(ashford, table.hall)
    first, second = (option.description for option in menus(panel.message)[0].options)
    assert ("100 gp" in first, "200 gp" in second) == (True, True)
    await panel.tap(next(label for label in panel.buttons if ", 200 gp in services" in label))
    assert "Services: 5,400 → 5,200 gp" in table.read(table.court("Ashford"))


async def test_a_form_opens_while_the_rules_are_busy(table, panel):
    await panel.tap("Realm")
    store = table.bot.store
    async with store._turn_of((await store.snapshot(1)).campaign):
        assert (await panel.tap("Set the tax")).modal


async def test_one_who_has_asked_or_is_invited_is_not_told_to_ask(table, ashford):
    table.dice = lambda _: SecretDice("home")
    asker, other = table.join("asker"), table.join("other")
    await asker.slash(table.hall, "domain found", name="Newby")
    assert "Your request to found Newby" in text(await asker.slash(table.hall, "home"))
    assert "Ask for one with /domain found" in text(await other.slash(table.hall, "home"))
    await table.confirmed(ashford, "domain invite", player=other)
    assert "share the rule of Ashford" in text(await other.slash(table.hall, "home"))


async def test_it_works_after_a_restart_and_a_second_submission_pays_nothing(table, panel):
    await panel.tap("Realm")
    first, second = await panel.tap("Deposit coin"), await panel.tap("Deposit coin")
    await table.start_bot()
    await panel.fill(first, "5")
    if "Confirm" in panel.buttons:
        await panel.tap("Confirm")
    state = table.state()
    assert "already" in said(await panel.fill(second, "5"))
    assert table.state() == state


async def test_a_tap_from_an_earlier_turn_does_nothing(table, panel):
    await panel.tap("Build", "Build a")
    await table.advance()
    state = table.state()
    await panel.tap("Build a")
    assert "Things have changed" in panel.text
    assert table.state() == state


async def test_a_former_ruler_s_panel_shows_and_does_nothing(table, panel):
    await table.seat("Ashford", table.join("heir"))
    state, before = table.state(), panel.text
    for label in ("Realm", "Sheet", "News", "Map"):
        assert "You do not rule Ashford" in said(await panel.tap(label))
    assert (table.state(), panel.text) == (state, before)


async def test_a_ruler_of_two_chooses_one_and_sees_only_its_secrets(table, ashford):
    await table.found("Carrow", ashford)
    await table.arrange(lambda game: move_cash(game, game.all(Domain)[1].id, 98665400, "A hoard"))
    panel = await Panel.open(ashford, table.hall)
    await panel.tap("Carrow")
    assert "987,654" in panel.text
    await panel.tap("Domains", "Ashford")
    for label in ("Neighbours", "Sheet", "News"):
        await panel.tap(label)
        assert "987,654" not in panel.text
        await panel.tap("Back")
    assert "Treasury: 1,000 gp" in panel.text


async def test_a_bad_amount_is_refused_and_the_panel_stays(table, panel):
    state = table.state()
    refused = await panel.fill(await panel.tap("Realm", "Set the tax"), "lots")
    assert "Tax a family, in gp: “lots”" in said(refused)
    assert table.state() == state
    assert "Set the tax" in panel.choices
    again = await panel.who.click(refused.followups[0], label="Try again")
    assert form_values(again) == {"Tax a family, in gp": "lots"}


async def test_the_dm_runs_a_turn_takes_it_back_and_changes_a_setting(table, ashford):
    panel = await Panel.open(table.dm, table.desk)
    assert "Not ready yet: Ashford" in panel.text
    await panel.tap("Preview")
    assert "If turn 1 ended now" in panel.text
    await panel.tap("Back", "Advance", "Run the turn")
    assert "Turn 2." in panel.text
    await panel.tap("Undo", "Take back")
    assert "Turn 1." in panel.text
    await panel.tap("Settings", "Dominion", "Random growth", "Off")
    assert "dominion.random_growth is now off" in panel.text
    await panel.tap("Settings", "Rule systems", "Switch holdings", "Switch holdings")
    await panel.tap("Cancel", "Ashford")
    assert "Treasury: 1,000 gp" in panel.text
    assert "Ready" not in panel.buttons


@pytest.mark.parametrize("systems", [{}, {"systems": EVERY_SYSTEM}], ids=["default", "all five"])
async def test_a_year_in_which_players_type_only_found_and_home(server, systems):
    server.dice = lambda _: SecretDice("home")
    dm, player = server.dm, server.join("player")
    await dm.slash(server.hall, "campaign setup", **systems)
    await dm.slash(server.desk, "clock pace", turn="season")
    await player.slash(server.hall, "domain found", name="Ashford")
    desk = await Panel.open(dm, server.desk)

    async def clear_the_desk():
        await desk.tap("Desk")
        await desk.tap("Approve all" if "Approve all" in desk.buttons else "Back")

    await clear_the_desk()
    panel = await Panel.open(player, server.hall)

    async def order(*path, typed=None):
        shown = await panel.tap(*path)
        if typed:
            shown = await panel.fill(shown, typed)
        if "Confirm" in panel.buttons:
            shown = await panel.tap("Confirm")
        assert "Realm" in panel.buttons, said(shown)

    if systems:
        await order("Nation", "Become a nation", "Become a nation")
        await clear_the_desk()
    await order("Army", "Hire troops", "Light foot", typed="10")
    advised = decided = 0
    for _ in range(4):
        if systems:
            await panel.tap("Nation")
            assert "Limit Break" in panel.text
            assert "played on" in panel.text
            # The dice go by the player's id, so the council's advice may have filled the queue.
            if "the queue is full" in panel.text:
                await panel.tap("Back")
            else:
                assert "Harvest Resources" in panel.choices
                assert "Harvest Resources" not in panel.text
                await panel.tap("Culture")
                action = next(line for line in panel.text.splitlines() if "% chance" in line)
                await order(action.partition(":")[0])
        await panel.tap("Ready")
        await desk.tap("Advance", "Run the turn")
        await clear_the_desk()
        panel = await Panel.open(player, server.hall)
        if "Your council advises" in panel.text:
            shown, advised = await panel.tap(panel.buttons[0]), advised + 1
            if shown.modal:
                await panel.fill(shown, "Osric")
            if "Confirm" in panel.buttons:
                await panel.tap("Confirm")
        if menus(panel.message):
            await panel.tap(next(iter(panel.choices)))
            plain = [label for label in panel.buttons[:-1] if not label.endswith("…")]
            await order(plain[-1])
            decided += 1
    assert "year 2" in panel.text
    assert advised
    assert decided
    assert orders_given(server, "mandate-act") >= (4 if systems else 0)
