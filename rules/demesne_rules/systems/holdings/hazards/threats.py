"""Threats from outside: monsters, disasters and invasions."""

from collections.abc import Sequence

from pydantic import Field

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Custom, Option, Stance, ask_dm, ask_ruler
from demesne_rules.engine.money import gp
from demesne_rules.engine.words.phrases import deal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import Count, counted
from demesne_rules.engine.world import World
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex, move_people
from demesne_rules.systems.holdings.forts.forts import own_fort
from demesne_rules.systems.holdings.forts.maintenance import exhaust, maintenance_of
from demesne_rules.systems.holdings.hazards.incidents import ORDERS, Incident, Ruling
from demesne_rules.systems.holdings.hazards.prompts import draw_scene
from demesne_rules.systems.holdings.tables import HoldingsTables

SALLY = Option("sally", "Turn out the garrison")
ENDURE = Option("endure", "Let it run its course")


class Threat(Incident, tag="holdings.threat"):
    custom = Custom(
        "threats to a fort",
        "endure",
        (Stance("turn out the garrison", SALLY.id, needs_ruling=True), Stance("endure", ENDURE.id)),
    )
    policy = "threats"

    hex: HexId
    deaths: Count = Field(title="People lost if it is not met")
    lair: bool = Field(title="Its hex is no longer cleared (on or off)")
    damage: bool = Field(title="The fort takes an Exhaustion (on or off)")

    def stakes(self, world: World) -> Line:
        fort = own_fort(world, self.domain, self.fort)
        harms = [f"{counted(self.deaths, 'person', 'people')} lost"] * bool(self.deaths)
        harms += [f"hex {self.hex} is no longer cleared"] * self.lair
        if self.damage and fort:
            harms.append(f"{gp(maintenance_of(world, fort))} of repairs to {fort.name}")
        return Line("If it is not met", ", ".join(harms) or "no lasting harm")

    def phrases(self, world: World) -> dict[str, str]:
        return {"people": counted(self.deaths, "person", "people")}

    def reroll(self, game: Game) -> "Threat":
        return roll_threat(game, self.domain, self.fort, self.rolls)

    def approve(self, game: Game) -> None:
        ask_ruler(game, self)

    def options(self, world: World) -> Sequence[Option]:
        fort = own_fort(world, self.domain, self.fort)
        return [*[SALLY] * (fort is not None), ORDERS, ENDURE]

    def default(self, world: World) -> Option:
        return ENDURE

    def resolve(self, game: Game, option: str, words: str) -> None:
        if option == ENDURE.id:
            text = "The gates stay shut, and it does what it came to do."
            self.conclude(game, "not met", text, self.do_harm(game), "bad")
        else:
            orders = words or SALLY.label
            ask_dm(game, Defence(domain=self.domain, fort=self.fort, orders=orders, threat=self))

    def do_harm(self, game: Game) -> list[Line]:
        hex_, lines = game.get(Hex, self.hex), []
        if hex_.holder == self.domain and self.deaths:
            lines.append(move_people(game, [hex_], -self.deaths, self.heading)[self.domain].line())
        if hex_.holder in (None, self.domain) and self.lair:
            game.put(game.get(Hex, self.hex).with_(cleared=False))
            lines.append(
                Line(f"Hex {self.hex}", "no longer cleared", "/fort claim to take it back")
            )
        if self.damage and (fort := own_fort(game, self.domain, self.fort)):
            lines += exhaust(game, fort)
        return lines


def roll_threat(game: Game, domain: DomainId, fort: HexId, rolls: tuple[Roll, ...]) -> Threat:
    tables = game.tables(HoldingsTables)
    menace = deal(game, court(domain), tables.threats, "holdings.threat")
    hex_, slots = draw_scene(game, domain, fort)
    raided = menace.kind == "invasion" and hex_.holder == domain
    return Threat(
        domain=domain,
        fort=fort,
        hex=hex_.id,
        heading=menace.title,
        text=menace.text.format(**slots),
        rolls=rolls,
        deaths=hex_.people * tables.raid_deaths_percent // 100 * raided,
        lair=menace.kind == "monster",
        damage=menace.kind == "disaster",
    )


class Defence(Ruling, tag="holdings.defence"):
    threat: Threat

    def subject(self, world: World) -> str:
        return f"to meet a threat ({self.threat.heading})"

    def present(self, world: World) -> Report:
        how = Line("Approve if it works, and refuse if it fails. Edit first to set losses.")
        lines = [*self.terms(world), self.threat.stakes(world), how]
        return Report(f"Ruling: {self.threat.title(world)}", self.threat.told(world), lines)

    def approve(self, game: Game) -> None:
        text = self.note or "Your orders are carried out, and the danger is past."
        self.threat.conclude(game, "met", text, self.exact(game, self.threat.heading), "good")

    def veto(self, game: Game) -> None:
        lines = self.exact(game, self.threat.heading) + self.threat.do_harm(game)
        text = self.note or "Your people do as you bid them, and it is not enough."
        self.threat.conclude(game, "your orders fail", text, lines, "bad")

    def called_off(self, game: Game) -> None:
        ask_ruler(game, self.threat)

    def lapse(self, game: Game) -> None:
        super().lapse(game)
        ask_ruler(game, self.threat)
