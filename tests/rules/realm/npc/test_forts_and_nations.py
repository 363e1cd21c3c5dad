"""What the temperaments do under holdings and under Mandate."""

import pytest

from demesne_rules.engine.audience import court
from demesne_rules.engine.calendar import Clock
from demesne_rules.engine.dice import SecretDice
from demesne_rules.realm.desk.answers import Answer
from demesne_rules.realm.diplomacy.offers import propose
from demesne_rules.realm.diplomacy.relations import are_enemies
from demesne_rules.realm.diplomacy.war_and_peace import act_of_war
from demesne_rules.realm.domains.domains import Domain, domain_id
from demesne_rules.realm.military.forces import forces_of, lose_share
from demesne_rules.realm.military.hiring import TroopsHired
from demesne_rules.realm.npc.appointing import SetTemperament
from demesne_rules.realm.npc.choosing import counsel_of, ranked_moves
from demesne_rules.realm.npc.rivals.hostility import Hostility
from demesne_rules.realm.npc.rivals.memory import Lesson, learn
from demesne_rules.realm.npc.rivals.tables import Act
from demesne_rules.realm.npc.temperaments import Temperament
from demesne_rules.systems.holdings.building.orders import BuildFort
from demesne_rules.systems.mandate.actions.treaties import TreatyOffer
from demesne_rules.systems.mandate.nations.creation import AddSamples
from demesne_rules.systems.mandate.nations.nations import Nation
from demesne_rules.systems.mandate.rounds.agendas import agenda_of
from tests.harness.realm import CARROW, Realm
from tests.rules.realm.npc.test_rivals import border

EMPIRE, POLIS = domain_id("Genericia"), domain_id("Genericopolis")
SPRING = 24


def moves(realm, domain, temperament):
    ruler = realm.world.get(Domain, domain)
    return list(ranked_moves(counsel_of(realm.world, ruler, Temperament(temperament))))


def forts_wanted(temperament, treasury, fort=None):
    realm = border(temperament, "holdings", treasury=treasury, fort=fort)
    realm.arrange(lambda game: game.put(game.one(Clock).with_(week=SPRING)))
    orders = (move.order for move in moves(realm, CARROW, temperament))
    return [(order.kind, order.hex) for order in orders if isinstance(order, BuildFort)]


@pytest.mark.parametrize(
    ("temperament", "treasury", "forts"),
    [
        ("warlord", 8000, []),
        ("warlord", 8200, [("wooden fort", "0301")]),
        ("schemer", 90_000, [("stone tower", "0301")]),
        ("caretaker", 900_000, []),
    ],
)
def test_a_first_fort_is_the_best_that_the_purse_allows(temperament, treasury, forts):
    """A Wooden Fort is 5,000d and 1,500d for laborers, and the purse is 80% of the treasury."""
    assert forts_wanted(temperament, treasury) == forts


def test_a_builder_claims_free_land_and_the_others_enlarge():
    claim, enlargement = ("wooden fort", "0401"), ("manorhouse", "0301")
    assert forts_wanted("builder", 40_000, "wooden fort") == [claim, enlargement]
    for temperament in ("warlord", "schemer"):
        assert forts_wanted(temperament, 40_000, "wooden fort") == [enlargement]


def samples():
    realm = Realm(SecretDice("a"), systems=["mandate"])
    realm.give(AddSamples(background=False))
    realm.arrange(lambda game: game.put(game.get(Nation, EMPIRE).with_(limit=0)))
    return realm


@pytest.mark.parametrize(
    ("temperament", "wants", "shuns"),
    [
        ("builder", {"Open Trade", "Improve Culture"}, {"Declare War", "Plant Spies"}),
        ("warlord", {"Improve Military", "Declare War"}, {"Open Trade", "Plant Spies"}),
        ("schemer", {"Plant Spies", "Peace Agreement"}, {"Declare War", "Increase Magnitude"}),
        ("caretaker", set(), {"Improve Culture", "Improve Military", "Open Trade"}),
    ],
)
def test_each_temperament_has_actions_of_its_own(temperament, wants, shuns):
    actions = {getattr(m.order, "action", "") for m in moves(samples(), EMPIRE, temperament)}
    assert wants <= actions
    assert not shuns & actions


def test_a_nation_bears_more_strain_to_attack():
    realm = samples()
    realm.arrange(lambda game: act_of_war(game, EMPIRE, POLIS))
    realm.arrange(lambda game: game.put(game.get(Nation, EMPIRE).with_(limit=5)))
    actions = {getattr(move.order, "action", "") for move in moves(realm, EMPIRE, "warlord")}
    assert "Attack Military" in actions


def test_a_nation_under_strain_has_no_ambitions():
    realm = samples()
    realm.arrange(lambda game: game.put(game.get(Nation, EMPIRE).with_(limit=6)))
    assert {move.order.action for move in moves(realm, EMPIRE, "warlord")} == {"Maintain Peace"}


def test_a_war_on_a_player_waits_for_the_desk_and_keeps_its_place_in_the_queue():
    realm = samples()
    for domain in realm.world.all(Domain):
        if domain.id != EMPIRE:
            realm.arrange(lambda game, domain=domain: game.put(domain.with_(players=(1,))))
    realm.give(SetTemperament(domain="Genericia", temperament="warlord"))
    realm.arrange(lambda game: learn(game, Lesson(EMPIRE, POLIS, Act.ATTACK), 0))
    realm.advance(times=2)
    (plot,) = [matter for matter in realm.matters if isinstance(matter.question, Hostility)]
    realm.give(Answer(matter=plot.id, option="approve"))
    assert agenda_of(realm.world, EMPIRE).plans[-1].action == "Declare War"


def test_a_weary_nation_agrees_to_peace():
    realm = samples()
    realm.give(SetTemperament(domain="Genericia", temperament="builder"))
    realm.arrange(lambda game: act_of_war(game, POLIS, EMPIRE))
    offer = TreatyOffer(domain=EMPIRE, sender=POLIS, tie="war", turns=0)
    realm.arrange(lambda game: propose(game, offer))
    realm.advance("week")
    assert not are_enemies(realm.world, POLIS, EMPIRE)


def test_a_short_garrison_is_hired_into_with_some_to_spare():
    """A Manorhouse needs 20, and a quarter more is 25."""
    realm = border("caretaker", "holdings", fort="manorhouse", treasury=50_000)
    realm.arrange(lambda game: lose_share(game, forces_of(game, CARROW), 3, "A raid"))
    realm.advance("week")
    assert realm.fact(TroopsHired, court(CARROW)).unit.count == 8
