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
from demesne_rules.realm.land.hexes import FortKind, Hex
from demesne_rules.realm.projects.works import raid_share
from demesne_rules.systems.holdings.forts.forts import own_fort
from demesne_rules.systems.holdings.forts.garrisons import garrison_of
from demesne_rules.systems.holdings.forts.maintenance import exhaust
from demesne_rules.systems.holdings.hazards.prompts import ORDERS, Prompted, draw_scene
from demesne_rules.systems.holdings.tables import FoeSize, HoldingsTables

SALLY = Option("sally", "Turn out the garrison")
ENDURE = Option("endure", "Let it run its course")
_INVADER_CR = 1 / 8


class FortThreat(Prompted, tag="holdings.threat"):
    custom = Custom(
        "threats to a fort",
        "endure",
        (
            Stance("turn out the garrison", SALLY.id, "The garrison goes out to fight"),
            Stance("endure", ENDURE.id, "Stay inside, and bear the harm"),
        ),
    )
    policy = "threats"
    giving_way = ENDURE
    fighting = (SALLY,)
    endings = MappingProxyType({Ending.IGNORED: "not met", Ending.BEATEN: "met"})

    hex: HexId
    deaths: Count = Field(title="People lost if it is not met")
    lair: bool = Field(title="Its hex is no longer cleared (on or off)")
    damage: bool = Field(title="The fort takes an Exhaustion (on or off)")
    size: FoeSize = FoeSize()

    @property
    def place(self) -> HexId:
        return self.hex

    @property
    def foe(self) -> Foe | None:
        if self.lair:
            return Foe(name="monster", plural="monsters", count=1, cr=self.size.monster_cr)
        if self.damage:
            return None
        return Foe(name="invader", plural="invaders", count=self.size.invaders, cr=_INVADER_CR)

    @property
    def aim(self) -> str:
        return f"to meet a threat ({self.heading})"

    def phrases(self, world: World) -> dict[str, str]:
        return {"people": counted(self.deaths, "person")}

    def reroll(self, game: Game) -> "FortThreat":
        return roll_threat(game, self.domain, self.fort, self.rolls)

    def options(self, world: World) -> Sequence[Option]:
        offered = (SALLY, ORDERS, ENDURE) if self.own_fort(world) else (ORDERS, ENDURE)
        return self.open_of(world, offered)

    def default(self, world: World) -> Option:
        return ENDURE

    def saved_in_6(self, world: World) -> int:
        """The garrison's chance against a disaster."""
        fort, tables = self.own_fort(world), world.tables(HoldingsTables)
        if fort is None or not (garrison := garrison_of(world, fort)).troops:
            return 0
        return tables.garrison_saves_in_6 if garrison.enough else tables.short_garrison_saves_in_6

    def answered(self, game: Game, option: str, words: str) -> None:
        if option != SALLY.id:
            super().answered(game, option, words)
            return
        roll = game.roll("d6", "holdings.disaster", self.fort)
        self.met(game, option, won=roll.total <= self.saved_in_6(game), rolls=[roll])

    def run_its_course(self, game: Game) -> Harm:
        hex_, changes = game.get(Hex, self.hex), []
        further: list[Fact] = []
        if hex_.holder == self.domain:
            changes = Loss(people=self.deaths).apply(game, self.domain, self.heading, hexes=[hex_])
        if hex_.holder in (None, self.domain) and self.lair and self.foe:
            further.append(settle_lair(game, self.domain, self.hex, self.foe))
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
    percent = tables.raid_deaths_percent * raid_share(game, domain, hex_.region)
    standing = own_fort(game, domain, fort)
    return FortThreat(
        domain=domain,
        fort=fort,
        hex=hex_.id,
        heading=menace.title,
        text=menace.text.format(**slots),
        rolls=rolls,
        deaths=hex_.people * percent // 100 if raided else 0,
        lair=menace.kind == "monster",
        damage=menace.kind == "disaster",
        size=tables.foes[standing.kind if standing else next(iter(FortKind))],
    )
