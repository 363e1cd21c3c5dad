"""A fight as an event: already rolled, and waiting for the DM's word."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, Self

from pydantic import BeforeValidator, Field

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Event, waiting
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.system import System
from demesne_rules.engine.words.text import Keyword, capital
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import are_enemies
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.military.combat.accounts import domains_in, forces_in, side_name
from demesne_rules.realm.military.combat.aftermath import apply_result, fight_summary
from demesne_rules.realm.military.combat.battlefields import where
from demesne_rules.realm.military.combat.reckoning import (
    DICE,
    Result,
    is_overwhelming,
    result_by,
    result_of,
)
from demesne_rules.realm.military.combat.sides import Fight
from demesne_rules.realm.military.combat.tables import WarTables
from demesne_rules.realm.military.forces import Engaged, Force


def _as_typed(number: object) -> object:
    return (number.replace("−", "-").replace(" ", "") or 0) if isinstance(number, str) else number


Points = Annotated[int, BeforeValidator(_as_typed)]


class Verdict(StrEnum):
    DICE = "dice"
    ATTACKER = "attacker"
    DEFENDER = "defender"


class NoBattle(Fact):
    by_the_dm: bool


class Engagement(Event, tag="war.engagement"):
    singly = True
    answers = "let the result stand", "call the battle off", "roll it afresh"

    fight: Fight
    plans: tuple[tuple[DomainId, str], ...] = ()
    rolls: tuple[Roll, ...] = ()
    """The attacker's and the defender's."""
    unrolled: bool = False
    """It was left to the DM, who has not asked for dice."""
    modifier: Points = Field(0, title="For plans: + helps the attacker, − hinders")
    winner: Keyword[Verdict] = Field(Verdict.DICE, title="Winner: dice, attacker or defender")
    margin: Points = Field(2, ge=0, le=100, title="Margin, if you name the winner")

    def belongs_to(self, system: System) -> bool:
        stakes = self.fight.stakes
        return super().belongs_to(system) or (stakes is not None and stakes.belongs_to(system))

    def governed_by(self, world: World) -> str:
        if not self.fight.is_between_domains or _is_a_nuisance(world, self.fight):
            return "skirmishes"
        played = any(world.get(Domain, domain).players for domain in self.domains(world))
        return "battles" if played else "npc_battles"

    def domains(self, world: World) -> list[DomainId]:
        return list(dict.fromkeys(d for side in self.fight.sides for d in domains_in(world, side)))

    def title(self, world: World) -> str:
        attacker, defender = (side_name(world, side) for side in self.fight.sides)
        kind = "Assault" if self.fight.walls else "Battle"
        return f"{kind}{where(world, self.fight.hex)}: {capital(attacker)} against {defender}"

    def story(self, world: World) -> str:
        result = self.result(world)
        return fight_summary(world, self.fight, result.attacker_won) if result else ""

    def gap(self, world: World) -> str:
        if self.unrolled and self.winner is Verdict.DICE:
            return "It has no result yet. Edit it to name the winner, or have it rolled."
        return ""

    def result(self, world: World) -> Result | None:
        tables = world.tables(WarTables)
        if self.winner is not Verdict.DICE:
            won = self.winner is Verdict.ATTACKER
            return result_by(tables, self.fight, attacker_won=won, margin=self.margin)
        if self.unrolled:
            return None
        return result_of(tables, self.fight, *(roll.total for roll in self.rolls))

    def deciding_rolls(self, world: World) -> Sequence[Roll]:
        """None count if the DM names the winner, or one side is overwhelming."""
        foregone = is_overwhelming(world.tables(WarTables), self.fight)
        return () if foregone or self.winner is not Verdict.DICE else self.rolls

    def reroll(self, game: Game) -> Self:
        """Even at ten to one, since the odds can change while it waits."""
        steps = "war.attack", "war.defence"
        rolls = tuple(game.roll(DICE, step, self.fight.hex) for step in steps)
        return self.with_(rolls=rolls, unrolled=False, winner=Verdict.DICE, words="")

    def amended(self, game: Game) -> Self:
        if abs(self.modifier) > (limit := game.tables(WarTables).plan_limit):
            raise Refusal(f"A plan is worth −{limit} to +{limit}. For more, name the winner.")
        return self.with_(fight=self.fight.with_(plan=self.modifier))

    def approve(self, game: Game) -> None:
        if (result := self.result(game)) is None:
            raise Refusal(self.gap(game))
        free_the_engaged(game, self.fight)
        apply_result(game, self.fight, result, self.deciding_rolls(game), self.words)

    def veto(self, game: Game) -> None:
        self.call_off(game, by_the_dm=True)

    def call_off(self, game: Game, *, by_the_dm: bool) -> None:
        free_the_engaged(game, self.fight)
        for domain in self.domains(game):
            game.tell(court(domain), NoBattle(by_the_dm, place=self.fight.hex))
        if self.fight.stakes:
            self.fight.stakes.called_off(game, self.fight)


def _is_a_nuisance(world: World, fight: Fight) -> bool:
    """A handful in the way of an army that is marching on, or that sits in their land.

    On the desk it would hold that army for the rest of the turn, at the price of one soldier.
    """
    if not is_overwhelming(world.tables(WarTables), fight):
        return False
    army = max(fight.sides, key=lambda side: side.strength)
    holder = world.get(Hex, fight.hex).holder
    invades = bool(army.domain and holder and are_enemies(world, army.domain, holder))
    return any(f.route for f in forces_in(world, army)) or (army is fight.defender and invades)


def free_the_engaged(game: Game, fight: Fight) -> None:
    """Its battle is over, though another may still hold some of them."""
    if any(game.find_all(Engaged, side.forces) for side in fight.sides):
        mark_the_engaged(game)


def mark_the_engaged(game: Game) -> None:
    """Hold the forces of each fight on the desk, and free all others."""
    fights = [each.fight for each in waiting(game, Engagement)]
    held = {key for fight in fights for side in fight.sides for key in side.forces}
    for mark in game.all(Engaged):
        if mark.force in held and game.find(Force, mark.force):
            held.remove(mark.force)
        else:
            game.remove(mark)
    for force in game.find_all(Force, sorted(held)):
        game.put(Engaged(domain=force.domain, force=force.id, hex=force.hex))
