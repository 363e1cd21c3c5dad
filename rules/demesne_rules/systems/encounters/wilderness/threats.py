"""Creatures at large in a domain: what they are doing, and what leaving them alone costs."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, Self

from pydantic import Field

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import Frozen
from demesne_rules.engine.money import GP, Money, gp
from demesne_rules.engine.words.phrases import deal
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import Count, counted
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex, move_people
from demesne_rules.realm.money.treasury import Treasury, move_cash
from demesne_rules.realm.views.rulebook import notes
from demesne_rules.systems.encounters.draw import Draw, Rolled
from demesne_rules.systems.encounters.places import draw_scene, toward_border
from demesne_rules.systems.encounters.settings import EncounterSettings
from demesne_rules.systems.encounters.tables import EncounterTables, Nature
from demesne_rules.systems.encounters.wilderness.bestiary import (
    Band,
    draw_creature,
    number_appearing,
)
from demesne_rules.systems.encounters.wilderness.lairs import settle_lair
from demesne_rules.systems.encounters.wording import fill


class Toll(NamedTuple):
    people: int
    coin: int


class Threat(Frozen):
    domain: DomainId
    nature: str
    hex: HexId
    scene: dict[str, str]
    band: Band = Field(title="Creatures")
    deaths: Count = Field(0, title="People lost if it is ignored")
    plunder: Money = Field(0, title="Coin lost if it is ignored")
    tribute: Money = Field(0, title="Price to go away (0: none)")
    rolled_deaths: Rolled = Rolled()
    rolled_plunder: Rolled = Rolled()
    rolled_tribute: Rolled = Rolled()
    taken: Toll | None = None
    """What a raid cost as it was published."""
    at_stake: Toll | None = None
    """The rest of that raid's loss."""

    def row(self, world: World) -> Nature:
        return world.tables(EncounterTables).wilderness[self.nature]

    def title(self, world: World) -> str:
        return self.row(world).title.format(domain=name_of(world, self.domain))

    def worded(self, wording: str) -> str:
        return fill(wording, self.band.slots | self.scene, many=self.band.many)

    def say(self, game: Game, wordings: Sequence[str]) -> str:
        return self.worded(deal(game, court(self.domain), wordings))

    @property
    def is_raid(self) -> bool:
        return self.nature == "raid"

    @property
    def to_come(self) -> Toll:
        return self.at_stake or Toll(self.deaths, self.plunder)

    def first_blow(self, world: World, *, published: bool) -> list[Line]:
        if self.taken:
            people = counted(self.taken.people, "person", "people")
            return [Line("Already lost", f"{people} and {gp(self.taken.coin)}", "the first half")]
        if self.is_raid and not published:
            return [Line("Half of the loss is taken as it is published, whatever the answer.")]
        return []

    def strike(self, game: Game) -> Self:
        """A raid has happened by the time that it is reported (ruling 5)."""
        if not self.is_raid:
            return self
        deaths, plunder = min(self.deaths, game.get(Hex, self.hex).people), self._loot(game)
        taken = Toll(deaths // 2, plunder // 2)
        self._take(game, taken, "the first half")
        return self.with_(taken=taken, at_stake=Toll(deaths - taken.people, plunder - taken.coin))

    def stakes(self, world: World, *, ignored: bool) -> Line:
        row, stakes, (deaths, plunder) = self.row(world), [], self.to_come
        more = "more " if self.taken else ""
        if deaths:
            stakes.append(counted(deaths, f"{more}person", f"{more}people") + " lost")
        if plunder:
            stakes.append(f"up to {gp(plunder)} {more}lost")
        if row.raid_in_6:
            stakes.append(f"{row.raid_in_6} chances in 6 of a raid")
        if row.lair:
            stakes.append(f"hex {self.hex} is no longer cleared")
        remarks = notes(
            0 < row.harm < 1 and f"{row.harm} of a raid",
            plunder and f"at most {self._plunder_limit(world)}",
            row.lair and "they stay until they are driven out",
            row.lair
            and self._costs_the_hex(world)
            and "meanwhile it is undefended, and can be lost",
            ignored and world.plays("dominion") and "it also costs confidence",
        )
        label = "If ignored" if ignored else "If it fails"
        ending = ", ".join(stakes) or self.worded("{they} [wanders|wander] off")
        return Line(label, ending, remarks)

    def do_harm(self, game: Game) -> list[Line]:
        toll = Toll(self.to_come.people, self._loot(game))
        lines = self._take(game, toll, "the second half" if self.taken else "")
        if self.row(game).lair:
            lines.append(settle_lair(game, self.domain, self.hex, self.band))
        return lines

    def _loot(self, world: World) -> int:
        most = world.get(Treasury, self.domain).cash * self._plunder_percent(world) // 100
        return min(self.to_come.coin, most)

    def _take(self, game: Game, toll: Toll, part: str) -> list[Line]:
        why, lines = self.title(game), []
        working = notes(self.rolled_deaths.explains(self.deaths), part)
        lost = move_people(game, [game.get(Hex, self.hex)], -toll.people, why, working)[self.domain]
        if lost.amount:
            lines.append(lost.line())
        if toll.coin:
            whole = self._loot(game) + (self.taken.coin if self.taken else 0)
            limit = (
                whole < self.plunder and f"{gp(self.plunder)} held to {self._plunder_limit(game)}"
            )
            working = notes(self.rolled_plunder.explains(self.plunder), limit, part)
            lines.append(move_cash(game, self.domain, -toll.coin, why, working).line())
        return lines

    def _costs_the_hex(self, world: World) -> bool:
        """With holdings, a fort defends no uncleared hex but its own."""
        site = world.find(Hex, self.hex)
        return world.plays("holdings") and site is not None and not site.fort

    def _plunder_limit(self, world: World) -> str:
        return f"{float(self._plunder_percent(world)):g}% of the treasury"

    def _plunder_percent(self, world: World) -> Fraction:
        """Half a raid has half its limit. A loss that the DM wrote in has the whole limit."""
        return world.one(EncounterSettings).plunder_percent * (self.row(world).harm or Fraction(1))


def roll_threat(draw: Draw) -> Threat:
    # The nature comes first, so that a parlay can choose among talkers and keep its odds.
    nature, hex_ = draw.row(draw.tables.wilderness, "nature"), draw.hex()
    creature = draw_creature(draw, hex_.terrain, lambda c: c.talks or not nature.talkers_only)
    if nature.talkers_only and not creature.talks:
        # Only a creature that the DM chose can get here.
        nature = draw.tables.wilderness["sighting"]
    band = Band(creature=creature, count=number_appearing(draw, creature))
    return threat_of(draw, nature, toward_border(draw, hex_) if nature.border else hex_, band)


def threat_of(draw: Draw, nature: Nature, hex_: Hex, band: Band) -> Threat:
    """With the damage and the terms that its nature calls for."""
    tables = draw.tables
    deaths = plunder = tribute = Rolled()
    if nature.harm:
        part = nature.harm != 1 and f"{nature.harm} of that"
        percent = draw.roll(tables.raid_deaths_percent, "deaths_percent", "% lost")
        die = percent._replace(step="lost")
        deaths = Rolled(
            amount=hex_.people * percent.total * nature.harm // 100,
            working=notes(f"{die}% of the {hex_.people:,} in hex {hex_.id}", part),
        )
        whole = draw.amount(tables.raid_plunder, "plunder", unit=GP)
        plunder = Rolled(amount=int(whole.amount * nature.harm), working=notes(whole.working, part))
    if not nature.helpless:
        tribute = draw.amount(tables.tribute, "price", unit=GP)
    return Threat(
        domain=draw.domain,
        nature=nature.id,
        hex=hex_.id,
        scene=draw_scene(draw, hex_, outward=nature.border),
        band=band,
        deaths=deaths.amount,
        plunder=plunder.amount,
        tribute=tribute.amount,
        rolled_deaths=deaths,
        rolled_plunder=plunder,
        rolled_tribute=tribute,
    )
