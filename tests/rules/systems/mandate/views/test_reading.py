"""What rulers and the DM read: the rules' pages, the overviews and the warnings."""

import pytest

from demesne_rules.campaign.views.rulebook import rules_report
from demesne_rules.engine.audience import DM, Actor, UserId
from demesne_rules.realm.domains.domains import Domain, domain_id
from demesne_rules.systems.mandate.dm.refereeing import Place
from demesne_rules.systems.mandate.leaders.charms import CHARMS
from demesne_rules.systems.mandate.leaders.leading import LeadAction
from demesne_rules.systems.mandate.leaders.legitimacy import RecordLeader
from demesne_rules.systems.mandate.nations.creation import CreateNation
from demesne_rules.systems.mandate.nations.dossier import WritePolicy
from demesne_rules.systems.mandate.views.overview import overview, world_report
from tests.harness.realm import Realm, plain
from tests.rules.systems.mandate.scenes import CITY, NATION, TOWN, roll


def looked_up(w, topic):
    return plain(rules_report(w.world, topic, for_dm=False))


@pytest.mark.parametrize(
    ("topic", "words"),
    [
        ("mandate", "You rule a nation"),
        ("willpower", "Its maximum: the two best Virtues"),
        ("flaw", "cost more to refuse"),
        ("espionage", "it needs a Spy"),
        ("limiters", "the route is by sea"),
        ("magnitude", "Magnitude 3: city"),
        ("size", "Size 5: 3,000 people"),
        ("lose population", "Pool: best Attribute + Flaw"),
    ],
)
def test_the_words_on_a_sheet_can_be_looked_up(w, topic, words):
    assert words in looked_up(w, topic)


def test_every_charm_can_be_looked_up(w):
    assert all(name in looked_up(w, name) for name in CHARMS)


def test_the_world_shows_only_what_sets_a_nation_apart(w):
    w.give(Place(nation=CITY, coastal=True))
    w.give(WritePolicy(domain=CITY, entry="Size", value="0"))
    shown = plain(world_report(w.world))
    assert f"{CITY}: Magnitude 3 (city; on the coast; Size 0)" in shown
    assert f"{TOWN}: Magnitude 2 (market town)" in shown


def test_the_overview_gathers_the_idle_background(w):
    w.give(CreateNation(name="Hamlet", sample=TOWN, run_by="background"))
    idle = overview(w.world).sections[-1]
    assert idle.lines == [("Hamlet", "", "Limit 4, Willpower 6")]


def test_the_dms_report_names_only_the_other_nation(war):
    war.do(NATION, "Attack Military", CITY, roll(6, 4))
    assert f"Limit: 5 → 7\nMilitary of {CITY}: 2 → 1" in war.told(DM)


def test_a_willpower_roll_is_shown_only_if_it_could_matter(w):
    w.recover(CITY)
    assert "Willpower roll" not in w.heard(CITY)
    w.set(CITY, "Willpower 5")
    w.recover(CITY)
    assert "Willpower roll" in w.heard(CITY)


def test_a_leader_who_would_weaken_a_pool_is_seen_to(w):
    w.sorcerer(CITY, "Craft 1, Socialize 3")
    w.queue(CITY, "Improve Culture")
    warning = w.warning(LeadAction(domain=CITY))
    assert "Pool: 3 dice" in warning
    assert "Pool without a leader: 5 dice" in warning


@pytest.mark.parametrize("others", [[], ["liege"]])
def test_the_dm_is_told_when_a_nation_would_lack_land_that_matters(others):
    realm = Realm(systems=["mandate", *others])
    realm.give(CreateNation(name="Thorns"), Actor(UserId(7)))
    assert ("no land" in realm.prompt()) == bool(others)


def test_the_dm_is_told_when_cult_would_count(w):
    ruler = Actor(w.world.get(Domain, domain_id(CITY)).players[0])
    w.give(RecordLeader(domain=CITY, name="Sol", traits="Backing 4, Cult 4"), ruler)
    assert "only if the nation shares the faith" in w.prompt()
