"""Random orders under every combination of systems, through the service and a real database."""

import asyncio
import json
import shutil
import sqlite3
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from itertools import combinations, count
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, assume, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from demesne_bot.service import orders, undo
from demesne_bot.service.lifecycle import campaigns
from demesne_bot.service.store import Store
from demesne_rules.campaign.decide import decide
from demesne_rules.campaign.document import from_document, to_document
from demesne_rules.campaign.scenario import Scenario
from demesne_rules.campaign.soundness import check_references, check_sheets, rehearse
from demesne_rules.campaign.turn import Advance
from demesne_rules.engine.audience import Actor, court
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.matters import Matter
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.books.adjusting import Adjust
from demesne_rules.realm.desk.answers import Answer
from demesne_rules.realm.desk.approvals import holding_up_the_turn
from demesne_rules.realm.desk.deadlines import GiveTime, open_matters
from demesne_rules.realm.domains.asking import Found
from demesne_rules.realm.domains.corulers import RULER_LIMIT, HandOver, Invite
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.views.figures.catalogue import every_figure
from demesne_rules.realm.views.sheet import domain_sheet
from tests.harness.chance import A_DM, an_answer, an_order, kinds_for
from tests.harness.fuzz import FUZZ
from tests.harness.heavy import checked_world, whole_export
from tests.harness.kept import FULL, campaigns_in, store_at, unpack
from tests.harness.riches import ALL, figures, rich, vassal_lands

COMBINATIONS = [each for size in range(1, 6) for each in combinations(ALL, size)]
SEEDS = st.integers(0, 2**32)
files = count()


class Campaign(RuleBasedStateMachine):
    def __init__(self, empty_database, folder, systems, played):
        super().__init__()
        self.runner, self.path, self.played = asyncio.Runner(), folder / f"{next(files)}.db", played
        shutil.copy(empty_database, self.path)
        self.systems, self.tokens, self.earlier, self.store = systems, count(), [], None

    @initialize(number=SEEDS)
    def begin(self, number):
        # Hypothesis starts with the simplest run of all, in which one rule is repeated.
        assume(number)
        self.dice = SecretDice(str(number))
        self.store = Store(self.path, lambda: datetime.now(UTC), lambda _: self.dice)
        self.runner.run(self.store.database.migrate())
        self.reader = sqlite3.connect(self.path)
        scenario = Scenario(name="Random", **vassal_lands(self.systems))
        self.runner.run(campaigns.start(self.store, 1, scenario, None))
        self.give(HandOver(domain="Ashford", user=1), A_DM)
        self.give(Advance(), A_DM)
        self.order(number)

    @property
    def world(self):
        return self.runner.run(self.store.snapshot(1)).world

    def sql(self, query):
        return self.reader.execute(query).fetchall()

    def stored(self):
        return self.sql("SELECT * FROM entities ORDER BY 2, 3"), self.sql("SELECT * FROM ledger")

    def give(self, order, actor):
        async def carry_out():
            async with self.store.holding(1) as held:
                await orders.carry_out(self.store, held, actor, order, str(next(self.tokens)))

        before, entries = self.stored(), self.sql("SELECT id FROM journal")
        self.runner.run(carry_out())
        if self.sql("SELECT id FROM journal") == entries:
            # An order that changes nothing is not journalled, so undo passes over it.
            assert self.stored() == before
        else:
            self.earlier.append(before)
        self.played.append(order.tag)

    def give_one_of(self, make):
        """Most random orders are refused, which is tried on the rules alone."""
        world = self.world
        for _ in range(20):
            with suppress(Refusal):
                order, actor = make(world)
                decide(world, order, actor, self.dice)
                break
        else:
            return
        self.give(order, actor)

    @rule(number=SEEDS)
    def order(self, number):
        random = Random(f"{number} {self.systems} {len(self.earlier)}")
        for _ in range(3):
            self.give_one_of(lambda world: an_order(random, world, random.choice(kinds_for(world))))

    @precondition(lambda self: self.world.all(Matter))
    @rule(number=SEEDS)
    def answer(self, number):
        self.give_one_of(partial(an_answer, Random(number)))

    @precondition(lambda self: self.world.all(Matter))
    @rule(number=SEEDS, times=st.integers(9, 14))
    def extend_one_matter_again_and_again(self, number, times):
        name, matter = Random(number).choice(open_matters(self.world))
        if matter.question.closes(self.world) is None:
            for _ in range(times):
                self.give(GiveTime(matter=name), A_DM)

    @precondition(lambda self: not holding_up_the_turn(self.world))
    @rule(length=st.sampled_from(["month", "season", "week"]))
    def turn(self, length):
        self.give(Advance(length=length), A_DM)

    @precondition(lambda self: self.sql("SELECT 1 FROM journal WHERE undoable"))
    @rule()
    def undo_restores_the_exact_state(self):
        offer = self.runner.run(undo.preview(self.store, 1, A_DM, undo.Reach.ORDER))
        self.runner.run(undo.undo(self.store, 1, A_DM, offer.first, offer.last, False))
        assert self.stored() == self.earlier.pop()

    @invariant()
    def the_books_balance_and_no_count_is_negative(self):
        world = self.world
        lines = self.sql("SELECT domain, figure, sum(after - before) FROM ledger GROUP BY 1, 2")
        sums = {(domain, figure): total for domain, figure, total in lines}
        for domain in world.all(Domain):
            assert domain_sheet(world.seen_by(court(domain.id)), domain).title
            for figure in every_figure(world, domain):
                assert not figure.dial or figure.value >= min(0, figure.dial.least), figure
                # A hex's people share the ledger of all the domain's.
                if figure.ledger and not figure.name.startswith("People in"):
                    assert sums.get((domain.id, figure.ledger), 0) == figure.value, figure

    def teardown(self):
        if self.store is None:
            return
        try:
            imported = checked_world(whole_export(self.store))
            assert list(imported) == list(self.world)
        finally:
            self.reader.close()
            self.runner.run(self.store.database.close())
            self.runner.close()


@pytest.mark.parametrize("systems", COMBINATIONS, ids="+".join)
def test_random_play_keeps_every_invariant(empty_database, tmp_path, systems):
    played = []
    machine = seed(" ".join(systems))(lambda: Campaign(empty_database, tmp_path, systems, played))
    quick = settings(
        max_examples=FUZZ,
        stateful_step_count=12,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(machine, settings=quick, _min_steps=12)
    assert len(played) > 3


@pytest.mark.parametrize("kept", campaigns_in(FULL), ids=str)
@pytest.mark.parametrize("number", range(FUZZ))
async def test_whatever_a_busy_campaign_exports_is_imported(tmp_path, kept, number):
    random = Random(f"{kept} {number}")
    async with store_at(unpack(FULL, tmp_path / "busy.db")) as store:
        world = (await store.snapshot(kept.number)).world
        favourite = random.choice([m for m in world.all(Matter) if not m.question.closes(world)])
        for token in range(100):
            async with store.holding(kept.number) as held:
                world = held.world
                with suppress(Refusal):
                    if token % 4 == 0:
                        names = {matter.id: name for name, matter in open_matters(world)}
                        order, actor = GiveTime(matter=names.get(favourite.id, "?")), A_DM
                    else:
                        order, actor = an_order(random, world, random.choice(kinds_for(world)))
                    await orders.carry_out(store, held, actor, order, f"random:{token}")
        world = (await store.snapshot(kept.number)).world
        export = whole_export(store, kept.number)
    assert list(checked_world(export)) == list(world)


def check_as_an_import_does(world):
    document = to_document((e.tag, e.key, e.model_dump_json()) for e in world)
    assert [entity for entity, _ in from_document(map(json.loads, document))] == list(world)
    check_references(world)
    check_sheets(world)
    rehearse(world, SecretDice("import"))


@pytest.mark.parametrize("end", ["least", "most"])
def test_a_domain_with_every_figure_at_its_limit_is_imported(end):
    realm = rich()
    for figure in figures(realm).values():
        if figure.dial:
            limit = getattr(figure.dial, end)
            amount = str(limit // 100 if figure.money else limit)
            with suppress(Refusal):
                realm.give(
                    Adjust(domain="Ashford", figure=figure.name, amount=amount, reason="Why")
                )
    check_as_an_import_does(realm.world)


def test_a_domain_that_is_taken_over_with_all_its_invitations_out_is_imported():
    realm = rich()
    realm.give(Found(name="Crown"), Actor(100))
    for user in range(1, RULER_LIMIT + 1):
        realm.give(Invite(domain="Crown", user=user, guest="A friend"))
    for matter in realm.matters[-RULER_LIMIT - 1 :]:
        realm.give(Answer(matter=matter.id, option="approve"))
    assert max(len(domain.players) for domain in realm.world.all(Domain)) == RULER_LIMIT + 1
    check_as_an_import_does(realm.world)
