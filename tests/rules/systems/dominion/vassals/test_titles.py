import pytest

from demesne_rules.engine.audience import Actor, court
from demesne_rules.realm.desk.answers import Answer
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.land.tenure import transfer_land
from demesne_rules.systems.dominion.court.visits import PayVisit
from demesne_rules.systems.dominion.tables import Title
from demesne_rules.systems.dominion.vassals.fealty import OfferFealty
from demesne_rules.systems.dominion.vassals.titles import (
    ClaimTitle,
    Ennoble,
    earned_titles,
    may_grant,
)
from demesne_rules.systems.dominion.views.titles import standing
from tests.harness.realm import ASHFORD, CARROW, Realm, barony, kingdom, plain


def standing_of(realm):
    return plain(standing(realm.world, realm.world.get(Domain, ASHFORD)))


@pytest.mark.parametrize(
    ("title", "dominion", "address", "highest"),
    [
        ("baron", "Barony", "Your Lordship", None),
        ("viscount", "Barony", "Your Lordship", None),
        ("count", "County", "Your Lordship", "baron"),
        ("marquis", "County", "Your Lordship", "baron"),
        ("duke", "Duchy", "Your Grace", "marquis"),
        ("archduke", "Grand Duchy", "Your Grace", "marquis"),
        ("prince", "Principality", "Your Highness", None),
        ("crown prince", "Principality", "Your Royal Highness", None),
        ("king", "Kingdom", "Your Majesty", "crown prince"),
        ("emperor", "Empire", "Your Imperial Majesty", "king"),
    ],
)
def test_names_forms_of_address_and_appointments(title, dominion, address, highest):
    realm = barony("dominion", title=title)
    realm.advance()
    assert f"{address}, the treasury rose" in realm.told()
    assert standing_of(realm).startswith(f"The {dominion} of Ashford")
    grants = [each for each in Title if may_grant(realm.world, ASHFORD, each)]
    assert grants == (list(Title)[: Title(highest).rank + 1] if highest else [])


def climbing():
    """Ashford, a baron under a king, beside two free barons and a victim of many regions."""
    holders = ["Ashford", "Crown", "Elm", "Fen", "Victim", "Victim", "Victim"]
    return Realm(
        systems=["dominion"],
        hexes=[
            {"hex": f"010{n}", "terrain": "plains", "domain": d, "families": 50}
            for n, d in enumerate(holders, 1)
        ],
        domains=[
            {"name": "Ashford", "overlord": "Crown"},
            {"name": "Crown", "title": "king"},
            *({"name": name} for name in ("Elm", "Fen", "Victim")),
        ],
    )


def swear(realm, vassal):
    realm.give(OfferFealty(domain=vassal, liege="Ashford"))
    realm.answer("agree")


def conquer(realm, label, to=ASHFORD):
    realm.arrange(
        lambda game: transfer_land(game, [game.get(Hex, label)], to, "War", conquest=True)
    )


def test_each_rung_needs_its_deed_and_is_not_bestowed_by_itself():
    realm = climbing()
    deeds = [
        ("viscount", lambda: swear(realm, "Elm")),
        ("count", lambda: conquer(realm, "0105")),
        ("marquis", lambda: conquer(realm, "0106")),
        ("duke", lambda: swear(realm, "Fen")),
    ]
    for title, deed in deeds:
        grant = Ennoble(domain="Crown", vassal="Ashford", title=title)
        realm.refuses(grant, "does not qualify")
        deed()
        shown = plain(standing(realm.world, realm.world.get(Domain, ASHFORD)))
        assert f"Qualifies as: {title.title()} (Crown may grant it)" in shown
        assert f"Title: {title.title()}" not in realm.sheet()
        realm.give(grant)
        assert f"Title: {title.title()}" in realm.sheet()
    realm.give(Ennoble(domain="Crown", vassal="Ashford", title="archduke"))
    assert "Your Grace, you rule the Grand Duchy of Ashford" in realm.told()


def test_the_same_region_conquered_twice_counts_once():
    realm = climbing()
    swear(realm, "Elm")
    for to in (ASHFORD, None, ASHFORD):
        conquer(realm, "0105", to)
    assert list(earned_titles(realm.world, ASHFORD)) == ["viscount", "count"]


def test_who_may_grant():
    realm = kingdom()
    realm.refuses(
        Ennoble(domain="Carrow", vassal="Ashford", title="viscount"), "takes a Duke or higher"
    )
    realm.refuses(Ennoble(domain="Carrow", vassal="Ashford", title="baron"), "/fealty grant")
    realm.refuses(Ennoble(domain="Crown", vassal="Carrow", title="viscount"), "already Count")
    realm.refuses(Ennoble(domain="Crown", vassal="Carrow", title="archduke"), "does not qualify")
    climbing().refuses(Ennoble(domain="Crown", vassal="Elm", title="prince"), "not sworn to you")


def test_a_count_who_is_made_a_prince_is_a_count_prince():
    realm = kingdom()
    realm.give(Ennoble(domain="Crown", vassal="Carrow", title="prince"))
    assert "Your Highness" in realm.told(court(CARROW))
    realm.give(PayVisit(domain="Carrow", host="Ashford"))
    assert "400 gp (Count Prince" in realm.prompt()
    assert may_grant(realm.world, CARROW, Title.BARON)


def test_an_independent_ruler_may_take_any_title_and_a_vassal_may_not():
    realm = kingdom()
    realm.arrange(lambda game: [game.put(d.with_(players=(1,))) for d in game.all(Domain)])
    realm.refuses(ClaimTitle(domain="Ashford", title="duke"), "must be granted one", Actor(1))
    realm.give(ClaimTitle(domain="Crown", title="emperor"), Actor(1))
    realm.answer("approve")
    assert "is now Emperor" in realm.notices[0].report.title


def test_a_claim_falls_with_the_claimant_s_independence():
    realm = climbing()
    realm.give(ClaimTitle(domain="Elm", title="emperor"))
    realm.give(OfferFealty(domain="Elm", liege="Crown"))
    realm.give(Answer(matter=realm.matters[1].id, option="agree"))
    realm.refuses(Answer(matter=realm.matters[0].id, option="approve"), "has sworn fealty since")


def test_an_independent_ruler_who_qualifies_is_told_to_claim():
    realm = kingdom(ashford={"overlord": None}, carrow={"title": "baron", "overlord": "Ashford"})
    assert "Qualifies as: Viscount (ask the DM with /title claim)" in standing_of(realm)
