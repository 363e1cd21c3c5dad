"""Playing the rules without the bot. Every order is checked against the invariants."""

from collections import Counter

import pytest

from demesne_rules.campaign.decide import decide
from demesne_rules.campaign.rules import RULES
from demesne_rules.campaign.scenario import Scenario
from demesne_rules.campaign.setup import Begin
from demesne_rules.campaign.turn import Advance
from demesne_rules.engine.audience import EVERYONE, REFEREE, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Matter
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.answers import Answer
from demesne_rules.realm.domains.domains import Domain, Estate, domain_id
from demesne_rules.realm.land.hexes import hexes_of, people_in
from demesne_rules.realm.military.forces import Muster
from demesne_rules.realm.military.levies import take_the_field
from demesne_rules.realm.money.treasury import Treasury
from demesne_rules.realm.views.sheet import domain_sheet
from tests.harness.dice import ScriptedDice

ASHFORD, CARROW, CROWN = map(domain_id, ("Ashford", "Carrow", "Crown"))

# Each test of these switches on the one that it is about.
QUIET_DOMINION = {
    "events": "manual",
    "steward": False,
    "first_church_month": 0,
    "second_church_month": 0,
    "kings_month": 0,
}
# Domains without a player stand in for players, so that their matters have to wait.
BY_HAND = {"temperament": "none"}
ALL_ON_THE_DESK = {"encounters": "ask"}


def barony(*systems, dice=None, settings=None, families=600, resources=None, **domain):
    """Ashford alone, in hex 0101, with the chance in its growth switched off."""
    resources = ["animal", "vegetable"] if resources is None else resources
    hex_ = {"hex": "0101", "terrain": "hills", "region": "The Downs", "domain": "Ashford"}
    return Realm(
        dice,
        systems=systems,
        settings=settings,
        hexes=[hex_ | {"families": families, "resources": resources}],
        domains=[{"name": "Ashford", "confidence": 250, "household": 20} | domain],
    )


def kingdom(dice=None, settings=None, systems=("dominion",), **changes):
    """Ashford, a baron, under Carrow, a count, under the Crown. Keywords change an entry."""
    lands = [
        ("0101", "Ashford", 600, ["animal", "vegetable"]),
        ("0201", "Carrow", 3000, ["animal", "vegetable", "mineral"]),
        ("0202", "Carrow", 0, []),
        ("0301", "Crown", 0, []),
    ]
    domains = [
        {"name": "Ashford", "overlord": "Carrow"},
        {"name": "Carrow", "title": "count", "overlord": "Crown"},
        {"name": "Crown", "title": "king"},
    ]
    return Realm(
        dice,
        settings,
        systems=systems,
        hexes=[
            {"hex": label, "terrain": "plains", "domain": name, "families": n, "resources": kinds}
            for label, name, n, kinds in lands
        ],
        domains=[d | {"confidence": 250} | changes.get(d["name"].lower(), {}) for d in domains],
    )


def plain(report):
    lines = [*report.lines, *(line for section in report.sections for line in section.lines)]
    rows = (line.plain for line in lines)
    return "\n".join([report.title, report.text, *rows, *map(str, report.rolls)])


class Realm:
    def __init__(self, dice=None, settings=None, **scenario):
        self.dice = dice or ScriptedDice()
        self.world = World(rules=RULES)
        self.ledger = []
        self.notices = []
        settings = {"rulers": BY_HAND} | (settings or {})
        settings["approval"] = ALL_ON_THE_DESK | settings.get("approval", {})
        settings["dominion"] = (
            QUIET_DOMINION | {"random_growth": False} | settings.get("dominion", {})
        )
        self.give(Begin(scenario=Scenario(name="Test", settings=settings, **scenario)))

    def give(self, order, actor=REFEREE):
        return self._accept(decide(self.world, order, actor, self.dice))

    def refuses(self, order, cause, actor=REFEREE):
        with pytest.raises(Refusal, match=cause):
            decide(self.world, order, actor, self.dice)

    def arrange(self, change):
        """Run a function on the game directly, to set a scene or to test one step."""
        game = Game(self.world, REFEREE, self.dice)
        result = change(game)
        self._accept(game.finish(""))
        return result

    def arrive(self):
        """Those who were hired take the field, with no wait."""
        hired = [muster for muster in self.world.all(Muster) if not muster.is_levy]
        self.arrange(lambda game: [take_the_field(game, muster) for muster in hired])

    def advance(self, length="month", times=1):
        notices = []
        for _ in range(times):
            notices += self.give(Advance(length=length)).news
        self.notices = notices

    def answer(self, option, words="", actor=REFEREE):
        """Answer the oldest matter."""
        return self.give(Answer(matter=self.matters[0].id, option=option, words=words), actor)

    @property
    def matters(self):
        return self.world.all(Matter)

    def prompt(self):
        return plain(self.matters[0].present(self.world))

    def told(self, audience=None):
        """What the last order told an audience, by default Ashford's court."""
        audience = audience or court(ASHFORD)
        return "\n\n".join(plain(n.report) for n in self.notices if n.audience == audience)

    def announced(self):
        """What everyone was told, apart from the gazette and the year's review, which look back."""
        public = (n for n in self.notices if n.audience == EVERYONE)
        fresh = (n for n in public if ".chronicle." not in type(n.fact).__module__)
        return "\n\n".join(plain(n.report) for n in fresh)

    def facts(self, kind, audience=None):
        """Those of this kind that the last order told an audience, by default Ashford's court."""
        audience = audience or court(ASHFORD)
        return [n.fact for n in self.notices if n.audience == audience and isinstance(n.fact, kind)]

    def fact(self, kind, audience=None):
        (only,) = self.facts(kind, audience)
        return only

    def sheet(self, domain=ASHFORD):
        return plain(domain_sheet(self.world, self.world.get(Domain, domain)))

    def gold(self, domain=ASHFORD):
        return self.world.get(Treasury, domain).cash / 100

    def services(self, domain=ASHFORD):
        return self.world.get(Treasury, domain).services / 100

    def people(self, domain=ASHFORD):
        return people_in(hexes_of(self.world, domain))

    def xp(self, domain=ASHFORD):
        return self.world.get(Estate, domain).xp

    def _accept(self, outcome):
        self.world, self.notices = outcome.world, outcome.news
        self.ledger += outcome.trail.ledger
        for edit in outcome.edits:
            if edit.after is not None:
                assert edit.kind.model_validate_json(edit.after.model_dump_json()) == edit.after
        sums = Counter()
        for change in self.ledger:
            sums[change.domain, change.figure] += change.amount
        for domain in self.world.all(Domain):
            treasury = self.world.get(Treasury, domain.id)
            assert sums[domain.id, "treasury"] == treasury.cash
            assert sums[domain.id, "services"] == treasury.services
            assert sums[domain.id, "people"] == self.people(domain.id)
            assert sums[domain.id, "XP"] == self.xp(domain.id)
        return outcome
