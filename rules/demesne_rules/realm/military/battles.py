"""Battles. The DM fights them out by any means, and records here what came of them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pydantic import Field

from demesne_rules.engine.audience import EVERYONE, DomainId, court
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Count, Words, counted, folded, named
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex, hexes_in, regions_on
from demesne_rules.realm.land.places import find_place
from demesne_rules.realm.land.tenure import transfer_land
from demesne_rules.realm.military.forces import Force, casualties, forces_of, lose_share


class Side(NamedTuple):
    domain: DomainId
    forces: list[Force]
    losses: int

    @property
    def troops(self) -> int:
        return sum(force.troops for force in self.forces)


class BattleFought(Fact):
    winner: DomainId | None
    loser: DomainId | None
    land: Sequence[HexId]
    words: str


class BattleAsked(Fact):
    battle: BattleFought
    sides: Sequence[Side]


class BattleSuffered(Fact):
    """What it did to one side, for that side's court."""

    battle: BattleFought
    side: Side


class Battle(DmOrder, tag="battle"):
    """A side that is left out is no domain's: monsters, say, or bandits."""

    winner: str | None = None
    loser: str | None = None
    winner_losses: Count = 0
    loser_losses: Count = 0
    winner_force: str | None = None
    loser_force: str | None = None
    land: str = Field("", max_length=1000)
    words: Words = ""

    def is_news(self) -> bool:
        return True

    def decree(self, game: Game) -> str:
        winner, loser = (
            None if name is None else named(game.all(Domain), name, "domain")
            for name in (self.winner, self.loser)
        )
        if winner == loser:
            raise Refusal("Name the winner, the loser or both. They must be different domains.")
        sides = [
            side
            for side in (
                _side(game, winner, loser, self.winner_force, self.winner_losses, won=True),
                _side(game, loser, winner, self.loser_force, self.loser_losses, won=False),
            )
            if side
        ]
        hexes = _land_taken(game, self.land, loser)
        victor = winner.id if winner else None
        land = [hex_.id for hex_ in hexes]
        battle = BattleFought(victor, loser.id if loser else None, land, self.words)
        game.confirm(BattleAsked(battle, sides))

        game.tell(EVERYONE, replace(battle, land=[hex_.id for hex_ in hexes if not hex_.hidden]))
        start, result = len(game.trail.ledger), battle_summary(game, battle)
        transfer_land(game, hexes, victor, "A battle", conquest=True)
        for side in sides:
            lose_share(game, side.forces, side.losses, "Lost in battle")
            changes = casualties(game.trail.ledger[start:], side.domain, side.forces)
            game.tell(court(side.domain), BattleSuffered(battle, side, changes=changes))
            game.log(side.domain, result)
        return result


def _side(
    world: World, own: Domain | None, foe: Domain | None, force: str | None, losses: int, won: bool
) -> Side | None:
    role = "winner" if won else "loser"
    if own is None:
        if losses or force:
            raise Refusal(f"Name the {role}, or leave out its force and losses.")
        return None
    forces = forces_of(world, own.id)
    if force is not None:
        forces = [named(forces, force, f"force of {own.name}")]
    elif foe is not None:
        forces = _facing(world, forces, foe.id) or forces
    side = Side(own.id, forces, losses)
    if losses > side.troops:
        raise Refusal(
            f"{own.name} has {counted(side.troops, 'soldier')} in this battle, and cannot lose "
            f"{losses:,}. Lower {role}_losses, or choose another {role}_force."
        )
    return side


def _facing(world: World, forces: list[Force], foe: DomainId) -> list[Force]:
    """Those that share a hex with the foe's troops, or failing that stand on its land."""
    camps = {force.hex for force in forces_of(world, foe)}
    met = [force for force in forces if force.hex in camps]
    return met or [f for f in forces if (h := world.find(Hex, f.hex)) and h.holder == foe]


def _land_taken(world: World, typed: str, loser: Domain | None) -> list[Hex]:
    """The loser's hexes among those named. With no loser, they are nobody's."""
    whole = any(folded(region.name) == folded(typed) for region in regions_on(world))
    # A region's own name may hold a comma, and a run of hex numbers may have none.
    parts = [typed] if whole else re.split(r"[,;]|(?<=\d{3})\s+(?=\d{3})", typed)
    taken: dict[str, Hex] = {}
    for part in filter(str.strip, parts):
        place = find_place(world, part)
        hexes = [place] if isinstance(place, Hex) else hexes_in(world, place)
        held = [hex_ for hex_ in hexes if hex_.holder == (loser.id if loser else None)]
        if not held:
            cause = f"{loser.name} does not hold" if loser else "Name as the loser whoever holds"
            raise Refusal(f"{cause} {part.strip()}.")
        taken |= {hex_.id: hex_ for hex_ in held}
    return list(taken.values())


def battle_summary(world: World, battle: BattleFought) -> str:
    names = [name_of(world, side) for side in (battle.winner, battle.loser) if side]
    if battle.winner and battle.loser:
        return f"{names[0]} has beaten {names[1]} in the field."
    return f"{names[0]} has {'won a battle' if battle.winner else 'been beaten in the field'}."
