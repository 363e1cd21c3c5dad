"""The five sample nations, and ways to play one step of a round on them."""

from functools import cache

import pytest

from demesne_rules.campaign.decide import decide
from demesne_rules.engine.audience import DM, REFEREE, UserId, court
from demesne_rules.engine.game import Unconfirmed
from demesne_rules.realm.desk.answers import Answer
from demesne_rules.realm.diplomacy.relations import are_enemies
from demesne_rules.realm.domains.domains import Domain, domain_id
from demesne_rules.systems.mandate.actions.attempts import Attempted
from demesne_rules.systems.mandate.actions.queueing import QueueAction
from demesne_rules.systems.mandate.dm.refereeing import Relate, RuledOn, SetTraits
from demesne_rules.systems.mandate.events.events import suffer
from demesne_rules.systems.mandate.leaders.leaders import leader_named
from demesne_rules.systems.mandate.leaders.legitimacy import GrantLegitimacy, RecordLeader
from demesne_rules.systems.mandate.nations.creation import AddSamples
from demesne_rules.systems.mandate.nations.nations import Nation
from demesne_rules.systems.mandate.nations.relations import treaties
from demesne_rules.systems.mandate.rounds.agendas import DrawnEvent, agenda_of
from demesne_rules.systems.mandate.rounds.records import Played, Records, figures
from demesne_rules.systems.mandate.rounds.recovery import recover
from demesne_rules.systems.mandate.rounds.rounds import ResolveRound
from demesne_rules.systems.mandate.rounds.turns import act
from demesne_rules.systems.mandate.settings import MandateSettings
from demesne_rules.systems.mandate.views.rounds.queue import queue_report
from demesne_rules.systems.mandate.views.sheet import nation_sheet
from tests.harness.dice import ScriptedDice
from tests.harness.realm import Realm, plain

SAMPLES = VILLE, TOWN, CITY, POLIS, NATION = (
    "GenericVille",
    "Genericton",
    "Generic City",
    "Genericopolis",
    "Genericia",
)


@cache
def _samples():
    realm = Realm(systems=["mandate"], settings={"mandate": {"event_source": "dm"}})
    realm.give(AddSamples(background=False))
    for number, domain in enumerate(realm.world.all(Domain), 1):
        realm.arrange(lambda game, d=domain, n=number: game.put(d.with_(players=(UserId(n),))))
    return realm


class Nations(Realm):
    """Each sample has a player. No Event comes unless a test asks, and Recovery rolls fail."""

    def __init__(self, **settings):
        self.dice, self.notices = ScriptedDice(), []
        self.dice.always["mandate.recovery"] = 2
        self.world, self.ledger = _samples().world, list(_samples().ledger)
        self.configure(**settings)

    def configure(self, **settings):
        self.arrange(lambda game: game.put(game.one(MandateSettings).with_(**settings)))

    def __getitem__(self, name):
        return self.world.get(Nation, domain_id(name))

    def has(self, name, *traits):
        found = [figures(self.world, domain_id(name))[trait] for trait in traits]
        return found[0] if len(found) == 1 else tuple(found)

    def points(self, name):
        return self.has(name, "External points", "Patron points", "Internal points")

    def set(self, name, traits):
        self.give(SetTraits(nation=name, traits=traits))

    def alter(self, name, change):
        self.arrange(lambda game: game.put(change(self[name])))

    def relate(self, name, other, footing=None, **terms):
        self.give(Relate(nation=name, other=other, footing=footing, **terms))

    def bond(self, tie, name, other):
        sides = domain_id(name), domain_id(other)
        if tie == "war":
            return are_enemies(self.world, *sides) or None
        return next((each for each in treaties(self.world, *sides) if each.tie == tie), None)

    def queue(self, doer, action, target="", **options):
        return self.give(QueueAction(domain=doer, action=action, target=target, **options))

    def cannot(self, doer, action, target, cause, **options):
        self.refuses(QueueAction(domain=doer, action=action, target=target, **options), cause)

    def warning(self, order):
        with pytest.raises(Unconfirmed) as pause:
            decide(self.world, order, REFEREE, self.dice, confirmed=False)
        return plain(pause.value.warning)

    def preview(self, doer, action, target="", **options):
        return self.warning(QueueAction(domain=doer, action=action, target=target, **options))

    def do(self, doer, action, target="", dice=(), **options):
        """Queue one action and play it at once. `dice` must be its whole pool."""
        self.queue(doer, action, target, **options)
        self.play(doer, dice)

    def play(self, name, dice=()):
        def step(records):
            agenda = agenda_of(records.game, domain_id(name))
            records.game.put(agenda.with_(plans=agenda.plans[1:]))
            act(records, agenda.domain, agenda.plans[0])

        self._step(step, "mandate.action", dice)

    def suffer(self, name, event, dice=(), refused=False):
        drawn = DrawnEvent(id="", event=event, refused=refused)
        self._step(
            lambda a: suffer(a, domain_id(name), drawn, refusable=True), "mandate.event", dice
        )

    def recover(self, name, dice=(), times=1):
        for _ in range(times):
            self._step(lambda records: recover(records, domain_id(name)), "mandate.recovery", dice)

    def _step(self, step, roll, dice):
        def run(game):
            records = Records(game)
            step(records)
            records.publish(RuledOn)

        self.dice.script(roll, *dice)
        self.arrange(run)
        assert not self.dice.unused()

    def close(self, times=1):
        for _ in range(times):
            self.give(ResolveRound())
        assert not self.dice.unused()

    def decide(self, words, option):
        (matter,) = [m for m in self.matters if words in plain(m.present(self.world))]
        self.give(Answer(matter=matter.id, option=option))

    def sorcerer(self, name, traits="", excellencies="", curse=""):
        """Sol, who is legitimate until the DM says otherwise."""
        self.configure(legitimacy_roll=False)
        traits = f"Backing 4, Influence 4, Allies 3, {traits}"
        terms = {"traits": traits, "excellencies": excellencies, "curse": curse}
        self.give(RecordLeader(domain=name, name="Sol", **terms))
        self.give(GrantLegitimacy(nation=name, leader="Sol"))

    def leader(self, name, leader="Sol"):
        return leader_named(self.world, domain_id(name), leader)

    def heard(self, name):
        return self.told(court(domain_id(name)))

    def records(self, kind, name=None):
        """Those of this kind that a nation's court was last told, or else the DM."""
        played = self.facts(Played, court(domain_id(name)) if name else DM)
        return [record for fact in played for record in fact.records if isinstance(record, kind)]

    def record(self, kind, name=None):
        (only,) = self.records(kind, name)
        return only

    def news(self, kind, name):
        return self.fact(kind, court(domain_id(name)))

    def rolled(self, name=None):
        """The first roll that was last told."""
        return self.records(Attempted, name)[0].roll

    def headings(self, name):
        told = (n.report for n in self.notices if n.audience == court(domain_id(name)))
        return [section.heading for report in told for section in report.sections]

    def queued(self, name):
        return plain(queue_report(self.world, self.world.get(Domain, domain_id(name))))

    def page(self, name):
        return plain(nation_sheet(self.world, self.world.get(Domain, domain_id(name))))


def roll(pool, successes):
    """Faces for a whole pool that give so many successes."""
    faces = [10] * (successes // 2) + [7] * (successes % 2)
    assert len(faces) <= pool
    return faces + [2] * (pool - len(faces))
