"""An army of Ashford's before the walls of Carrow."""

from demesne_rules.realm.diplomacy.war_and_peace import act_of_war
from demesne_rules.realm.land.hexes import Hex, Settlement
from demesne_rules.realm.military.forces import Unit, forces_of, raise_force
from demesne_rules.realm.military.sieges.orders import AttackWalls
from tests.harness.realm import ASHFORD
from tests.harness.shires import CARROW, Shires, land

LAND = (
    land("0101", "The Downs", "Ashford", 3000),
    land("0102", "The Heath"),
    land("0103", "The Vale", "Carrow", 1000) | {"resources": ["animal", "vegetable"]},
    land("0203", "The Vale", "Carrow", 500),
    land("0104", "The Chase", "Carrow", 2800),
    land("0301", "The Fens", "Dunmere", 500),
)


class Front(Shires):
    """Ashford's Host stands in `at`. Carrow's 20 foot hold the town of 0104."""

    def __init__(self, at="0104", host=100, systems=("dominion",), hexes=LAND):
        super().__init__(hexes=hexes, systems=systems)
        self.alter("0104", settlement=Settlement.TOWN)
        self.muster(ASHFORD, "Host", host, at)

    def muster(self, domain, name, count, at):
        def raise_it(game):
            force = raise_force(game, domain, name, Unit(count=count), at=at)
            game.put(force.with_(supplies=15 * count))

        self.arrange(raise_it)

    def named(self, name, domain=ASHFORD):
        return next((force for force in forces_of(self.world, domain) if force.name == name), None)

    def holder(self, label):
        return self.world.get(Hex, label).holder

    def at_war(self):
        self.arrange(lambda game: act_of_war(game, ASHFORD, CARROW))
        return self

    def besieging(self):
        """The gates stay shut unless the dice are scripted."""
        self.dice.always["war.siege"] = 1
        self.order(AttackWalls())
        return self
