from contextlib import suppress
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from demesne_rules.campaign.configuration import Configure
from demesne_rules.campaign.decide import decide
from demesne_rules.campaign.systems import SYSTEMS
from demesne_rules.campaign.turn import Advance
from demesne_rules.engine.audience import EVERYONE, REFEREE, Actor, court
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.matters import Matter, Stage
from demesne_rules.engine.model import CourtEntity, Frozen
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.desk.answers import Answer, form_of, options_of
from demesne_rules.realm.domains.asking import Found
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.incidents.uprisings import Suppress
from demesne_rules.realm.money.treasury import Treasury
from demesne_rules.systems.dominion.court.holidays import DeclareHoliday
from demesne_rules.systems.holdings.forts.manning import Levy
from demesne_rules.systems.liege.foraging.forage import Forage
from tests.harness.realm import ASHFORD, barony
from tests.harness.riches import vassalage

NAMES = [system.name for system in SYSTEMS]
# Each system alone, each pair, and all at once.
COMBINATIONS = [c for size in (1, 2, len(NAMES)) for c in combinations(NAMES, size)]


def test_deciding_leaves_the_old_world_as_it_was():
    realm = barony(*NAMES)
    before = list(realm.world)

    outcome = decide(realm.world, Advance(length="season"), REFEREE, SecretDice("x"))

    assert list(realm.world) == before != list(outcome.world)


def test_an_order_writes_only_what_it_changed():
    outcome = barony(*NAMES).give(DeclareHoliday(name="Feast"))
    of_wording = {"deck", "asides", "roll-counts", "gazette.next"}
    written = {edit.kind.tag for edit in outcome.edits} - of_wording
    assert written == {"treasury", "dominion.confidence"}


def test_an_order_of_a_system_that_is_off_is_refused():
    with pytest.raises(Refusal, match="liege rules, which are switched off"):
        barony("dominion").give(Forage())


def test_a_turn_stops_at_the_next_boundary_of_its_length():
    realm = barony("dominion")
    weeks = []
    for length in ("week", "month", "season", "season"):
        realm.advance(length)
        weeks.append(realm.world.week)
    assert weeks == [1, 4, 12, 24]


def test_a_view_holds_only_what_its_viewer_may_know(dice):
    realm = barony(*NAMES, dice=dice)
    realm.give(Found(name="Carrow"), Actor(7))
    realm.answer("approve")
    dice.visitor(1)
    realm.advance()

    own = realm.world.seen_by(court(ASHFORD))
    assert len(own.all(Domain)) == 2
    assert {e.domain for e in own if isinstance(e, CourtEntity)} == {ASHFORD}
    assert realm.matters
    assert not [matter for matter in own.all(Matter) if matter.stage is Stage.EVENT]
    assert not realm.world.seen_by(EVERYONE).all(Treasury)


@pytest.mark.parametrize("systems", COMBINATIONS, ids="+".join)
@settings(max_examples=4)
@given(st.randoms(use_true_random=True))
def test_random_play_never_crashes_and_the_ledgers_add_up(systems, random):
    busy = {"encounters": {"positive_from": 12}}
    realm = barony(*systems, dice=SecretDice(str(random.random())), settings=busy, treasury=5000)
    orders = [
        Forage(domain="Ashford"),
        Suppress(domain="Ashford"),
        DeclareHoliday(domain="Ashford", name="Feast"),
    ]
    for _ in range(8):
        realm.advance(random.choice(["week", "month", "season", "season"]))
        for _ in range(12):
            order = random.choice(orders)
            if realm.matters and random.random() < 0.9:
                matter = random.choice(realm.matters)
                if matter.stage is not Stage.DECISION:
                    assert len(form_of(realm.world, matter)) <= 5
                option = random.choice(options_of(realm.world, matter))
                order = Answer(matter=matter.id, option=option.id, words="Charge.")
            with suppress(Refusal):
                realm.give(order)
        assert realm.sheet().startswith("Ashford")


def every_model(base=Frozen):
    for kind in base.__subclasses__():
        yield kind
        yield from every_model(kind)


def test_no_field_s_bound_is_overridden_by_a_looser_one_in_its_type():
    loosened = []
    for kind in every_model():
        for name, field in kind.model_fields.items():
            for bound, strictest in (("ge", max), ("le", min)):
                given = [getattr(each, bound) for each in field.metadata if hasattr(each, bound)]
                if given and given[-1] != strictest(given):
                    loosened.append(f"{kind.__name__}.{name}")
    assert loosened == []


def test_nothing_is_neither_a_coin_nor_a_levy():
    vassalage(("holdings",)).refuses(
        Configure(setting="holdings.coin", value="0"), "at least 0.01 gp"
    )
    with pytest.raises(Refusal, match="count: it must be at least 1"):
        Levy(count="0")
