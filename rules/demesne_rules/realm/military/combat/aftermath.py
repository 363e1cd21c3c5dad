"""A fight's result, put in the books: losses, morale, the loser's retreat and the reports."""

from collections.abc import Sequence
from enum import Enum, auto
from math import floor
from typing import NamedTuple

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.tables.shapes import NamedLadder
from demesne_rules.engine.words.text import capital
from demesne_rules.engine.world import World
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.military.combat.accounts import Host, forces_in, hosts_of, side_name
from demesne_rules.realm.military.combat.battlefields import BattleFought, announce, where
from demesne_rules.realm.military.combat.reckoning import Result, winner_and_loser
from demesne_rules.realm.military.combat.retreat import is_at_its_seat, way_back
from demesne_rules.realm.military.combat.sides import BattleDecided, Fight, Side
from demesne_rules.realm.military.combat.tables import MarginRow, WallKind, WarTables
from demesne_rules.realm.military.forces import Force, lose_arms, reform
from demesne_rules.realm.military.morale import check_morale, move_morale

LOST_IN_BATTLE = "Lost in battle"


class Upshot(Enum):
    STANDS = auto()
    FELL_BACK = auto()
    FLED = auto()
    """It failed its morale check."""
    SURRENDERED = auto()
    SCATTERED = auto()
    DESTROYED = auto()


class Standing(NamedTuple):
    """Where a fight has left one force."""

    force: Force
    upshot: Upshot
    seen_at: HexId
    """Where the other side last saw it."""
    supplies_lost: int = 0
    check: Sequence[Roll] = ()


class Seen(NamedTuple):
    domain: DomainId
    upshot: Upshot
    hex: HexId


class BattleReported(DomainFact):
    """For the court of each domain that fought."""

    attacker: Host
    defender: Host
    attacker_won: bool
    margin: int
    scattered: bool
    walls: WallKind | None
    words: str
    own: Sequence[Standing]
    others: Sequence[Seen]


def fight_summary(world: World, fight: Fight, attacker_won: bool) -> str:
    winner, loser = winner_and_loser(fight, attacker_won)
    verb = "has" if winner.domain else "have"
    names = capital(side_name(world, winner)), side_name(world, loser)
    return f"{names[0]} {verb} beaten {names[1]}{where(world, fight.hex)}."


def apply_result(
    game: Game, fight: Fight, result: Result, rolls: Sequence[Roll], words: str
) -> None:
    start, won = len(game.trail.ledger), result.attacker_won
    hosts = hosts_of(game, fight, result, rolls)
    winner, loser = winner_and_loser(fight, won)
    victors = (hosts[0] if won else hosts[1]).domains
    why = f"{'Assault' if fight.walls else 'Battle'} in hex {fight.hex}"

    # Or an army would be sent after a few goblins to put heart in it before a battle.
    cheer = 0 if result.scattered and not loser.domain else result.row.winner_morale
    standings = _bleed(game, winner, result.winner_losses, cheer, why)
    standings += [Standing(force, Upshot.STANDS, force.hex) for force in forces_in(game, winner)]
    if result.scattered:
        standings += [_break_up(game, f, Upshot.SCATTERED) for f in forces_in(game, loser)]
    else:
        standings += _bleed(game, loser, result.loser_losses, result.row.loser_morale, why)
        stormed = bool(fight.walls) and won
        for force in sorted(forces_in(game, loser), key=lambda f: (f.domain, f.name)):
            if stormed:
                standings.append(_break_up(game, force, Upshot.SURRENDERED))
            else:
                standings.append(_give_way(game, force, victors, fight.hex))
    if fight.stakes:
        # Those who are scattered get away with their lives.
        fight.stakes.count_the_dead(game, 0 if result.scattered else sum(result.losses[1]))
    if winner.domain and loser.domain:
        for train in game.where(Force, "hex", fight.hex):
            if train.domain == loser.domain and not train.troops:
                standings.append(_break_up(game, train, Upshot.SURRENDERED))
        announce(game, BattleFought(winner.domain, loser.domain, words=words, place=fight.hex))

    changes, summary = game.trail.ledger[start:], fight_summary(game, fight, won)
    for domain in dict.fromkeys((*hosts[0].domains, *hosts[1].domains)):
        others = (each for each in standings if each.force.domain != domain)
        report = BattleReported(
            domain,
            *hosts,
            won,
            result.margin,
            result.scattered,
            fight.walls,
            words,
            [each for each in standings if each.force.domain == domain],
            list(dict.fromkeys(Seen(s.force.domain, s.upshot, s.seen_at) for s in others)),
            place=fight.hex,
            changes=changes,
            rolls=rolls,
        )
        game.tell(court(domain), report)
        game.log(domain, summary)
    _tally(game, fight, result.row)
    if fight.stakes and not won:
        fight = fight.with_(stakes=fight.stakes.thinned(game, result.winner_losses))
    conclude(game, fight, attacker_won=won)


def conclude(game: Game, fight: Fight, *, attacker_won: bool) -> None:
    if fight.stakes:
        fight.stakes.decided(game, fight, attacker_won=attacker_won)
    game.signal(BattleDecided(fight, attacker_won))


def _tally(game: Game, fight: Fight, row: MarginRow) -> None:
    name = "war.battle" if fight.is_between_domains else "war.skirmish"
    ladder = NamedLadder[MarginRow](id=name, rows=game.tables(WarTables).margins.rows)
    game.trail.lookups.append((ladder, row.id))


def _bleed(game: Game, side: Side, losses: Sequence[int], morale: int, why: str) -> list[Standing]:
    """Returns the forces that are no more."""
    working = f"its share of the {sum(losses):,} that its side lost of {side.heads:,}"
    shares, destroyed = list(zip(side.contingents, losses, strict=True)), []
    for force in forces_in(game, side):
        fallen = {each.arm: lost for each, lost in shares if each.force == force.id and each.arm}
        lose_arms(game, force, fallen, LOST_IN_BATTLE, working)
        if (left := game.find(Force, force.id)) and left.troops:
            move_morale(game, left, morale, why)
        else:
            if left:
                reform(game, left.with_(units=()), LOST_IN_BATTLE)
            destroyed.append(Standing(force, Upshot.DESTROYED, force.hex))
    return destroyed


def _break_up(game: Game, force: Force, upshot: Upshot) -> Standing:
    """Its levies find their way home, so the domain loses no people."""
    reform(game, force.with_(units=()), capital(upshot.name.lower()))
    return Standing(force, upshot, force.hex)


def _give_way(game: Game, force: Force, victors: Sequence[DomainId], field: HexId) -> Standing:
    """Monsters and rebels take no surrender, and drive no force from its own seat."""
    stays = force.hex != field or (not victors and is_at_its_seat(game, force))
    first = None if stays else way_back(game, force, victors, field)
    if first is None and victors and not stays:
        return _break_up(game, force, Upshot.SURRENDERED)
    force = game.put(force.stopped().with_(hex=first or force.hex))

    rolled = len(game.trail.rolls)
    failed, seen_at = check_morale(game, force), force.hex
    check, force = game.trail.rolls[rolled:], game.get(Force, force.id)
    if not failed:
        return Standing(force, Upshot.FELL_BACK if first else Upshot.STANDS, seen_at, check=check)
    runs_on = first and not is_at_its_seat(game, force)
    second = way_back(game, force, victors, field) if runs_on else None
    lost = floor(force.supplies * game.tables(WarTables).rout_supplies)
    force = game.put(force.with_(hex=second or force.hex, supplies=force.supplies - lost))
    return Standing(force, Upshot.FLED if first else Upshot.STANDS, seen_at, lost, check)
