"""What the first format kept apart in each system becomes one relation."""

from demesne_rules.engine.upgrades.realm.relations import ONE_RELATION


def upgraded(*, ties=(), pacts=(), systems=("mandate",), at_war=False):
    bonds = {
        f"{tie}\na\nb": {"tie": tie, "maker": "b", "other": "a", "timer": timer}
        for tie, timer in ties
    }
    agreed = {
        f"a\nb\n{kind}": {"proposer": "a", "partner": "b", "kind": kind, "sealed": sealed}
        for kind, sealed in pacts
    }
    return ONE_RELATION.world(
        {kind: {} for kind in ONE_RELATION.kinds}
        | {
            "charter": {"": {"systems": list(systems)}},
            "mandate.bond": bonds,
            "liege.pact": agreed,
            "dominion.lordship": {"a": {"domain": "a", "at_war": at_war}},
        }
    )


def test_war_wins_over_all_but_the_trade_that_the_ledger_holds():
    pacts = [("alliance", 36), ("marriage", None), ("trade agreement", 36)]
    world = upgraded(ties=[("war", None)], pacts=pacts)
    assert world["relation"] == {"a\nb": {"one": "b", "other": "a", "footing": "war"}}
    assert (list(world["liege.pact"]), world["mandate.bond"]) == (["a\nb\ntrade agreement"], {})


def test_an_alliance_under_both_systems_has_no_term():
    world = upgraded(ties=[("alliance", 2), ("pact", None)], pacts=[("alliance", 0)])
    assert world["relation"]["a\nb"]["footing"] == "alliance"
    assert [(b["tie"], b["timer"]) for b in world["mandate.bond"].values()] == [("pact", 5)]


def test_an_unsealed_alliance_is_none_yet():
    assert upgraded(pacts=[("alliance", None)])["relation"] == {}


def test_the_war_of_nations_that_are_switched_off_waits_for_them():
    world = upgraded(ties=[("war", None)], pacts=[("alliance", 36)], systems=("liege",))
    assert world["relation"]["a\nb"]["footing"] == "alliance"
    assert world["mandate.recess"] == {"": {"wars": [["b", "a"]]}}


def test_a_call_to_arms_is_a_war_without_an_enemy():
    world = upgraded(at_war=True)
    assert world["relation"] == {"a": {"one": "a", "other": None, "footing": "war"}}
    assert world["dominion.lordship"] == {"a": {"domain": "a"}}
