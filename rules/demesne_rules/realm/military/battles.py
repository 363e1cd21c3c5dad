"""A battle that was fought at the table, as the DM records it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pydantic import Field

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Matter
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Count, Words, counted, folded, listed, named
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex, hexes_in, hexes_of, regions_on
from demesne_rules.realm.land.places import find_place
from demesne_rules.realm.land.tenure import transfer_land
from demesne_rules.realm.military.combat.aftermath import LOST_IN_BATTLE, conclude
from demesne_rules.realm.military.combat.battlefields import BattleFought, announce, battle_summary
from demesne_rules.realm.military.combat.engagement import Engagement, mark_the_engaged
from demesne_rules.realm.military.combat.fighting import close, waiting_battles
from demesne_rules.realm.military.combat.retreat import way_back
from demesne_rules.realm.military.combat.sides import Fight
from demesne_rules.realm.military.forces import Force, at_home, casualties, forces_of, lose_share


class Side(NamedTuple):
    domain: DomainId
    forces: list[Force]
    losses: int

    @property
    def troops(self) -> int:
        return sum(force.troops for force in self.forces)


class BattleAsked(Fact):
    battle: BattleFought
    sides: Sequence[Side]
    settles: bool
    """It takes the place of a fight that waits on the desk."""
    last_land: bool
    """The loser would have none left."""


class BattleSuffered(Fact):
    """What it did to one side, for that side's court."""

    battle: BattleFought
    side: Side
    stopped: Sequence[Force]
    """Those whose march it ended or that it drove back, as they now stand."""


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
    place: str | None = None

    def is_news(self) -> bool:
        return True

    def decree(self, game: Game) -> str:
        winner, loser = (
            None if name is None else named(game.all(Domain), name, "domain")
            for name in (self.winner, self.loser)
        )
        if winner == loser:
            raise Refusal("Name the winner, the loser or both. They must be different domains.")
        victor, beaten = (domain.id if domain else None for domain in (winner, loser))
        hexes = _land_taken(game, self.land, loser)
        land, field = [hex_.id for hex_ in hexes], self._field(game)
        waiting = self._waiting(game, victor, beaten, field)
        fight = waiting[1].fight if waiting else None
        scene = _Scene(fight, [field] if field else land)
        sides = [
            side
            for side in (
                _side(game, winner, loser, self.winner_force, self.winner_losses, scene, "winner"),
                _side(game, loser, winner, self.loser_force, self.loser_losses, scene, "loser"),
            )
            if side
        ]
        field = field or (fight.hex if fight else _likely_field(sides, land))
        battle = BattleFought(victor, beaten, land, self.words, place=field)
        last = bool(beaten and hexes and len(hexes) == len(hexes_of(game, beaten)))
        game.confirm(BattleAsked(battle, sides, settles=fight is not None, last_land=last))

        if waiting:
            close(game, waiting[0], "Fought at the table")
            mark_the_engaged(game)
        announce(game, battle)
        start, result = len(game.trail.ledger), battle_summary(game, battle)
        transfer_land(game, hexes, victor, "A battle", conquest=True)
        for side in sides:
            lose_share(game, side.forces, side.losses, LOST_IN_BATTLE)
        for side in sides:
            moved = _give_way(game, side, victor, field) if side.domain == beaten else []
            changes = casualties(game.trail.ledger[start:], side.domain, side.forces)
            fact = BattleSuffered(battle, side, moved, place=field, changes=changes)
            game.tell(court(side.domain), fact)
            game.log(side.domain, result)
        if fight:
            conclude(game, fight, attacker_won=fight.attacker.domain == victor)
        return result

    def _field(self, world: World) -> HexId | None:
        if self.place is None:
            return None
        place = find_place(world, self.place)
        return place.id if isinstance(place, Hex) else place.seat

    def _waiting(
        self, world: World, victor: DomainId | None, beaten: DomainId | None, field: HexId | None
    ) -> tuple[Matter, Engagement] | None:
        """The fight on the desk of which this is the result."""
        found = [
            (matter, event)
            for matter, event in waiting_battles(world)
            if {side.domain for side in event.fight.sides} == {victor, beaten}
            and field in (None, event.fight.hex)
        ]
        if len(fields := sorted({event.fight.hex for _, event in found})) > 1:
            raise Refusal(f"Which battle on the desk? Give its place: {listed(fields, 'or')}.")
        return found[0] if found else None


class _Scene(NamedTuple):
    fight: Fight | None
    hexes: Sequence[HexId]
    """The place that the DM gave, or else the land that was taken."""


def _side(
    world: World,
    own: Domain | None,
    foe: Domain | None,
    force: str | None,
    losses: int,
    scene: _Scene,
    role: str,
) -> Side | None:
    if own is None:
        if losses or force:
            raise Refusal(f"Name the {role}, or leave out its force and losses.")
        return None
    forces = forces_of(world, own.id)
    if force is not None:
        forces = [named(forces, force, f"force of {own.name}")]
    else:
        forces = _present(world, forces, foe, scene, losses)
    side = Side(own.id, forces, losses)
    if losses > side.troops:
        raise Refusal(
            f"{own.name} has {counted(side.troops, 'soldier')} in this battle, and cannot lose "
            f"{losses:,}. Lower {role}_losses, or choose another {role}_force."
        )
    return side


def _present(
    world: World, forces: list[Force], foe: Domain | None, scene: _Scene, losses: int
) -> list[Force]:
    """Those that were there, by the best evidence that there is."""
    engaged = {key for side in scene.fight.sides for key in side.forces} if scene.fight else set()
    camps = {force.hex for force in forces_of(world, foe.id)} if foe else set()
    foe_land = {hex_.id for hex_ in hexes_of(world, foe.id)} if foe else set()
    for present in (
        [force for force in forces if force.id in engaged],
        [force for force in forces if force.hex in scene.hexes],
        [force for force in forces if force.hex in camps],
        [force for force in forces if force.hex in foe_land],
    ):
        if present:
            return present
    afield = [force for force in forces if not at_home(world, force)]
    return afield if afield and sum(force.troops for force in afield) >= losses else forces


def _likely_field(sides: Sequence[Side], land: Sequence[HexId]) -> HexId | None:
    """Where both sides stand, or else the first hex taken. A guess would give away a camp."""
    camps = [{force.hex for force in side.forces} for side in sides]
    shared = sorted(set.intersection(*camps)) if len(camps) > 1 else []
    return next(iter([*shared, *land]), None)


def _give_way(game: Game, side: Side, victor: DomainId | None, field: HexId | None) -> list[Force]:
    """Its march ends, and it leaves a field that the victor's troops hold. Nothing is rolled."""
    held = {force.hex for force in forces_of(game, victor) if force.troops} if victor else set()
    moved = []
    for force in filter(None, (game.find(Force, each.id) for each in side.forces)):
        ousted = force.hex == field and field in held
        back = way_back(game, force, [victor], force.hex) if victor and ousted else None
        ended = game.put(force.stopped().with_(hex=back or force.hex))
        if back or force.route:
            moved.append(ended)
    return moved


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
