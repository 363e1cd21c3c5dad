"""A title is its ruler's, and each seat taken is a conquest."""

import pytest

from demesne_rules.campaign.succession import Succession
from demesne_rules.engine.audience import Actor, court
from demesne_rules.realm.domains.asking import Found
from demesne_rules.realm.domains.corulers import HandOver, Leave
from demesne_rules.realm.domains.domains import Domain, domain_id
from demesne_rules.realm.military.battles import Battle
from demesne_rules.systems.dominion.vassals.fealty import OfferFealty
from demesne_rules.systems.dominion.vassals.gaining import GainDominion
from demesne_rules.systems.dominion.vassals.lordship import Lordship, address
from demesne_rules.systems.dominion.vassals.titles import Ennoble, earned_titles
from demesne_rules.systems.dominion.views.titles import standing
from tests.harness.realm import ASHFORD, CARROW, Realm, plain

DUKE, RIVAL = 7, 8


def duchy(players=(DUKE,), settings=None):
    """Ashford, a duchy of three regions, beside Carrow, a viscount under an emperor."""
    holders = ["Ashford"] * 3 + ["Carrow", "Crown", "Elm", "Fen", "Gorse"]
    realm = Realm(
        settings={"dominion": settings or {}},
        systems=["dominion"],
        hexes=[
            {"hex": f"010{n}", "terrain": "plains", "domain": name, "families": 50}
            for n, name in enumerate(holders, 1)
        ],
        domains=[
            {"name": "Ashford", "title": "duke"},
            {"name": "Carrow", "title": "viscount", "overlord": "Crown"},
            {"name": "Crown", "title": "emperor"},
            {"name": "Elm", "overlord": "Carrow"},
            {"name": "Fen", "overlord": "Carrow"},
            {"name": "Gorse"},
        ],
    )
    realm.arrange(lambda game: game.put(game.get(Domain, ASHFORD).with_(players=players)))
    return realm


def gain(realm, user, name="Newhold", **options):
    """Returns the title under which the player then rules it, which the desk must have shown."""
    realm.give(GainDominion(name=name, **options), Actor(user))
    prompt = realm.prompt()
    realm.answer("approve")
    domain = next(each.id for each in realm.world.all(Domain) if each.name == name)
    title = realm.world.get(Lordship, domain).title
    assert f"Title: {title.shown}" in prompt
    return title


@pytest.mark.parametrize(
    "loss",
    [
        Succession(domain="Ashford", player=RIVAL),
        HandOver(domain="Ashford"),
        Leave(domain="Ashford", user=DUKE, leaver="Maud"),
        Battle(winner="Carrow", loser="Ashford", land="0101, 0102, 0103"),
    ],
)
def test_a_duke_who_loses_or_leaves_his_domain_founds_again_as_a_duke(loss):
    realm = duchy()
    realm.give(loss)
    if isinstance(loss, Battle):
        realm.answer("annex")
    assert gain(realm, DUKE) == "duke"
    assert "Your Grace" in realm.told(court(domain_id("Newhold", DUKE)))
    assert gain(realm, 9, "Otherhold") == "baron"


def test_a_founding_with_no_options_brings_the_title_too():
    realm = duchy()
    realm.give(Succession(domain="Ashford", player=RIVAL))
    realm.give(Found(name="Newhold"), Actor(DUKE))
    realm.answer("approve")
    assert "Title: Duke" in realm.sheet(domain_id("Newhold", DUKE))


@pytest.mark.parametrize("way", ["conquest", "enfeoffment"])
def test_whoever_takes_a_whole_duchy_does_not_become_duke(way):
    realm = duchy(players=())
    assert gain(realm, RIVAL, "Ashford", way=way) == "baron"
    assert address(realm.world, ASHFORD) == "Your Lordship"


def test_a_conqueror_brings_his_own_title_and_not_his_victim_s():
    realm = duchy()
    realm.give(HandOver(domain="Ashford"))
    assert gain(realm, DUKE, "Crown", way="conquest") == "duke"


def test_a_first_conquest_of_three_seats_leaves_two_toward_a_title():
    realm = duchy(players=())
    gain(realm, RIVAL, "Ashford", way="conquest")
    realm.give(OfferFealty(domain="Gorse", liege="Ashford"))
    realm.answer("agree")
    lordship = realm.world.get(Lordship, ASHFORD)
    assert [each.way for each in lordship.gains[lordship.gains_spent :]].count("conquest") == 2


@pytest.mark.parametrize(
    ("options", "title"),
    [
        ({}, "Duke"),
        ({"heir": False}, "Baron"),
        ({"player": RIVAL}, "Baron"),
        ({"player": RIVAL, "heir": True}, "Duke"),
    ],
)
def test_only_an_heir_succeeds_to_the_title(options, title):
    realm = duchy()
    outcome = realm.give(Succession(domain="Ashford", **options))
    assert f"{title} (" in plain(outcome.warning)
    assert f"Title: {title}" in realm.sheet()


def test_a_deposed_ruler_does_not_get_his_successor_s_title():
    realm = duchy()
    realm.give(HandOver(domain="Crown", user=RIVAL))
    realm.give(Succession(domain="Ashford", player=RIVAL))
    assert "Title: Emperor" in realm.sheet()
    assert gain(realm, DUKE) == "duke"


@pytest.mark.parametrize("drop", [False, True])
def test_a_succession_lists_the_old_ruler_s_pending_orders_and_can_drop_them(drop):
    realm, order = duchy(), Succession(domain="Ashford", player=RIVAL)
    realm.give(OfferFealty(domain="Ashford", liege="Crown"))
    outcome = realm.give(order.alternative() if drop else order)
    assert "Put to Crown: An oath from Ashford to Crown" in plain(outcome.warning)
    assert len(realm.matters) == (0 if drop else 1)


def test_a_guest_ruler_takes_no_title_away():
    realm = duchy(players=(DUKE, RIVAL))
    assert gain(realm, RIVAL) == "baron"
    realm.give(Leave(domain="Ashford", user=RIVAL, leaver="Hugh"))
    assert gain(realm, RIVAL, "Otherhold") == "baron"


@pytest.mark.parametrize("leavers", [[DUKE], [DUKE, RIVAL], [RIVAL, DUKE], []])
def test_the_title_goes_with_its_owner_whoever_leaves_first(leavers):
    realm = duchy(players=(DUKE, RIVAL))
    for user in leavers:
        realm.give(Leave(domain="Ashford", user=user, leaver="Someone"))
    if not leavers:
        realm.give(HandOver(domain="Ashford"))
    assert [gain(realm, DUKE), gain(realm, RIVAL, "Otherhold")] == ["duke", "baron"]


def test_the_dm_sees_the_title_before_approving_a_plain_request():
    realm = duchy()
    realm.give(Leave(domain="Ashford", user=DUKE, leaver="Maud"))
    for user, name, whose in (
        (RIVAL, "Ashford", "the old ruler's"),
        (DUKE, "Wold", "the ruler's own"),
    ):
        realm.give(Found(name=name), Actor(user))
        assert f"Title: Duke ({whose})" in realm.prompt()
        realm.answer("approve")


def test_three_seats_in_one_battle_are_three_conquests():
    realm = duchy()
    realm.give(Battle(winner="Carrow", loser="Ashford", land="0101, 0102, 0103"))
    assert list(earned_titles(realm.world, CARROW)) == ["count", "marquis", "duke"]


def test_a_king_needs_three_vassals():
    realm, crown = duchy(), Ennoble(domain="Crown", vassal="Carrow", title="king")
    realm.refuses(crown, "with 3 vassals")
    realm.give(OfferFealty(domain="Gorse", liege="Carrow"))
    realm.answer("agree")
    shown = plain(standing(realm.world, realm.world.get(Domain, CARROW)))
    assert "Qualifies as: King (Crown may grant it)\nNext: Count" in shown
    realm.give(crown)
    assert "Title: King" in realm.sheet(CARROW)
    assert "King" in duchy(settings={"kings_vassals": 2}).give(crown).summary
