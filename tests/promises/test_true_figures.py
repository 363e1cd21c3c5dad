"""Every figure that is posted is true, in random play under every combination of systems."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from demesne_rules.campaign.check import carry_out
from demesne_rules.campaign.configuration import SwitchSystem
from demesne_rules.campaign.rules import RULES
from demesne_rules.campaign.turn import Advance
from demesne_rules.engine.audience import REFEREE
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.matters import Matter
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Section
from demesne_rules.realm.domains.corulers import HandOver
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.military.forces import Unit, raise_force
from demesne_rules.systems.dominion.economy.government import SetTax, TaxSet
from demesne_rules.systems.dominion.economy.statement import Statement
from demesne_rules.systems.mandate.actions.queueing import QueueAction, QueueChanged
from demesne_rules.systems.mandate.nations.creation import CreateNation
from tests.harness.arrows import arrows_in, is_true, texts_of
from tests.harness.chance import A_DM, an_answer, an_order, kinds_for
from tests.harness.fuzz import FUZZ
from tests.harness.realm import ASHFORD, Realm, barony
from tests.harness.riches import ALL, vassal_lands
from tests.harness.statements import BALANCES, statement_faults
from tests.harness.witness import Witness

COMBINATIONS = [each for size in range(1, 6) for each in combinations(ALL, size)]
TURNS = 7


class Audit:
    """Gives orders, and notes each thing that their posts get wrong."""

    def __init__(self, realm):
        self.world, self.dice, self.ledger = realm.world, realm.dice, list(realm.ledger)
        self.faults, self.checked = [], Counter()
        self.last_statement = {}
        """How long the ledger was at each domain's."""

    def give(self, order, actor=A_DM):
        game = Witness(self.world, actor, self.dice)
        self.read(game, game.finish(carry_out(game, order)))

    def read(self, game, outcome):
        self.world, earlier = outcome.world, len(self.ledger)
        self.ledger += outcome.trail.ledger
        everyone = [domain.id for domain in self.world.all(Domain)]
        self._arrows([outcome.summary], game, everyone)
        for at, (audience, _, fact, report) in enumerate(outcome.news):
            own = [audience.key] if audience.kind == "court" else everyone
            # A nation's queue repeats its warnings: what each action will cost in the round.
            texts = [] if isinstance(fact, QueueChanged) else texts_of(report)
            if isinstance(fact, Statement):
                self._statement(report, fact.domain, earlier + game.lines_when_told[at])
                # Its balances reach back beyond this order, and have just been checked.
                parts = (part for text in texts for part in text.split(" · "))
                texts = [part for part in parts if part.split(": ")[0].lower() not in BALANCES]
            self._arrows(texts, game, own)
        # A question on the DM's desk, like a warning, tells only what would happen.
        for matter in self.world.all(Matter):
            if matter.audience.kind == "court" and not game.start.find(Matter, matter.id):
                self._arrows(texts_of(matter.present(self.world)), game, [matter.audience.key])
        if not self.world.plays("dominion"):
            self.last_statement.clear()

    def _arrows(self, texts, game, domains):
        for text in texts:
            for arrow in arrows_in(text):
                self.checked["arrows"] += 1
                if not is_true(arrow, game, domains):
                    self.faults.append(text)

    def _statement(self, report, domain, end):
        self.checked["statements"] += 1
        start, self.last_statement[domain] = self.last_statement.get(domain), end
        for figure in BALANCES:
            lines = {
                at: change
                for at, change in enumerate(self.ledger[:end])
                if (change.domain, change.figure) == (domain, figure)
            }
            since = None if start is None else [c for at, c in lines.items() if at >= start]
            faults = statement_faults(report, figure, list(lines.values()), since)
            self.faults += (f"{report.title}: {fault}" for fault in faults)


def play(systems, seed):
    random = Random(seed)
    lively = {"events": "weighted", "steward": True, "random_growth": True, "kings_month": 4}
    realm = Realm(SecretDice(seed), {"dominion": lively}, **vassal_lands(systems))
    realm.arrange(lambda game: raise_force(game, ASHFORD, "Riders", Unit(count=90), at="0202"))
    audit = Audit(realm)
    audit.give(HandOver(domain="Ashford", user=1))
    if "mandate" in systems:
        for name in ("Ashford", "Carrow"):
            audit.give(CreateNation(name=name, magnitude=2), REFEREE)
    for turn in range(TURNS):
        # Systems are switched only late, so that most of the play is under this combination.
        kinds = [k for k in kinds_for(audit.world) if k is not SwitchSystem or turn > TURNS - 3]
        # All of a nation's actions are one kind of order, which so needs more tries.
        actions = [QueueAction] * 8 if QueueAction in kinds else []
        for kind in (*random.choices(kinds, k=25), *actions):
            with suppress(Refusal):
                audit.give(*an_order(random, audit.world, kind))
        for _ in range(2 * len(audit.world.all(Matter))):
            if audit.world.all(Matter):
                with suppress(Refusal):
                    audit.give(*an_answer(random, audit.world))
        with suppress(Refusal):
            audit.give(Advance(length=random.choice(["week", "month", "season", "season"])))
    return audit


@pytest.mark.parametrize("systems", COMBINATIONS, ids="+".join)
def test_every_figure_in_a_post_equals_the_books(systems):
    for run in range(FUZZ):
        audit = play(systems, f"{systems} {run}")
        assert audit.faults == [], run
        assert audit.checked["arrows"]
        assert audit.checked["statements"] or "dominion" not in systems


def test_labour_that_is_spent_in_the_middle_of_a_turn_is_true():
    assert play(("liege",), "('liege',) 10").faults == []


def misworded(monkeypatch, kind, slip):
    """The faults found in three months with a new tax, once a view has been given this slip."""
    words = RULES.wording[kind]
    monkeypatch.setitem(RULES.wording, kind, lambda *told: slip(words(*told)))
    audit = Audit(barony("dominion", treasury=100))
    audit.give(Advance())
    audit.give(SetTax(domain="Ashford", rate="2"))
    audit.give(Advance())
    audit.give(Advance())
    return audit.faults


@pytest.mark.parametrize(
    ("line", "true"),
    [
        (Line("Tax", "1 → 2 gp"), True),
        (Line("Tax", "1 → 2.50 gp"), False),
        (Line("Tax", "11 → 2 gp"), False),
        (Line("Tax", "2 → 1 gp"), False),
        (Line("Treasury", "1 → 2 gp"), False),
        (Line("Goats", "1 → 2"), False),
    ],
)
def test_an_arrow_that_is_wrong_or_is_kept_nowhere_is_caught(monkeypatch, line, true):
    faults = misworded(monkeypatch, TaxSet, lambda report: replace(report, lines=[line]))
    assert faults == ([] if true else [line.plain])


def without(label):
    def slip(report):
        kept = [
            Section(heading, [line for line in lines if line.label != label])
            for heading, lines in report.sections
        ]
        return replace(report, sections=kept)

    return slip


@pytest.mark.parametrize(
    ("slip", "fault"),
    [
        (without("Tithe"), "do not add up to what the treasury did"),
        (without("Standard"), "do not add up to what the services did"),
        (lambda report: replace(report, text=report.text.replace("fell", "rose")), "should say"),
        (lambda report: replace(report, result="Confidence: 250 → 255"), "should be"),
    ],
)
def test_a_statement_that_is_wrong_is_caught(monkeypatch, slip, fault):
    assert fault in " ".join(misworded(monkeypatch, Statement, slip))
