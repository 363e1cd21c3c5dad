"""Reports from the wild, and what follows from each answer."""

from collections.abc import Sequence
from typing import Self

from pydantic import Field

from demesne_rules.core.audience import Audience, DomainId, court
from demesne_rules.core.domains import Domain
from demesne_rules.core.forces import forces_of, lose_troops
from demesne_rules.core.game import Game
from demesne_rules.core.grid import HexId
from demesne_rules.core.land import Hex, move_people
from demesne_rules.core.matters import Option, Request, ask_dm, ask_ruler
from demesne_rules.core.money import GP, Money, gp
from demesne_rules.core.refusal import Refusal
from demesne_rules.core.reports import Line, Report
from demesne_rules.core.signals import DeedDone
from demesne_rules.core.text import Count, counted
from demesne_rules.core.treasury import Treasury, move_cash, spend
from demesne_rules.core.world import World
from demesne_rules.encounters.encounter import Encounter
from demesne_rules.encounters.lookups import band_of, draw_creature, draw_hex, roll_appearing
from demesne_rules.encounters.tables import Creature, EncounterTables, Nature

TROOPS = Option("troops", "Send troops")
PARLEY = Option("parley", "Parley")
PAY = Option("pay", "Pay them off")
WATCH = Option("watch", "Keep watch")
IGNORE = Option("ignore", "Ignore")
OTHER = Option("other", "Other orders…", needs_words=True)

_DIRECTIONS = ("north", "north-east", "south-east", "south", "south-west", "north-west")


class WildReport(Encounter, tag="encounters.report"):
    nature: str
    creature: Creature
    hex: HexId
    direction: str = ""
    wording: str = ""
    count: Count = Field(ge=1, title="Number of creatures")
    deaths: Count = Field(0, title="People lost if it is ignored")
    plunder: Money = Field(0, title="Coin lost if it is ignored")
    tribute: Money = Field(0, title="Price to go away (0: none)")
    watched: bool = False

    @property
    def creatures(self) -> str:
        return band_of(self.count, self.creature.name, self.creature.plural)

    def row(self, world: World) -> Nature:
        return world.tables(EncounterTables).wilderness[self.nature]

    def title(self, world: World) -> str:
        return self.row(world).title.format(domain=world.get(Domain, self.domain).name)

    def story(self, world: World) -> str:
        place = f"hex {self.hex}"
        return self.wording.format(creatures=self.creatures, hex=place, direction=self.direction)

    def present(self, world: World) -> Report:
        lines = [Line("If ignored", self._stakes(world))]
        if self.words:
            lines.insert(0, Line("Seen", self.creatures, f"in hex {self.hex}"))
        if self.tribute:
            lines.append(Line("Their price", gp(self.tribute)))
        return Report(self.title(world), self.told(world), lines, rolls=self.rolls, tone="bad")

    def _stakes(self, world: World) -> str:
        row = self.row(world)
        stakes = []
        if self.deaths:
            stakes.append(f"{counted(self.deaths, 'person', 'people')} lost")
        if self.plunder:
            stakes.append(f"{gp(self.plunder)} lost, up to a tenth of the treasury")
        if row.raid_in_6:
            stakes.append(f"a raid on {row.raid_in_6} in 6")
        if row.lair:
            stakes.append(f"hex {self.hex} is no longer cleared")
        return "; ".join(stakes) or "it comes to nothing"

    def reroll(self, game: Game) -> "WildReport":
        return roll_report(game, self.domain)

    def options(self, world: World) -> Sequence[Option]:
        offered = {PARLEY: self.creature.talks, PAY: self.tribute > 0, WATCH: not self.watched}
        return [o for o in (TROOPS, PARLEY, PAY, WATCH, IGNORE, OTHER) if offered.get(o, True)]

    def default(self, world: World) -> Option:
        return IGNORE

    def resolve(self, game: Game, option: str, words: str) -> None:
        if option == IGNORE.id:
            felt = game.signal(DeedDone(self.domain, "report_ignored"))
            lines = [change.line("a report ignored") for change in felt]
            self.run_its_course(game, f"Nothing was done about {self.creatures}.", lines)
        elif option == PAY.id:
            paid = spend(game, self.domain, self.tribute, "Their price")
            text = f"The coin is handed over, and you hear no more of {self.creatures}."
            self.tell(game, text, [change.line() for change in paid])
        elif option == WATCH.id:
            ask_ruler(game, self.with_(watched=True))
        elif option == TROOPS.id and not forces_of(game, self.domain):
            raise Refusal("You have no troops to send.")
        else:
            orders = {TROOPS.id: "Send troops.", PARLEY.id: "Parley."}.get(option, words)
            ask_dm(game, Response(report=self, orders=orders))

    def run_its_course(self, game: Game, text: str, lines: list[Line]) -> None:
        row, why = self.row(game), self.title(game)
        hex_ = game.get(Hex, self.hex)
        if self.deaths:
            lost = move_people(game, [hex_], -self.deaths, why)
            lines += [change.line() for change in lost.values() if change.domain == self.domain]
        if plunder := min(self.plunder, game.get(Treasury, self.domain).cash // 10):
            lines.append(move_cash(game, self.domain, -plunder, why).line())
        if row.lair:
            game.put(game.get(Hex, self.hex).with_(cleared=False))
            lines.append(Line(f"Hex {self.hex}", "no longer cleared"))
        # The raid is the DM's to approve, so the ruler is not told how this die fell.
        if (
            row.raid_in_6
            and game.roll("d6", "encounters.worse", self.domain).total <= row.raid_in_6
        ):
            ask_dm(
                game, self.with_(nature="raid", words="", rolls=(), watched=False).detailed(game)
            )
        self.tell(game, text, lines)

    def tell(self, game: Game, text: str, lines: Sequence[Line]) -> None:
        game.tell(court(self.domain), Report(self.title(game), text.strip(), lines))

    def detailed(self, game: Game) -> Self:
        """With the wording, damage and terms that its nature calls for."""
        tables, row = game.tables(EncounterTables), self.row(game)
        rolls = list(self.rolls)
        deaths = plunder = tribute = 0
        if row.harm:
            share = game.roll(tables.raid_deaths_percent, "encounters.deaths_percent", self.domain)
            coin = game.roll(tables.raid_plunder, "encounters.plunder", self.domain)
            deaths = int(game.get(Hex, self.hex).people * share.total * row.harm / 100)
            plunder = int(coin.total * GP * row.harm)
            rolls += [share, coin]
        if self.creature.talks and (row.harm or row.raid_in_6 or row.lair):
            rolls.append(game.roll(tables.tribute, "encounters.price", self.domain))
            tribute = rolls[-1].total * GP
        return self.with_(
            wording=game.pick(row.news, "encounters.report_words", self.domain),
            direction=game.pick(_DIRECTIONS, "encounters.direction", self.domain),
            deaths=deaths,
            plunder=plunder,
            tribute=tribute,
            rolls=tuple(rolls),
        )


def roll_report(game: Game, domain: DomainId) -> WildReport:
    nature, roll = game.roll_on(game.tables(EncounterTables).wilderness, domain)
    hex_ = draw_hex(game, domain)
    creature = draw_creature(game, domain, hex_.terrain, lambda c: c.talks >= nature.talkers_only)
    number = roll_appearing(game, domain, creature)
    report = WildReport(
        domain=domain,
        nature=nature.id,
        creature=creature,
        hex=hex_.id,
        count=number.total,
        rolls=(roll, number) if number.faces else (roll,),
    )
    return report.detailed(game)


class Response(Request, tag="encounters.response"):
    """Troops, parley or the ruler's own orders, on which the DM rules."""

    report: WildReport
    orders: str
    losses: Count = Field(0, title="Troops lost")
    cost: Money = Field(0, title="Coin paid")
    loot: Money = Field(0, title="Coin gained")

    @property
    def asker(self) -> Audience:
        return court(self.report.domain)

    def subject(self, world: World) -> str:
        return f"to deal with {self.report.creatures}"

    def present(self, world: World) -> Report:
        report = self.report
        figures = (
            Line("Troops lost", f"{self.losses:,}") if self.losses else None,
            Line("Coin paid", gp(self.cost)) if self.cost else None,
            Line("Coin gained", gp(self.loot)) if self.loot else None,
        )
        lines = [
            Line("Against", report.creatures, f"CR {report.creature.cr:g}, in hex {report.hex}"),
            *(Line(force.name, force.strength) for force in forces_of(world, report.domain)),
            *filter(None, figures),
            Line("Approve if it works. If you refuse, the threat runs its course."),
        ]
        return Report(f"Ruling: {report.title(world)}", f"The orders: {self.orders}", lines)

    def approve(self, game: Game) -> None:
        text = (
            self.note
            or f"Your orders are carried out, and that is the last of {self.report.creatures}."
        )
        self.report.tell(game, text, self._settle(game))

    def veto(self, game: Game) -> None:
        text = self.note or f"Your orders fail against {self.report.creatures}."
        self.report.run_its_course(game, text, self._settle(game))

    def _settle(self, game: Game) -> list[Line]:
        domain, why = self.report.domain, self.report.title(game)
        cash = game.get(Treasury, domain).cash
        if self.cost - self.loot > cash:
            raise Refusal(f"The domain cannot pay {gp(self.cost)}: its treasury holds {gp(cash)}.")
        lines = []
        if lost := lose_troops(game, domain, self.losses):
            lines.append(Line("Troops lost", f"{lost:,}"))
        if self.loot != self.cost:
            lines.append(move_cash(game, domain, self.loot - self.cost, why).line())
        return lines
