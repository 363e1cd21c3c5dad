import pytest

from demesne_rules.campaign.configuration import Configure
from demesne_rules.engine.audience import DM
from demesne_rules.engine.ledger import net_changes
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.desk.answers import options_of
from demesne_rules.realm.domains.domains import Estate
from demesne_rules.realm.incidents.at_large import (
    State,
    at_large,
)
from demesne_rules.realm.incidents.incidents import NotPublished
from demesne_rules.realm.incidents.rulings import Pending
from demesne_rules.realm.incidents.threats import (
    ThreatClosed,
    ThreatIgnored,
    ThreatReturned,
    ThreatRuled,
)
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.military.forces import forces_of
from demesne_rules.systems.encounters.wilderness.reports import MovedOn, PaidOff, WatchSet
from tests.harness.realm import ASHFORD
from tests.rules.systems.encounters.scenes import (
    ashford,
    buttons,
    edit,
    hand_over,
    lands,
    logged,
    reported,
    summoned,
)

RAID, SIGHTING, LAIR, MIGRATION, PARLAY, LOST = 1, 31, 56, 76, 88, 95


@pytest.mark.parametrize(
    ("title", "edges"),
    [
        ("Raid on", (1, 30)),
        ("A sighting near", (31, 55)),
        ("A lair in", (56, 75)),
        ("Passing through", (76, 87)),
        ("Terms for", (88, 94)),
        ("Stranded in", (95, 100)),
    ],
)
def test_natures(dice, title, edges):
    for d100 in edges:
        assert reported(dice, d100).prompt().startswith(f"{title} Ashford\n")


def test_a_raid_gives_its_place_damage_direction_price_and_dice(dice):
    dice.script("encounters.direction", 2)
    prompt = reported(dice, RAID).prompt()

    for detail in ("eight bandits", "the Downs (0101)", "north-east", "To pay them off: 200 gp"):
        assert detail in prompt.replace("Eight", "eight")
    assert "Already lost: 60 people and 150 gp" in prompt
    assert "If ignored: 60 more people lost, up to 150 gp more lost (at most 10%" in prompt
    assert prompt.endswith(
        "nature d100: 1\nnumber 4d6: 8\n% lost 1d6: 4\nplunder 1d6×100: 300\nprice 1d6×100: 200"
    )


def test_the_challenge_rating_is_for_the_dm_alone(dice):
    realm = summoned(ashford(dice), "raid", creature="goblin")
    assert "Goblin: CR 1/4" in realm.prompt()
    realm.answer("approve")
    assert "CR" not in realm.prompt()


def test_edited_figures_are_published_without_the_dice_that_contradict_them(dice):
    realm = summoned(ashford(dice), "raid", creature="goblin")
    edit(realm, {"Number of creatures": "1"})
    realm.answer("approve")
    assert "lone goblin" in realm.prompt()
    assert "4d6" not in realm.prompt()


@pytest.mark.parametrize(
    ("d100", "treasury", "people", "gold"),
    [
        (RAID, 10_000, 2880, 9700),
        (RAID, 1000, 2880, 900),
        (MIGRATION, 10_000, 2940, 9850),
        (MIGRATION, 1000, 2940, 950),
        (LOST, 10_000, 3000, 10_000),
    ],
)
def test_what_ignoring_costs(dice, d100, treasury, people, gold):
    realm = reported(dice, d100, ashford(dice, treasury=treasury))
    realm.advance("week", 2)
    assert (realm.people(), realm.gold(), realm.matters) == (people, gold, [])


def test_the_limit_on_plunder_is_a_setting(dice):
    realm = reported(dice, RAID, ashford(dice, treasury=1000, settings={"plunder_percent": 25}))
    realm.answer("ignore")
    assert realm.gold() == 750


@pytest.mark.parametrize(
    ("d100", "die", "raid"),
    [(SIGHTING, 2, True), (SIGHTING, 3, False), (PARLAY, 3, True), (PARLAY, 4, False)],
)
def test_an_ignored_sighting_or_parlay_may_become_a_raid_for_the_dm(dice, d100, die, raid):
    realm = reported(dice, d100)
    dice.script("encounters.worse", die)

    outcome = realm.answer("ignore")

    assert [(m.stage, m.question.threat.nature) for m in realm.matters] == [
        ("event", "raid")
    ] * raid
    assert "Raid" not in realm.told() + "".join(logged(outcome))
    assert not raid or "the bandits" in realm.prompt().lower()


def test_rerolling_a_raid_that_follows_keeps_it_a_raid_by_the_same_creatures(dice):
    realm = reported(dice, SIGHTING)
    dice.script("encounters.worse", 1)
    realm.answer("ignore")
    dice.always |= {"encounters.wilderness": LOST, "encounters.creature": 2}
    realm.answer("reroll")
    assert realm.prompt().startswith("Raid")
    assert "bandits" in realm.prompt()


def test_ignoring_costs_confidence_once_and_says_so_first(dice):
    realm = reported(dice, RAID, ashford(dice, "dominion"))
    assert "it also costs confidence" in realm.prompt()
    realm.answer("ignore")
    assert net_changes(realm.fact(ThreatIgnored).changes)[ASHFORD] == {
        "people": (2940, 2880),
        "treasury": (9850_00, 9700_00),
        "confidence": (250, 245),
    }


def test_paying_ends_it_if_it_can_be_afforded(dice):
    realm = reported(dice, PARLAY)
    realm.answer("pay")
    assert (realm.gold(), realm.matters) == (9800, [])
    assert [change.amount for change in realm.fact(PaidOff).changes] == [-200_00]
    with pytest.raises(Refusal, match="the bandits costs 200 gp and you can spend 199 gp"):
        reported(dice, PARLAY, ashford(dice, treasury=199)).answer("pay")


@pytest.mark.parametrize(
    ("kind", "creature", "answers"),
    [
        ("raid", "goblin", ["Send troops", "Parley", "Pay them off"]),
        ("raid", "wolf", ["Send troops", "Lure them off"]),
        ("lair", "treant", ["Send troops", "Parley", "Pay it off"]),
        ("lost", "wolf", ["Capture", "Study"]),
        ("lost", "goblin", ["Capture", "Study", "Parley"]),
    ],
)
def test_the_answers_fit_the_creature_and_the_nature(dice, kind, creature, answers):
    realm = summoned(ashford(dice), kind, creature=creature)
    realm.answer("approve")
    assert buttons(realm) == [*answers, "Keep watch", "Ignore", "Other orders…"]


def test_a_watch_puts_the_decision_off_for_four_weeks_and_only_once(dice):
    realm = reported(dice, SIGHTING)
    realm.answer("watch")
    assert realm.fact(WatchSet).last_week == 4
    assert "Under watch in hex 0101: eight bandits (until Fall, week 5, year 1)" in realm.sheet()
    realm.advance("week", 3)
    assert not realm.matters

    dice.script("encounters.leaves", 4)
    realm.advance("week")

    assert "2 chances in 6 of a raid" in realm.prompt()
    assert "Keep watch" not in buttons(realm)
    assert not at_large(realm.world, State.WATCHED)


@pytest.mark.parametrize(("d100", "gone"), [(SIGHTING, True), (RAID, False), (LAIR, False)])
def test_watched_creatures_may_move_on_unless_they_came_to_stay(dice, d100, gone):
    realm = reported(dice, d100)
    realm.answer("watch")
    dice.always["encounters.leaves"] = 3
    realm.advance("week", 4)
    assert (bool(realm.facts(MovedOn)), not realm.matters) == (gone, gone)
    assert realm.people() == (2940 if d100 == RAID else 3000)


@pytest.mark.parametrize(("verdict", "people"), [("approve", 2940), ("veto", 2880)])
def test_the_dm_rules_on_own_orders_and_sets_the_losses(dice, verdict, people):
    realm = reported(dice, RAID)
    realm.answer("other", "Ambush them.")
    assert "Your request to deal with eight bandits in hex 0101" in realm.sheet()
    assert "Household: 20 light foot" in realm.prompt()

    edit(realm, {"Troops lost": "3"})
    realm.answer(verdict)

    assert realm.people() == people
    assert realm.fact(ThreatRuled).won == (verdict == "approve")
    assert [force.troops for force in forces_of(realm.world, ASHFORD)] == [17]
    assert not realm.world.all(Pending)


def test_orders_that_fail_are_not_a_report_ignored(dice):
    realm = reported(dice, RAID, ashford(dice, "dominion"))
    realm.answer("parley")
    realm.answer("veto")
    assert {change.figure for change in realm.fact(ThreatRuled).changes} == {"people", "treasury"}


def test_troops_cannot_be_sent_without_any(dice):
    realm = reported(dice, RAID, ashford(dice, household=0))
    assert "troops" not in [option.id for option in options_of(realm.world, realm.matters[0])]
    with pytest.raises(Refusal, match="no longer open"):
        realm.answer("troops")


def test_a_ruling_that_the_dm_lets_lapse_returns_the_report_to_the_ruler(dice):
    realm = reported(dice, RAID)
    realm.answer("parley")
    realm.advance("week", 3)
    assert realm.fact(ThreatReturned).place == "0101"
    assert (buttons(realm)[0], realm.people()) == ("Send troops", 2940)
    assert not realm.world.all(Pending)


@pytest.mark.parametrize("defence", [1, 6])
@pytest.mark.parametrize(
    ("answer", "prize"),
    [("capture", "Eight bandits, held captive"), ("study", "Notes on the ways of bandits")],
)
def test_the_lost_can_be_captured_or_studied(dice, answer, prize, defence):
    realm = reported(dice, LOST)
    dice.always |= {"war.attack": 2, "war.defence": defence}
    realm.answer(answer)
    gained = prize in realm.world.get(Estate, ASHFORD).belongings
    assert (gained, realm.matters) == (answer == "study" or defence == 1, [])


def test_a_report_closes_as_soon_as_its_land_is_lost(dice):
    realm = reported(dice, RAID)

    hand_over(realm)

    assert realm.fact(ThreatClosed).place == "0101"
    assert (realm.gold(), realm.world.get(Hex, "0101").people, realm.matters) == (9850, 2940, [])


@pytest.mark.parametrize("answer", ["troops", "pay", "watch", "ignore"])
def test_a_report_left_open_on_lost_land_closes_at_no_cost(dice, answer):
    """As an older version would have stored it."""
    realm = reported(dice, RAID)
    (report,) = realm.matters
    hand_over(realm)
    realm.arrange(lambda game: game.put(report))

    realm.answer(answer)

    assert realm.fact(ThreatClosed).place == "0101"
    assert (realm.gold(), realm.world.get(Hex, "0101").people, realm.matters) == (9850, 2940, [])


@pytest.mark.parametrize("answer", ["parley", "watch"])
def test_land_lost_after_the_answer_is_not_harmed(dice, answer):
    realm = reported(dice, LAIR)
    realm.answer(answer)
    hand_over(realm)
    realm.advance("week", 4)
    assert realm.fact(ThreatClosed).place == "0101"
    assert (realm.world.get(Hex, "0101").cleared, realm.matters) == (True, [])


def test_a_report_is_not_published_once_its_hex_is_lost(dice):
    realm = summoned(ashford(dice), "raid")
    hand_over(realm)
    with pytest.raises(Refusal, match="no land to roll for"):
        realm.answer("reroll")
    realm.answer("approve")
    assert realm.fact(NotPublished, DM).domain == ASHFORD
    assert not realm.told()
    assert not realm.matters


def test_directions_follow_a_map_whose_hexes_are_drawn_point_up(dice):
    # With the row first, 0201 lies due west of 0202, and is its only way out.
    ring = ("0302", "0303", "0203", "0103", "0102")
    realm = lands(dice, *((label, "hills", "Ashford") for label in (*ring, "0202")))
    realm.give(Configure(setting="campaign.pointy_hexes", value="on"))
    summoned(realm, "sighting", hex="0202")
    assert realm.matters[0].question.threat.scene["direction"] == "west"


def test_a_sighting_is_on_the_border_and_faces_outward(dice):
    ring = ("0201", "0302", "0303", "0203", "0103", "0102")
    realm = lands(dice, *((label, "hills", "Ashford") for label in (*ring, "0202")))
    outward = {
        "0201": {"north-west", "north", "north-east"},
        "0302": {"north", "north-east", "south-east"},
        "0303": {"north-east", "south-east", "south"},
        "0203": {"south-east", "south", "south-west"},
        "0103": {"south", "south-west", "north-west"},
        "0102": {"south-west", "north-west", "north"},
    }
    for _ in range(60):
        summoned(realm, "sighting")
    for threat in (matter.question.threat for matter in realm.matters):
        assert threat.scene["direction"] in outward[threat.hex]


def test_the_log_holds_the_report_the_decision_and_the_result(dice):
    dice.always |= {"encounters.number": 2, "encounters.deaths_percent": 4, "encounters.plunder": 3}
    realm = summoned(ashford(dice), "raid", creature="orc")
    assert logged(realm.answer("approve")) == ["Raid on Ashford. Eight orcs in hex 0101."]
    assert logged(realm.answer("ignore")) == [
        "Raid on Ashford: Ignore.",
        "Raid on Ashford: left alone. People: 2,940 → 2,880. Treasury: 9,850 → 9,700 gp.",
    ]


@pytest.mark.parametrize(("treasury", "first", "both"), [(10_000, 9850, 9700), (1000, 950, 900)])
def test_a_raid_takes_half_as_it_is_published_and_half_if_ignored(dice, treasury, first, both):
    realm = reported(dice, RAID, ashford(dice, treasury=treasury))
    assert (realm.people(), realm.gold()) == (2940, first)
    realm.answer("ignore")
    assert (realm.people(), realm.gold()) == (2880, both)


def test_a_raid_that_the_dm_drops_costs_nothing(dice):
    realm = summoned(ashford(dice), "raid")
    realm.answer("veto")
    assert (realm.people(), realm.gold()) == (3000, 10_000)
