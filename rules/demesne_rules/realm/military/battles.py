"""Battles. The DM fights them out by any means, and records here what came of them."""

import re
from typing import NamedTuple

from pydantic import Field

from demesne_rules.engine.audience import EVERYONE, DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import moved
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report, Tone
from demesne_rules.engine.words.text import Count, Words, counted, folded, listed, named
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import Hex, hexes_in, regions_on
from demesne_rules.realm.land.places import find_place
from demesne_rules.realm.land.tenure import transfer_land
from demesne_rules.realm.military.forces import Force, forces_of, take_losses

_HEXES_NAMED = 8


class _Side(NamedTuple):
    domain: Domain
    forces: list[Force]
    losses: int
    won: bool

    @property
    def troops(self) -> int:
        return sum(force.troops for force in self.forces)

    def toll(self, label: str) -> Line:
        engaged = listed(force.name for force in self.forces) if self.forces else ""
        return moved(label, self.troops, self.troops - self.losses, engaged)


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
        result = _result(winner, loser)
        label = "Land taken" if winner else "Land lost"
        spoils = _spoils(hexes, label)
        tolls = [side.toll(f"Troops of {side.domain.name}") for side in sides]
        game.confirm(Report("Record this battle?", result, [*tolls, *spoils], tone="bad"))

        text = self.words or result
        open_land = [hex_ for hex_ in hexes if not hex_.hidden]
        game.tell(EVERYONE, Report("A battle is fought", text, _spoils(open_land, label)))
        victor = winner.id if winner else None
        people = transfer_land(game, hexes, victor, "A battle", conquest=True)
        for side in sides:
            take_losses(game, side.forces, side.losses, "Lost in battle")
            title = f"{'Victory' if side.won else 'Defeat'} for {side.domain.name}"
            lines = [side.toll("Troops"), *_spoils(hexes, f"Land {'won' if side.won else 'lost'}")]
            if side.domain.id in people:
                lines.append(people[side.domain.id].line())
            tone: Tone = "good" if side.won else "bad"
            game.tell(court(side.domain.id), Report(title, text, lines, tone=tone))
            game.log(side.domain.id, result)
        return result


def _side(
    world: World, own: Domain | None, foe: Domain | None, force: str | None, losses: int, won: bool
) -> _Side | None:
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
    side = _Side(own, forces, losses, won)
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


def _result(winner: Domain | None, loser: Domain | None) -> str:
    if winner and loser:
        return f"{winner.name} has beaten {loser.name} in the field."
    fate = "has won a battle" if winner else "has been beaten in the field"
    return f"{next(side for side in (winner, loser) if side).name} {fate}."


def _spoils(hexes: list[Hex], label: str) -> list[Line]:
    if not hexes:
        return []
    labels = ", ".join(hex_.id for hex_ in hexes[:_HEXES_NAMED])
    more = " and more" if len(hexes) > _HEXES_NAMED else ""
    return [Line(label, counted(len(hexes), "hex", "hexes"), labels + more)]
