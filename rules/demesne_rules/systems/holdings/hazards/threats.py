"""Threats from outside: monsters, disasters and invasions."""

from collections.abc import Sequence
from types import MappingProxyType

from pydantic import Field

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Custom, Option, Question, Stance, withdraw
from demesne_rules.engine.words.phrases import deal
from demesne_rules.engine.words.text import Count, counted
from demesne_rules.engine.world import World
from demesne_rules.realm.incidents.at_large import settle_lair
from demesne_rules.realm.incidents.effects import Loss
from demesne_rules.realm.incidents.foes import Foe
from demesne_rules.realm.incidents.threats import Ending, Harm
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.systems.holdings.forts.maintenance import exhaust
from demesne_rules.systems.holdings.hazards.prompts import ORDERS, Prompted, draw_scene
from demesne_rules.systems.holdings.tables import HoldingsTables

SALLY = Option("sally", "Turn out the garrison")
ENDURE = Option("endure", "Let it run its course")
_MONSTER, _INVADERS = Foe(name="a monster"), Foe(name="invaders")


class FortThreat(Prompted, tag="holdings.threat"):
    custom = Custom(
        "threats to a fort",
        "endure",
        (Stance("turn out the garrison", SALLY.id, needs_ruling=True), Stance("endure", ENDURE.id)),
    )
    policy = "threats"
    giving_way = ENDURE
    endings = MappingProxyType({Ending.IGNORED: "not met", Ending.BEATEN: "met"})

    hex: HexId
    deaths: Count = Field(title="People lost if it is not met")
    lair: bool = Field(title="Its hex is no longer cleared (on or off)")
    damage: bool = Field(title="The fort takes an Exhaustion (on or off)")

    @property
    def place(self) -> HexId:
        return self.hex

    @property
    def foe(self) -> Foe | None:
        if self.lair:
            return _MONSTER
        return None if self.damage else _INVADERS

    @property
    def aim(self) -> str:
        return f"to meet a threat ({self.heading})"

    def phrases(self, world: World) -> dict[str, str]:
        return {"people": counted(self.deaths, "person")}

    def reroll(self, game: Game) -> "FortThreat":
        return roll_threat(game, self.domain, self.fort, self.rolls)

    def options(self, world: World) -> Sequence[Option]:
        return (SALLY, ORDERS, ENDURE) if self.own_fort(world) else (ORDERS, ENDURE)

    def default(self, world: World) -> Option:
        return ENDURE

    def run_its_course(self, game: Game) -> Harm:
        hex_, changes = game.get(Hex, self.hex), []
        further: list[Fact] = []
        if hex_.holder == self.domain:
            changes = Loss(people=self.deaths).apply(game, self.domain, self.heading, hexes=[hex_])
        if hex_.holder in (None, self.domain) and self.lair:
            further.append(settle_lair(game, self.domain, self.hex, _MONSTER))
        if self.damage and (fort := self.own_fort(game)):
            further.append(repairs := exhaust(game, fort))
            changes += repairs.changes
        return Harm(changes, further)


def withdraw_moot_threats(game: Game) -> None:
    """Those at a fort or building site that has gone, on land that is now another's."""

    def is_moot(threat: Question) -> bool:
        if not isinstance(threat, FortThreat) or threat.own_fort(game):
            return False
        return game.get(Hex, threat.hex).holder not in (None, threat.domain)

    withdraw(game, is_moot, "The land is now another's")


def roll_threat(game: Game, domain: DomainId, fort: HexId, rolls: tuple[Roll, ...]) -> FortThreat:
    tables = game.tables(HoldingsTables)
    menace = deal(game, court(domain), tables.threats, "holdings.threat")
    hex_, slots = draw_scene(game, domain, fort)
    raided = menace.kind == "invasion" and hex_.holder == domain
    return FortThreat(
        domain=domain,
        fort=fort,
        hex=hex_.id,
        heading=menace.title,
        text=menace.text.format(**slots),
        rolls=rolls,
        deaths=hex_.people * tables.raid_deaths_percent // 100 if raided else 0,
        lair=menace.kind == "monster",
        damage=menace.kind == "disaster",
    )
