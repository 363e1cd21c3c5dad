"""Creatures at large in a domain: what they are doing, and what leaving them alone costs."""

from collections.abc import Sequence
from fractions import Fraction

from pydantic import Field

from demesne_rules.core.audience import DomainId
from demesne_rules.core.domains import name_of
from demesne_rules.core.game import Game
from demesne_rules.core.grid import HexId
from demesne_rules.core.land import Hex, move_people
from demesne_rules.core.model import Frozen
from demesne_rules.core.money import GP, Money, gp
from demesne_rules.core.reports import Line
from demesne_rules.core.text import Count, counted
from demesne_rules.core.treasury import Treasury, move_cash
from demesne_rules.core.world import World
from demesne_rules.encounters.bestiary import Band, draw_creature, number_appearing
from demesne_rules.encounters.draw import Draw
from demesne_rules.encounters.lairs import settle_lair
from demesne_rules.encounters.places import draw_scene, toward_border
from demesne_rules.encounters.settings import EncounterSettings
from demesne_rules.encounters.tables import EncounterTables, Nature
from demesne_rules.encounters.wording import fill, fresh


class Threat(Frozen):
    domain: DomainId
    nature: str
    hex: HexId
    scene: dict[str, str]
    band: Band = Field(title="Creatures")
    deaths: Count = Field(0, title="People lost if it is ignored")
    plunder: Money = Field(0, title="Coin lost if it is ignored")
    tribute: Money = Field(0, title="Price to go away (0: none)")

    def row(self, world: World) -> Nature:
        return world.tables(EncounterTables).wilderness[self.nature]

    def title(self, world: World) -> str:
        return self.row(world).title.format(domain=name_of(world, self.domain))

    def worded(self, wording: str) -> str:
        return fill(wording, self.band.slots | self.scene, many=self.band.many)

    def say(self, game: Game, wordings: Sequence[str]) -> str:
        return self.worded(fresh(game, self.domain, wordings))

    def stakes(self, world: World, *, ignored: bool) -> Line:
        row, stakes = self.row(world), []
        if self.deaths:
            stakes.append(f"{counted(self.deaths, 'person', 'people')} lost")
        if self.plunder:
            stakes.append(f"up to {gp(self.plunder)} lost")
        if row.raid_in_6:
            stakes.append(f"{row.raid_in_6} chances in 6 of a raid")
        if row.lair:
            stakes.append(f"hex {self.hex} is no longer cleared")
        notes = [f"{row.harm} of a raid"] if 0 < row.harm < 1 else []
        if self.plunder:
            notes.append(f"at most {float(self._plunder_percent(world)):g}% of the treasury")
        if ignored and world.plays("dominion"):
            notes.append("it also costs confidence")
        label = "If ignored" if ignored else "If it fails"
        ending = ", ".join(stakes) or self.worded("{they} [wanders|wander] off")
        return Line(label, ending, "; ".join(notes))

    def do_harm(self, game: Game) -> list[Line]:
        why, lines = self.title(game), []
        lost = move_people(game, [game.get(Hex, self.hex)], -self.deaths, why)[self.domain]
        if lost.amount:
            lines.append(lost.line())
        most = game.get(Treasury, self.domain).cash * self._plunder_percent(game) // 100
        if plunder := min(self.plunder, most):
            share = f"{float(self._plunder_percent(game)):g}% of the treasury"
            working = f"the lesser of {gp(self.plunder)} and {share}"
            lines.append(move_cash(game, self.domain, -plunder, why, working).line())
        if self.row(game).lair:
            lines.append(settle_lair(game, self.domain, self.hex, self.band))
        return lines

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
    deaths = plunder = tribute = 0
    if nature.harm:
        percent = draw.number(tables.raid_deaths_percent, "deaths_percent", "% lost")
        deaths = hex_.people * percent * nature.harm // 100
        plunder = int(draw.number(tables.raid_plunder, "plunder") * GP * nature.harm)
    if not nature.helpless:
        tribute = draw.number(tables.tribute, "price") * GP
    return Threat(
        domain=draw.domain,
        nature=nature.id,
        hex=hex_.id,
        scene=draw_scene(draw, hex_, outward=nature.border),
        band=band,
        deaths=deaths,
        plunder=plunder,
        tribute=tribute,
    )
