from demesne_rules.campaign.possible import possibilities
from demesne_rules.campaign.rules import RULES
from demesne_rules.campaign.views.home import at_a_glance
from demesne_rules.campaign.views.possible import options
from demesne_rules.engine.audience import REFEREE, court
from demesne_rules.engine.dice import SecretDice
from demesne_rules.realm.desk.absence import GoAway
from demesne_rules.realm.desk.stances import SetStance
from demesne_rules.realm.diplomacy.tribute import Tribute
from demesne_rules.realm.diplomacy.war_and_peace import start_war
from demesne_rules.realm.domains.candidates import Group
from demesne_rules.realm.domains.corulers import HandOver
from demesne_rules.realm.domains.domains import Domain, Estate, called
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.hexes import home_of
from demesne_rules.realm.military.forces import Unit, forces_of, raise_force
from demesne_rules.realm.military.sieges.plunder import Prize
from demesne_rules.realm.military.sieges.sieges import Siege
from demesne_rules.realm.money.treasury import move_cash
from demesne_rules.systems.dominion.confidence.bands import set_agents
from demesne_rules.systems.liege.pacts.pacts import Pact, PactKind
from demesne_rules.systems.mandate.actions.queueing import QueueAction
from demesne_rules.systems.mandate.rounds.agendas import DrawnEvent, agenda_of
from demesne_rules.systems.mandate.tables import MandateTables
from tests.harness.realm import ASHFORD, CARROW, barony, plain
from tests.harness.riches import rich
from tests.harness.sieges import Front

EXCUSED = {
    "Invite": "It names a person on the server, whom the rules cannot list.",
    "Leave": "It is about a player, and not the domain.",
    "Retire": "It rests on characters and levels that only their sheets hold.",
    "RecordLeader": "It copies a character's sheet.",
    "Rebuild": "It places all of a nation's dots, for which there is no stand-in.",
    "SetStanding": "It is a form of preferences, with no price.",
    "WritePolicy": "It is a form of notes, with no price.",
}


def offered(realm, group=None):
    return list(possibilities(realm.world, realm.world.get(Domain, ASHFORD), REFEREE, group))


def listing(realm, group=None):
    return plain(options(realm.world, realm.world.get(Domain, ASHFORD), REFEREE, group))


def _more_business(game):
    game.put(game.get(Estate, ASHFORD).with_(belongings=("a lute",)))
    game.put(Pact(proposer=ASHFORD, partner=CARROW, kind=PactKind.MARRIAGE))
    game.put(
        agenda_of(game, ASHFORD).with_(
            events=(DrawnEvent(id="e", event=game.tables(MandateTables).events[0].name),)
        )
    )


def _a_war(game):
    home, theirs = (home_of(game, each).id for each in (ASHFORD, CARROW))
    start_war(game, ASHFORD, CARROW)
    raise_force(game, ASHFORD, "Besiegers", Unit(count=900), at=theirs)
    game.put(Siege(hex=theirs, besieger=ASHFORD, defender=CARROW, walls="town"))
    game.put(Siege(hex=home, besieger=CARROW, defender=ASHFORD, walls="town"))
    game.put(Prize(domain=ASHFORD, hex=home, land=(home,), week=0, last_turn=game.turn))


def test_every_ruler_s_order_is_offered_or_excused():
    realm = rich()
    found = offered(realm)
    realm.arrange(_more_business)
    realm.give(QueueAction(domain="Ashford", action="Levy Taxes"))
    realm.give(HandOver(domain="Ashford", user=1))
    realm.give(GoAway(domain="Ashford"))
    found += offered(realm)
    realm.arrange(_a_war)
    found += offered(realm, Group.ARMY) + offered(realm, Group.NEIGHBOURS)

    names = {type(each.candidate.order).__name__ for each in found}
    assert {kind.__name__ for kind in RULES.kinds(RulerOrder).values()} - names == set(EXCUSED)
    for order, asks in ((each.candidate.order, each.candidate.asks) for each in found):
        assert set(asks) <= set(type(order).model_fields)
        assert type(order)(**order.model_dump()).domain == "Ashford"


def test_each_order_is_listed_under_its_own_group():
    realm = rich()
    realm.arrange(_more_business)
    realm.arrange(_a_war)
    for group in Group:
        assert {each.candidate.group for each in offered(realm, group)} == {group}


def test_the_list_gives_a_price_or_the_reason():
    realm = barony("dominion", treasury=0)
    assert "Declare a holiday: 3,000 gp in services" in listing(realm)
    assert "Not now (" in listing(realm)
    assert "Muster peasants (Peasants muster only in war." in listing(realm, Group.ARMY)
    assert "no orders in that group" in listing(realm, Group.NATION)


def test_a_nation_s_action_is_listed_with_what_it_will_cost():
    assert "Levy Taxes (when it is played, Limit +" in listing(rich(), Group.NATION)


def test_no_secret_changes_the_list():
    realm = rich()
    before = offered(realm)
    realm.dice = SecretDice("another campaign")
    realm.arrange(lambda game: set_agents(game, ASHFORD, 5))
    realm.arrange(lambda game: move_cash(game, CARROW, 10**7, "A hoard"))
    realm.arrange(lambda game: raise_force(game, CARROW, "Host", Unit(count=900), at="0808"))

    def shown(candidate):
        return candidate._replace(menus={ask: list(menu) for ask, menu in candidate.menus.items()})

    def told(found):
        return [
            (shown(c), str(q.refusal), q.changes, q.warning and q.warning.report) for c, q in found
        ]

    assert told(offered(realm)) == told(before)


def subjects(realm, label):
    return {c.subject: c for c, _ in offered(realm) if c.label == label}


def test_a_war_and_its_sieges_are_seen_at_a_glance_by_both_sides():
    front = Front().besieging()
    for side, enemy in ((ASHFORD, "Carrow"), (CARROW, "Ashford")):
        view = front.world.seen_by(court(side))
        lines = [line.plain for line in at_a_glance(view, view.get(Domain, side), [])]
        assert f"At war with: {enemy}" in lines
        assert any(line.startswith("Siege of The Chase") for line in lines)


def test_a_march_is_offered_home_to_the_enemy_and_to_places_nearby():
    goals = list(subjects(Front(at="0102").at_war(), "March")["Host"].menus["to"])
    assert goals[:2] == ["Ashford", "Carrow"]
    assert goals.index("The Vale") < goals.index("The Chase") < goals.index("Dunmere")
    assert "Hex 0103" in goals
    assert "Ashford" not in subjects(Front(at="0101"), "March")["Host"].menus["to"]


def test_a_camp_is_merged_by_one_order_and_no_morale_is_quoted_for_it():
    front = Front(at="0101")
    front.muster(ASHFORD, "Van", 10, "0101")
    front.order(subjects(front, "Merge forces")["all into Host"].order)
    assert [force.name for force in forces_of(front.world, ASHFORD)] == ["Host"]
    assert "morale" not in listing(front, Group.ARMY)


def test_a_standing_order_says_what_silence_means_now():
    realm = Front()
    assert "keep them if you can pay" in subjects(realm, "Set a standing order")["holidays"].effect
    realm.order(SetStance(domain="Ashford", decision="holidays", answer="skip"))
    assert "no answer: skip" in subjects(realm, "Set a standing order")["holidays"].effect


def test_each_answer_of_a_standing_order_says_what_it_does():
    orders = subjects(Front(), "Set a standing order")
    assert orders["holidays"].meanings["keep"] == "Pay for each feast"
    for order in orders.values():
        assert all(order.meanings[answer] for answer in order.menus["answer"])


def test_a_tie_with_any_neighbour_can_be_ended_and_enemies_are_attacked_first():
    front = Front(at="0101")
    dunmere = called(front.world, "Dunmere").id

    def allowed(label):
        return [c.subject for c, quote in offered(front) if c.label == label and quote.allowed]

    front.order(subjects(front, "Offer tribute")["Dunmere"].order)
    assert (allowed("Take back an offer"), allowed("Stop tribute")) == (["Dunmere"], [])
    tribute = Tribute(payer=ASHFORD, payee=dunmere, basis="tribute", monthly=100, months=3)
    front.arrange(lambda game: game.put(tribute))
    assert allowed("Stop tribute") == ["Dunmere"]
    front.arrange(lambda game: start_war(game, ASHFORD, dunmere))
    assert next(iter(subjects(front, "Attack"))).startswith("Dunmere with")
