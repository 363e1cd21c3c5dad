"""Creatures at large in a domain: what they are doing, and what leaving them alone costs."""

from fractions import Fraction
from typing import NamedTuple, Self

from pydantic import Field

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.model import Frozen
from demesne_rules.engine.money import GP, Money, gp
from demesne_rules.engine.words.text import Count
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.incidents.at_large import settle_lair
from demesne_rules.realm.incidents.effects import Loss, Reckoning
from demesne_rules.realm.incidents.threats import Harm
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.money.treasury import Treasury
from demesne_rules.realm.projects.works import raid_share
from demesne_rules.systems.encounters.draw import Draw
from demesne_rules.systems.encounters.places import draw_scene, toward_border
from demesne_rules.systems.encounters.settings import EncounterSettings
from demesne_rules.systems.encounters.tables import EncounterTables, Nature
from demesne_rules.systems.encounters.wilderness.bestiary import (
    Band,
    draw_creature,
    number_appearing,
)
from demesne_rules.systems.encounters.wording import fill


class Toll(NamedTuple):
    people: int
    coin: int


class Incursion(Frozen):
    domain: DomainId
    nature: str
    hex: HexId
    scene: dict[str, str]
    band: Band = Field(title="Creatures")
    deaths: Count = Field(0, title="People lost if it is ignored")
    plunder: Money = Field(0, title="Coin lost if it is ignored")
    tribute: Money = Field(0, title="Price to go away (0: none)")
    rolled_deaths: Reckoning = Reckoning(0)
    rolled_plunder: Reckoning = Reckoning(0)
    rolled_tribute: Reckoning = Reckoning(0)
    unguarded: Fraction = Fraction(1)
    """The share of its harm that a watchtower leaves it."""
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

    @property
    def bought_off(self) -> str:
        return "paid off" if self.band.creature.talks else "lured off"

    @property
    def is_raid(self) -> bool:
        return self.nature == "raid"

    @property
    def to_come(self) -> Toll:
        return self.at_stake or Toll(self.deaths, self.plunder)

    def strike(self, game: Game) -> Self:
        """A raid has happened by the time that it is reported (ruling 5)."""
        if not self.is_raid:
            return self
        deaths, plunder = min(self.deaths, game.get(Hex, self.hex).people), self._loot(game)
        taken = Toll(deaths // 2, plunder // 2)
        self._take(game, taken, "the first half")
        return self.with_(taken=taken, at_stake=Toll(deaths - taken.people, plunder - taken.coin))

    def do_harm(self, game: Game) -> Harm:
        toll = Toll(self.to_come.people, self._loot(game))
        changes = self._take(game, toll, "the second half" if self.taken else "")
        if self.row(game).lair:
            return Harm(changes, [settle_lair(game, self.domain, self.hex, self.band.foe)])
        return Harm(changes)

    def _loot(self, world: World) -> int:
        if not (coin := self.to_come.coin):
            return 0
        return min(
            coin, world.get(Treasury, self.domain).cash * self._plunder_percent(world) // 100
        )

    def _take(self, game: Game, toll: Toll, part: str) -> list[Change]:
        whole = self._loot(game) + (self.taken.coin if self.taken else 0)
        held = f"{gp(self.plunder)} held to {self.plunder_limit(game)}"
        deaths = _working(self.rolled_deaths.explains(self.deaths), part)
        plunder = _working(
            self.rolled_plunder.explains(self.plunder), held if whole < self.plunder else "", part
        )
        loss = Loss.reckoned(
            people=Reckoning(toll.people, deaths), coin=Reckoning(toll.coin, plunder)
        )
        return loss.apply(game, self.domain, self.title(game), hexes=[game.get(Hex, self.hex)])

    def plunder_limit(self, world: World) -> str:
        return f"{float(self._plunder_percent(world)):g}% of the treasury"

    def _plunder_percent(self, world: World) -> Fraction:
        """Half a raid has half its limit. A loss that the DM wrote in has the whole limit."""
        share = (self.row(world).harm or Fraction(1)) * self.unguarded
        return world.one(EncounterSettings).plunder_percent * share


def _working(*parts: str) -> str:
    return "; ".join(filter(None, parts))


def roll_incursion(draw: Draw) -> Incursion:
    # The nature comes first, so that a parlay can choose among talkers and keep its odds.
    nature, hex_ = draw.row(draw.tables.wilderness, "nature"), draw.hex()
    creature = draw_creature(draw, hex_.terrain, lambda c: c.talks or not nature.talkers_only)
    if nature.talkers_only and not creature.talks:
        # Only a creature that the DM chose can get here.
        nature = draw.tables.wilderness["sighting"]
    band = Band(creature=creature, count=number_appearing(draw, creature))
    return incursion_of(draw, nature, toward_border(draw, hex_) if nature.border else hex_, band)


def incursion_of(draw: Draw, nature: Nature, hex_: Hex, band: Band) -> Incursion:
    """With the damage and the terms that its nature calls for."""
    tables = draw.tables
    deaths = plunder = tribute = Reckoning(0)
    unguarded = raid_share(draw.game, draw.domain, hex_.region) if nature.id == "raid" else 1
    if nature.harm:
        harm, cause = nature.harm * unguarded, "" if unguarded == 1 else ", for the watchtower"
        part = "" if harm == 1 else f"{harm} of that{cause}"
        percent = draw.roll(tables.raid_deaths_percent, "deaths_percent", "% lost")
        die = percent._replace(step="lost")
        deaths = Reckoning(
            amount=hex_.people * percent.total * harm // 100,
            basis=_working(f"{die}% of the {hex_.people:,} in hex {hex_.id}", part),
        )
        whole = draw.amount(tables.raid_plunder, "plunder", unit=GP)
        plunder = Reckoning(
            amount=int(whole.amount * harm),
            basis=_working(whole.explains(whole.amount), part),
        )
    if not nature.helpless:
        tribute = draw.amount(tables.tribute, "price", unit=GP)
    return Incursion(
        domain=draw.domain,
        nature=nature.id,
        hex=hex_.id,
        scene=draw_scene(draw, hex_, outward=nature.border),
        band=band,
        deaths=deaths.amount,
        plunder=plunder.amount,
        tribute=tribute.amount,
        unguarded=unguarded,
        rolled_deaths=deaths,
        rolled_plunder=plunder,
        rolled_tribute=tribute,
    )
