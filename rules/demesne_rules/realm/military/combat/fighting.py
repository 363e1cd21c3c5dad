"""Joining battle, and keeping one that waits for the DM true to the forces as they stand."""

from collections.abc import Mapping, Sequence
from itertools import product

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.edits import Edited
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Matter, ask_dm
from demesne_rules.engine.world import HouseRules, World
from demesne_rules.realm.desk.approvals import propose
from demesne_rules.realm.diplomacy.relations import Footing, Relation, are_enemies
from demesne_rules.realm.military.combat.accounts import domains_in, forces_in
from demesne_rules.realm.military.combat.engagement import Engagement, mark_the_engaged
from demesne_rules.realm.military.combat.sides import Fight, Side, side_of
from demesne_rules.realm.military.forces import Engaged, Force, is_engaged
from demesne_rules.realm.settings import CampaignSettings


class BattleJoined(Fact):
    """It waits for the DM."""

    forces: Sequence[str]
    """The names of the reader's own."""
    enemy: DomainId | None


def join_battle(game: Game, fight: Fight, plans: Mapping[DomainId, str] = {}) -> None:
    """Roll it, and apply it or put it on the desk."""
    planned = tuple((domain, plan) for domain, plan in plans.items() if plan)
    event = Engagement(fight=fight, plans=planned, modifier=fight.plan)
    dice = game.one(CampaignSettings).battle_dice
    if not propose(game, event.reroll(game) if dice else event.with_(unrolled=True)):
        mark_the_engaged(game)
    for side, enemy in (fight.sides, fight.sides[::-1]):
        held = [force for force in forces_in(game, side) if is_engaged(game, force)]
        for domain in dict.fromkeys(force.domain for force in held):
            names = [force.name for force in held if force.domain == domain]
            game.tell(court(domain), BattleJoined(names, enemy.domain, place=fight.hex))


def waiting_battles(world: World) -> list[tuple[Matter, Engagement]]:
    events = world.where(Matter, "asks", Engagement)
    return [(m, m.question) for m in events if isinstance(m.question, Engagement)]


def close(game: Game, matter: Matter, verdict: str) -> None:
    game.remove(matter)
    game.trail.verdicts[matter.id] = verdict


def keep_battles_true(game: Game, edited: Edited) -> None:
    """It runs after every step, so it works out again only the fights that an edit has touched."""
    if not (battles := waiting_battles(game)) and not game.all(Engaged):
        return
    touched = {e.key for e in edited.of(Force, Engaged) if game.find(Engaged, e.key)}
    wars, new_tables = _wars_edited(edited), edited.touches(HouseRules)
    for matter, event in battles:
        was = now = event.fight
        if new_tables or (touched and any(touched.intersection(s.forces) for s in was.sides)):
            now = _as_it_stands(game, was)
        if (
            (now is not was and _has_lost_a_side(was, now))
            or (was.stakes and not was.stakes.stands(game))
            or (wars and _peace_was_made(game, was, wars))
        ):
            close(game, matter, "There is no longer a fight here")
            event.call_off(game, by_the_dm=False)
        elif now is not was and now != was:
            # A new matter, so that no reaction to the old figures can apply it.
            close(game, matter, "The forces have changed, so it has been worked out again")
            ask_dm(game, event.with_(fight=now))
    matters = (edit.before or edit.after for edit in edited.of(Matter))
    if touched or any(
        isinstance(m, Matter) and isinstance(m.question, Engagement) for m in matters
    ):
        mark_the_engaged(game)


def _has_lost_a_side(was: Fight, now: Fight) -> bool:
    sides = zip(was.sides, now.sides, strict=True)
    return any(old.contingents and not new.contingents for old, new in sides)


def _wars_edited(edited: Edited) -> list[set[DomainId | None]]:
    befores = (edit.before for edit in edited.of(Relation))
    return [
        {was.one, was.other}
        for was in befores
        if isinstance(was, Relation) and was.footing is Footing.WAR
    ]


def _peace_was_made(world: World, fight: Fight, wars: list[set[DomainId | None]]) -> bool:
    pairs = product(*(domains_in(world, side) for side in fight.sides))
    return any({*pair} in wars and not are_enemies(world, *pair) for pair in pairs)


def _as_it_stands(world: World, fight: Fight) -> Fight:
    """Without the forces that have gone or been moved."""
    assault = fight.walls is not None

    def restated(side: Side, *, attacks: bool) -> Side:
        marks = (world.find(Engaged, key) for key in side.forces)
        camps = {mark.force: mark.hex for mark in marks if mark}
        forces = [f for f in forces_in(world, side) if camps.get(f.id, f.hex) == f.hex]
        others = tuple(each for each in side.contingents if not each.force)
        if not forces:
            return side.with_(contingents=others)
        now = side_of(world, forces, assault=assault and attacks, on_walls=assault and not attacks)
        contingents = (*now.contingents, *others)
        if {*contingents} == {*side.contingents} and now.hungry == side.hungry:
            return side
        return now.with_(contingents=contingents)

    return fight.with_(
        attacker=restated(fight.attacker, attacks=True),
        defender=restated(fight.defender, attacks=False),
    )
