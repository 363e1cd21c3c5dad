"""Seeded play in which every nation tries anything, and nobody is bound to answer."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from demesne_rules.campaign.scenario import Scenario
from demesne_rules.campaign.simulation import simulate
from demesne_rules.engine.audience import court
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.desk.answers import Answer, options_of
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.systems.mandate.actions.deeds import Deed
from demesne_rules.systems.mandate.actions.legality import check_situation, objection
from demesne_rules.systems.mandate.actions.rehearsal import after_queue, open_targets
from demesne_rules.systems.mandate.dm.refereeing import Destroy
from demesne_rules.systems.mandate.leaders.leading import LeadAction
from demesne_rules.systems.mandate.nations.backgrounds import patron_dots
from demesne_rules.systems.mandate.nations.nations import Nation, Pool, magnitude, nations
from demesne_rules.systems.mandate.nations.traits import ABILITIES
from demesne_rules.systems.mandate.rounds.agendas import Plan, Round
from demesne_rules.systems.mandate.rounds.records import Played, figures
from demesne_rules.systems.mandate.tables import MandateTables
from tests.rules.systems.mandate.scenes import CITY, POLIS, SAMPLES, TOWN, Nations


def any_open_action(stage, random, domain):
    actions = stage.tables(MandateTables).actions
    for entry in random.sample(actions, len(actions)):
        if not entry.aimed:
            if not objection(check_situation, Deed(stage, domain.id, Plan(action=entry.name))):
                return entry, ""
        elif targets := list(open_targets(stage, domain.id, entry)):
            return entry, random.choice(targets).name
    raise AssertionError(f"{domain.name} can do nothing")


def try_anything(w, random, domain):
    entry, target = any_open_action(after_queue(w.world, domain.id), random, domain)
    one, other = random.sample(ABILITIES, 2)
    options = {
        "Perform Research": {"traits": f"{one} (Open Trade)"},
        "Reallocate Resources": {"traits": f"{one} +1, Valor +1"},
        "Reorganize Society": {"traits": f"{one} +1, {other} -1"},
        "Found Dominion": {"name": f"Colony {random.randrange(3)}"},
    }
    w.queue(domain.name, entry.name, target, **options.get(entry.name, {}))
    w.give(LeadAction(domain=domain.name, stunt=("", "A flourish")[random.randrange(2)]))


def check_the_books(w):
    sums = Counter()
    for change in w.ledger:
        sums[change.domain, change.figure] += change.amount
    for nation in w.world.all(Nation):
        own, size = nation.domain, magnitude(w.world, nation.domain)
        assert all(sums[own, name] == value for name, value in figures(w.world, own).items())
        held = {p: nation.unspent[p] + nation.spent(p) + nation.lost[p] for p in Pool}
        assert held[Pool.INTERNAL] == 5 * size
        assert held[Pool.PATRON] == 3 * patron_dots(w.world, own)
        assert held[Pool.EXTERNAL] <= 3 * size
        assert max(map(nation.rating, ABILITIES)) <= size
        assert f"Magnitude: {size}" in w.page(w.world.get(Domain, own).name)


def check_the_records(w, ledger):
    """Each court reads every line that the round wrote in its books, and no other."""
    for domain in nations(w.world):
        if domain.players:
            told = w.facts(Played, court(domain.id))
            changes = [change for fact in told for change in fact.changes]
            assert changes == [change for change in ledger if change.domain == domain.id]


@pytest.mark.parametrize("seed", range(4))
def test_random_play_keeps_the_books(seed):
    random = Random(seed)
    w = Nations(event_source="rivals", difficulty=-seed, treaty_consent=seed == 1, brisk=True)
    w.configure(round=("season", "year")[seed % 2])
    w.dice.always.clear()
    w.sorcerer(POLIS, "Motes 30, War 4, Socialize 4, Melee 4", "Charisma")
    for turn in range(14):
        for domain in nations(w.world):
            for _ in range(3):
                with suppress(Refusal):
                    try_anything(w, random, domain)
        for matter in random.sample(w.matters, len(w.matters) // 2):
            with suppress(Refusal):
                w.give(
                    Answer(matter=matter.id, option=random.choice(options_of(w.world, matter)).id)
                )
        if turn == 9:
            w.give(Destroy(nation=random.choice(nations(w.world)).name))
        start = len(w.ledger)
        w.advance("season")
        check_the_books(w)
        check_the_records(w, w.ledger[start:])
    assert w.world.one(Round).number == 15


def test_a_simulation_takes_every_default_and_ends():
    orders = [
        {"week": 1, "order": "mandate-samples", "background": False},
        {"week": 2, "order": "mandate-act", "domain": CITY, "action": "Open Trade", "target": TOWN},
    ]
    results = simulate(Scenario(name="Mandate", systems=["mandate"], orders=orders), 24, [1])
    assert (results.refusals, set(results.runs[0])) == ([], set(SAMPLES))
