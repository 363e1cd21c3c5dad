"""Making nations, and the sheet that has no effect on play."""

import pytest

from demesne_rules.campaign.views.rulebook import rules_report
from demesne_rules.engine.audience import Actor, UserId
from demesne_rules.realm.desk.answers import Amend
from demesne_rules.realm.domains.domains import Domain, domain_id
from demesne_rules.systems.mandate.actions.queueing import QueueAction
from demesne_rules.systems.mandate.nations.creation import CreateNation, SheetApproved
from demesne_rules.systems.mandate.nations.dossier import WritePolicy
from demesne_rules.systems.mandate.nations.nations import Nation, Profile
from demesne_rules.systems.mandate.nations.traits import ABILITIES, ATTRIBUTES, VIRTUES
from tests.harness.realm import ASHFORD, barony, plain
from tests.rules.systems.mandate.scenes import CITY, NATION, POLIS, TOWN, VILLE

PLAYER = Actor(UserId(77))
BASE_SHEET = "Awareness 2, Bureaucracy 2, Craft 2, Integrity 2, War 2"


def made(w, **terms):
    w.give(CreateNation(name="New", **terms))
    return w["New"]


def ratings(nation, traits):
    return sorted(filter(None, map(nation.rating, traits)), reverse=True)


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        (VILLE, (0, 3, 5, 0, 1, 1)),
        (TOWN, (2, 4, 6, 10, 1, 2)),
        (CITY, (3, 4, 6, 15, 2, 3)),
        (POLIS, (4, 5, 6, 20, 1, 3)),
        (NATION, (6, 5, 7, 30, 0, 4)),
    ],
)
def test_the_samples(w, name, figures):
    traits = "Magnitude", "Limit", "Willpower", "Internal points", "Patron", "Wealth"
    assert w.has(name, *traits) == figures


@pytest.mark.parametrize(
    ("size", "abilities"),
    [
        (0, []),
        (3, [3] * 10),
        (5, [5] * 8 + [3] * 2),
        (8, [8] * 5 + [5] + [3] * 7),
        (10, [10] * 5 + [7] + [3] * 7),
    ],
)
def test_quick_allocation(w, size, abilities):
    nation = made(w, magnitude=size, abilities="Sail, martial arts", flaw="Compassion")
    assert ratings(nation, ABILITIES) == abilities
    assert nation.rating("Martial Arts") == size
    assert sum(ratings(nation, ATTRIBUTES)) == 3 + size
    assert sum(ratings(nation, VIRTUES)) == 9 + size // 2
    assert nation.rating("Compassion") == nation.best_virtue


@pytest.mark.parametrize(
    ("terms", "size", "attributes"),
    [
        ({"method": "followers", "rating": 5}, 3, (3, 2, 1)),
        ({"method": "followers", "rating": 4}, 1, (2, 1, 1)),
        ({"method": "cult", "rating": 4}, 6, (1, 3, 5)),
        ({"method": "cult", "rating": 2}, 0, (1, 1, 1)),
        ({"method": "mercenaries", "rating": 4}, 2, (3, 1, 1)),
        ({"method": "mercenaries", "rating": 5, "magnitude": 4}, 4, (5, 1, 1)),
        ({"method": "hirelings", "rating": 5}, 3, (1, 3, 2)),
        ({"people": 1_000_000}, 5, (2, 3, 3)),
    ],
)
def test_magnitude_from_a_characters_means(w, terms, size, attributes):
    made(w, **terms)
    assert w.has("New", "Magnitude", *ATTRIBUTES) == (size, *attributes)


def test_conversion_adds_half_the_dots_to_the_new_abilities(w):
    nation = made(w, method="converted", magnitude=2, abilities=BASE_SHEET, current="Limit 7")
    assert sum(ratings(nation, ABILITIES)) == 20
    assert w.has("New", "War", "Presence", "Stealth", "Limit") == (2, 0, 0, 7)


def test_a_shaped_nation(w):
    nation = made(w, method="shaped", magnitude=2, creator="Melee 5, Lore 1", current="Limit 10")
    assert ratings(nation, ABILITIES) == [2, 1]
    assert w.has("New", "Wealth", "Limit", "Internal points") == (0, 10, 10)


def test_dot_by_dot(w):
    nation = made(
        w,
        magnitude=1,
        attributes="culture: 2",
        virtues="Valor 5; Conviction=2",
        abilities=", ".join(f"{ability}1" for ability in ABILITIES[:10]),
        bonus="Melee (Ambush, by night) 2, Willpower",
        backgrounds="Arsenal legendary",
    )
    assert (nation.flaw, nation.willpower, w.has("New", "Internal points")) == ("Valor", 8, 1)
    assert "Melee (Ambush, by night) +2" in w.page("New")


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"attributes": "Military 5"}, "must add up to 6, and these make 7"),
        ({"magnitude": 9, "attributes": "Military 6"}, "from 1 to 5"),
        ({"abilities": "Melee 4"}, "from 0 to 3"),
        ({"abilities": "Melee 3, Ride"}, "Give Ride a plain rating"),
        ({"abilities": "Dodge 3"}, "no Ability called"),
        ({"abilities": "Melee 1, melee 2"}, "listed twice"),
        ({"virtues": "Valor 5, Conviction 3", "flaw": "Conviction"}, "highest Virtue: Valor"),
        ({"bonus": "Lore 3, Sail 3, Thrown 3"}, "with 1 left"),
        ({"bonus": "Lore 1", "run_by": "background"}, "points unspent"),
        ({"backgrounds": "Might 7"}, "from 0 to 6"),
        ({"method": "cult", "rating": 1}, "2, 3, 4 or 5"),
        ({"method": "converted", "magnitude": 3, "abilities": BASE_SHEET}, "add up to 15"),
        ({"method": "shaped", "creator": "Melee 1", "abilities": "Melee 2"}, "only Melee 1"),
        ({"sample": "Genericia", "magnitude": 2}, "its own Magnitude"),
        ({"name": CITY}, "already has a Mandate sheet"),
    ],
)
def test_unlawful_sheets_are_refused(w, terms, cause):
    w.refuses(CreateNation(**{"name": "New"} | terms), cause)


def test_the_dm_edits_and_approves_a_players_request(w):
    w.refuses(CreateNation(name="New", run_by="dm"), "Only a DM", PLAYER)
    w.refuses(CreateNation(name=CITY), "already a domain", PLAYER)
    w.give(CreateNation(name="New", sample=CITY), PLAYER)
    w.give(Amend(matter=w.matters[0].id, values={"blueprint.magnitude": "4"}))
    assert "cannot be approved as it stands" in w.prompt()
    values = {"blueprint.magnitude": "3", "blueprint.backgrounds": "Might 3, Patron 1"}
    w.give(Amend(matter=w.matters[0].id, values=values))
    w.answer("approve")
    nation = w.world.get(Nation, domain_id("New", PLAYER.user))
    assert (ratings(nation, VIRTUES), nation.willpower) == ([4, 4, 3, 3], 8)


def test_beside_the_other_systems_people_suggest_the_magnitude():
    realm = barony("dominion", "encounters", "liege", "mandate", families=2000)
    ruled = realm.world.get(Domain, ASHFORD).with_(players=(PLAYER.user,))
    realm.arrange(lambda game: game.put(ruled))
    realm.give(CreateNation(), PLAYER)
    realm.answer("approve")
    realm.give(CreateNation(name="Far Away", magnitude=7))
    assert realm.world.get(Profile, ASHFORD).magnitude == 3
    realm.give(QueueAction(domain="Far Away", action="Found Dominion", name="Farther"))
    realm.dice.always["mandate.action"] = 10
    realm.advance(times=12)
    assert realm.world.get(Profile, domain_id("Farther")).magnitude == 5
    assert "Magnitude: 3 (city" in realm.sheet()
    assert realm.people(domain_id("Far Away")) == 0


def test_the_policy_sheet(w):
    for name, entry, value, over in (
        (CITY, "motivation", "Own the river", None),
        (CITY, "Size", "7", None),
        (TOWN, "Size", "4", None),
        (CITY, "Influence", "20", TOWN),
    ):
        w.give(WritePolicy(domain=name, entry=entry, value=value, over=over))
    page = w.page(CITY)
    assert "Motivation: Own the river" in page
    assert "Size 7: 30,000 people (a unit of its Resources is 3 purchases at Resources 5)" in page
    assert "Influence in Genericton: 20 (6 can be used there)" in page
    w.refuses(WritePolicy(domain=CITY, entry="Size", value="21"), "from 0 to 20")
    tables = plain(rules_report(w.world, "size", for_dm=False))
    assert "Size 20: 100,000,000,000 people" in tables
    assert "10,000 Influence usable" in tables


def test_backgrounds_that_are_not_given_stay_as_they_were(w):
    made(w, sample=POLIS, backgrounds="Patron 3")
    assert w.has("New", "Patron", "Panoply", "Wealth") == (3, 1, 3)
    assert "Patron: 3 (Genericia)" in w.page("New")
    w.give(CreateNation(name="Free", sample=POLIS, backgrounds="Patron 0"))
    w.give(CreateNation(name="Armed", magnitude=3, backgrounds="Arsenal 1"))
    assert (w.has("Free", "Patron"), w.has("Armed", "Arsenal", "Wealth")) == (0, (1, 3))


def test_the_dms_words_reach_a_player_who_already_has_a_court():
    realm = barony("mandate")
    ruled = realm.world.get(Domain, ASHFORD).with_(players=(PLAYER.user,))
    realm.arrange(lambda game: game.put(ruled))
    realm.give(CreateNation(), PLAYER)
    realm.give(Amend(matter=realm.matters[0].id, values={"note": "Mind the Realm."}))
    realm.answer("approve")
    assert realm.fact(SheetApproved).note == "Mind the Realm."
