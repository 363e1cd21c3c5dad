"""Forces that wait for the DM: in a battle, beside one, or at a meeting that the DM judges."""

from collections.abc import Sequence

from demesne_rules.engine.audience import Audience, DomainId, court
from demesne_rules.engine.edits import Edited
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Request, ask_dm, waiting, withdraw
from demesne_rules.engine.world import World
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.military.field.meeting import enemies_beside
from demesne_rules.realm.military.forces import Engaged, Force, is_engaged
from demesne_rules.realm.settings import CampaignSettings


class ForceHalted(Fact):
    force: Force


class HaltJudged(Fact):
    force: Force
    marches_on: bool
    note: str


class Halt(Request, tag="halt"):
    is_an_order = False

    domain: DomainId
    hex: HexId
    forces: tuple[str, ...]
    name: str
    """Of the first, which entered the hex."""
    invaded: DomainId | None = None
    """Only in a halt of format 1, when a border stopped a march."""
    met: tuple[DomainId, ...]

    @property
    def asker(self) -> Audience:
        return court(self.domain)

    def subject(self, world: World) -> str:
        return f"to march on from hex {self.hex}"

    def standing(self, world: World) -> list[Force]:
        return world.find_all(Force, self.forces)

    def holds_up(self, force: Force) -> bool:
        return force.halted and bool(force.route) and force.hex == self.hex

    def has_cause(self, world: World) -> bool:
        """Until either party has gone, has been ordered on, or has come to blows."""
        here = [f for f in self.standing(world) if f.hex == self.hex and not f.marching]
        sides = {force.domain for force in here}
        faced = not self.met or not sides.isdisjoint(self.met)
        return self.domain in sides and faced and not any(is_engaged(world, f) for f in here)

    def approve(self, game: Game) -> None:
        for force in self.standing(game):
            held_up = self.holds_up(force)
            if held_up:
                game.put(force.with_(halted=False))
            if held_up or (self.note and force.id == self.forces[0]):
                game.tell(
                    court(force.domain), HaltJudged(force, held_up, self.note, place=self.hex)
                )

    def veto(self, game: Game) -> None:
        for force in self.standing(game):
            note = self.note if force.id == self.forces[0] else ""
            if note or self.holds_up(force):
                game.tell(court(force.domain), HaltJudged(force, False, note, place=self.hex))

    def lapse(self, game: Game) -> None:
        """Its marches go on, without the words that the DM never sent."""
        self.with_(note="").approve(game)


def dm_judges_meetings(world: World) -> bool:
    return not world.one(CampaignSettings).battle_dice


def halt(game: Game, column: Sequence[Force], strangers: Sequence[Force]) -> None:
    """The column has come upon the strangers, and no march goes on until the DM has spoken."""
    forces = [game.get(Force, force.id) for force in (*column, *strangers)]
    for force in forces:
        if force.marching:
            force = game.put(force.with_(halted=True, hours=0))
            game.tell(court(force.domain), ForceHalted(force, place=force.hex))
    lead = forces[0]
    meeting = Halt(
        domain=lead.domain,
        hex=lead.hex,
        forces=tuple(force.id for force in forces),
        name=lead.name,
        met=tuple(dict.fromkeys(force.domain for force in strangers)),
    )
    ask_dm(game, meeting)


def close_spent_halts(game: Game, edited: Edited) -> None:
    if not edited.touches(Force, Engaged):
        return
    if spent := [each for each in waiting(game, Halt) if not each.has_cause(game)]:
        withdraw(game, spent.__contains__, "Overtaken by events")
        for each in spent:
            each.lapse(game)


def waiting_for_the_dm(world: World, forces: Sequence[Force]) -> set[str]:
    """They neither move nor eat. Nor do those whose enemy, in their hex, is in such a battle."""
    held = {force.id for force in forces if _is_in_a_waiting_battle(world, force)}
    if any(force.halted for force in forces):
        halts = waiting(world, Halt)
        held.update(f.id for each in halts for f in each.standing(world) if each.holds_up(f))
    return held


def _is_in_a_waiting_battle(world: World, force: Force) -> bool:
    return is_engaged(world, force) or any(
        is_engaged(world, enemy) for enemy in enemies_beside(world, force)
    )
