"""Small maps for the tests of LIEGE and of forces."""

import pytest

from demesne_rules.campaign.decide import decide
from demesne_rules.campaign.rules import RULES
from demesne_rules.engine.audience import REFEREE, Actor
from demesne_rules.engine.game import Unconfirmed
from demesne_rules.engine.matters import Matter
from demesne_rules.realm.desk.answers import Amend, Answer
from demesne_rules.realm.domains.domains import Domain, domain_id
from demesne_rules.realm.land.hexes import Hex, Region
from demesne_rules.realm.military.forces import forces_of
from demesne_rules.systems.liege.system import LIEGE
from demesne_rules.systems.liege.unrest.unrest import countryside
from tests.harness.realm import ASHFORD, Realm, plain

CARROW, DUNMERE = domain_id("Carrow"), domain_id("Dunmere")
PLAYERS = {ASHFORD: Actor(1), CARROW: Actor(2), DUNMERE: Actor(3)}


def land(label, region=None, domain=None, people=0, terrain="hills"):
    return {"hex": label, "region": region, "domain": domain, "people": people, "terrain": terrain}


# One column, from north to south.
COLUMN = (
    land("0101", "The Downs", "Ashford", 3000),
    land("0102", "The Heath"),
    land("0103", "The Vale", "Carrow", 1400),
    land("0104", "The Chase", "Carrow", 2800),
)


class Shires(Realm):
    """Each domain has a player, 1,000 gp, and 20 foot in its most peopled hex."""

    def __init__(self, dice=None, hexes=COLUMN, systems=("liege",), miles=24, **liege):
        names = dict.fromkeys(entry["domain"] for entry in hexes if entry["domain"])
        super().__init__(
            dice,
            settings={"liege": liege, "campaign": {"hex_miles": miles}},
            systems=systems,
            hexes=hexes,
            domains=[
                {"name": name, "household": 20, "treasury": 1000, "confidence": 250}
                for name in names
            ],
        )
        for domain in self.world.all(Domain):
            self.change(domain, players=(PLAYERS[domain.id].user,))

    def change(self, entity, **changes):
        self.arrange(lambda game: game.put(entity.with_(**changes)))

    def alter(self, *labels, **changes):
        for label in labels:
            self.change(self.world.get(Hex, label), **changes)

    def place(self, label, domain=ASHFORD, **changes):
        self.change(self.force(domain), hex=label, **changes)

    def force(self, domain=ASHFORD, index=0):
        return forces_of(self.world, domain)[index]

    def region(self, label):
        return self.world.get(Region, self.world.get(Hex, label).region)

    def unrest(self, label="0101"):
        return countryside(self.world, self.region(label)).unrest

    def order(self, order, domain=ASHFORD):
        return self.give(order, PLAYERS[domain])

    def warning(self, order, actor=PLAYERS[ASHFORD]):
        with pytest.raises(Unconfirmed) as pause:
            decide(self.world, order, actor, self.dice, confirmed=False)
        return plain(pause.value.warning)

    def unasked(self, order, actor=PLAYERS[ASHFORD]):
        """Give an order that must need no confirmation."""
        return self._accept(decide(self.world, order, actor, self.dice, confirmed=False))

    def asking(self, words):
        """The open matter whose prompt has these words."""
        (matter,) = (m for m in self.world.all(Matter) if words in plain(m.present(self.world)))
        return matter

    def settle(self, words, option="approve", **edits):
        if edits:
            self.give(Amend(matter=self.asking(words).id, values=edits), REFEREE)
        return self.give(Answer(matter=self.asking(words).id, option=option), REFEREE)


def overhear(monkeypatch, kind):
    """The signals of one kind, as another system would get them."""
    heard = []
    monkeypatch.setitem(LIEGE.listeners, kind, lambda _, signal: heard.append(signal))
    monkeypatch.setattr(RULES, "_in_play", {})
    return heard


def one_region(dice):
    return Shires(dice, COLUMN[:1])
