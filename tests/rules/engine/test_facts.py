"""Facts are worded after their order, for each audience apart."""

import pytest

from demesne_rules.engine.audience import DM, EVERYONE, REFEREE, court
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import net_lines
from demesne_rules.engine.refusal import Refusal, WayOut
from demesne_rules.engine.system import Rules, System
from demesne_rules.engine.words.phrases import deal
from demesne_rules.engine.words.reports import Report
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import Charter, World

PHRASES = ("Bells ring.", "Drums beat.", "Horns sound.")
words = Wording()


class Feasted(DomainFact):
    guests: int


@words
def _feasted(fact: Feasted, reader: Reader) -> Report:
    return Report(f"A feast for {fact.guests}", reader.deal(PHRASES), net_lines(fact.changes))


@pytest.fixture
def game():
    rules = Rules([System("feasts", Charter, wording=[words])])
    return Game(World([Charter(name="Test", systems=())], rules), REFEREE, SecretDice("facts"))


def feast(game):
    return Feasted("ash", 12, changes=[game.record("ash", "treasury", 500, 200, "Feast")])


def test_only_its_court_and_the_dm_read_a_domains_changes(game):
    fact = feast(game)
    for audience in (court("ash"), DM, court("elm"), EVERYONE):
        game.tell(audience, fact)
    news = game.finish("").news
    assert [len(each.report.lines) for each in news] == [1, 1, 0, 0]
    assert news[0].report.result == "Treasury: 5 → 2 gp"


def test_no_phrase_comes_again_until_the_others_have(game):
    for _ in range(6):
        game.tell(EVERYONE, feast(game))
    texts = [each.report.text for each in game.finish("").news]
    assert sorted(texts[:3]) == list(PHRASES)
    assert texts[3:] == texts[:3]


def test_unworded_play_deals_no_phrase(game):
    game.worded = False
    game.tell(EVERYONE, feast(game))
    assert deal(game, EVERYONE, PHRASES) in PHRASES
    outcome = game.finish("")
    assert (outcome.news, outcome.edits, len(outcome.trail.notices)) == ([], [], 1)


def test_an_outcome_has_the_first_warning_that_its_sender_would_see(game):
    with game.attempt():
        game.confirm(Feasted("ash", 1))
    game.confirm(Feasted("ash", 2))
    game.confirm(Feasted("ash", 3))
    assert game.finish("").warning.title == "A feast for 2"


def test_a_system_s_listeners_hear_a_signal_in_their_order():
    heard = []
    listeners = (lambda _, n: heard.append(n), lambda _, n: heard.append(-n))
    rules = Rules([System("echoes", Charter, listeners={int: listeners})])
    Game(World([Charter(name="Test", systems=())], rules), REFEREE, SecretDice("")).signal(7)
    assert heard == [7, -7]


def test_a_refusal_keeps_its_cause_apart_from_its_way_out():
    refusal = Refusal("You have no troops.", WayOut("/force hire", "{} finds some."))
    assert refusal.cause == "You have no troops."
    assert str(refusal) == "You have no troops. /force hire finds some."
