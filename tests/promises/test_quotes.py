"""What `check` quotes is what the order does, in random play under every combination of systems."""

from collections import Counter
from contextlib import suppress
from itertools import combinations
from random import Random

import pytest

from demesne_rules.campaign.check import Unknown, check
from demesne_rules.campaign.decide import decide
from demesne_rules.campaign.forecast import play_ahead
from demesne_rules.campaign.possible import possibilities
from demesne_rules.campaign.turn import Advance
from demesne_rules.engine.audience import Actor
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Matter
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.phrases import PHRASE
from demesne_rules.realm.domains.candidates import Group
from demesne_rules.realm.domains.corulers import HandOver
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.military.forces import Unit, raise_force
from demesne_rules.realm.money.treasury import move_cash
from demesne_rules.systems.mandate.nations.creation import CreateNation
from tests.harness.chance import A_DM, an_answer, an_order, kinds_for
from tests.harness.fuzz import FUZZ
from tests.harness.realm import ASHFORD
from tests.harness.riches import ALL, vassalage

COMBINATIONS = [each for size in range(1, 6) for each in combinations(ALL, size)]


def a_campaign(systems, dice):
    realm = vassalage(systems, dice)
    realm.give(HandOver(domain="Ashford", user=1))
    realm.arrange(lambda game: raise_force(game, ASHFORD, "Raiders", Unit(count=90), at="0808"))
    if "mandate" in systems:
        for name in ("Ashford", "Carrow"):
            realm.give(CreateNation(name=name, magnitude=2))
    return realm.world


def with_other_secrets(world, domain):
    game = Game(world, A_DM, SecretDice("secrets"), listening=False)
    for other in world.all(Domain):
        if other.id != domain:
            move_cash(game, other.id, 777, "A hoard")
    for hex_ in world.all(Hex):
        if hex_.holder != domain:
            game.put(hex_.with_(people=hex_.people * 2))
    return game.finish("").world


def compared(world, order, actor, dice, seen):
    """The world after the order. Unworded, `decide` does not itself consult `check`."""
    quote = check(world, order, actor)
    if quote.refusal:
        with pytest.raises(Refusal) as refused:
            decide(world, order, actor, dice, worded=False)
        assert str(refused.value) == str(quote.refusal)
        seen["refused"] += 1
        return world
    try:
        outcome = decide(world, order, actor, dice, worded=False)
    except Refusal:
        # The DM's rerolls and called events can find that the dice give nothing to play.
        if quote.unknown is Unknown.DICE and not isinstance(order, RulerOrder):
            return world
        raise
    acting = outcome.trail.acted_for
    done = [c for c in outcome.trail.ledger if c.domain == acting or (actor.is_dm and not acting)]
    assert list(quote.changes) == done[: len(quote.changes)], order
    if isinstance(order, RulerOrder):
        if quote.unknown is None:
            # Only what the systems make of it afterwards, such as land won, goes unquoted.
            assert "treasury" not in {change.figure for change in done[len(quote.changes) :]}
            assert all(roll.step == PHRASE for roll in outcome.trail.rolls), order
        if quote.unknown is Unknown.DICE:
            assert outcome.trail.rolls
        if outcome.warning:
            assert quote.warning.report == outcome.warning
        if quote.changes:
            twin = check(with_other_secrets(world, acting), order, actor)
            assert twin.changes == quote.changes, order
            seen["priced"] += 1
    return outcome.world


@pytest.mark.parametrize("systems", COMBINATIONS, ids="+".join)
def test_an_order_does_what_was_quoted(systems):
    seen = Counter()
    for run in range(FUZZ):
        random, dice = Random(f"{systems} {run}"), SecretDice(f"{systems} {run}")
        world = a_campaign(systems, dice)
        for group in random.sample(list(Group), len(Group)):
            domain = world.get(Domain, ASHFORD)
            ruler = Actor(domain.players[0]) if domain.players else A_DM
            offered = list(possibilities(world, domain, ruler, group))
            priced = [each for each in offered if each.quote.changes]
            for pool in (priced, priced, offered, offered):
                if pool:
                    order = random.choice(pool).candidate.order
                    world = compared(world, order, ruler, dice, seen)
            for _ in range(10):
                try:
                    if world.all(Matter) and random.random() < 0.3:
                        order, actor = an_answer(random, world)
                    else:
                        order, actor = an_order(random, world, random.choice(kinds_for(world)))
                except Refusal:
                    continue
                world = compared(world, order, actor, dice, seen)
            with suppress(Refusal):
                turn = Advance(length=random.choice(["week", "month"]))
                world = decide(world, turn, A_DM, dice, worded=False).world
        assert play_ahead(world, random.choice(world.all(Domain)).id)
    assert set(seen) == {"priced", "refused"}
