"""Opening and closing rounds."""

from collections.abc import Sequence
from functools import partial

from demesne_rules.engine.audience import EVERYONE, DomainId
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import withdraw
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.world import World
from demesne_rules.realm.npc.ruling import Rulers
from demesne_rules.systems.mandate import ways_out
from demesne_rules.systems.mandate.actions.deeds import demand
from demesne_rules.systems.mandate.events.events import show_events
from demesne_rules.systems.mandate.leaders.leading import Stunt
from demesne_rules.systems.mandate.leaders.legitimacy import renew_leaders
from demesne_rules.systems.mandate.nations.nations import NO_NATIONS, Nation, Profile, in_background
from demesne_rules.systems.mandate.nations.size_changes import change_sizes
from demesne_rules.systems.mandate.rounds.agendas import (
    Agenda,
    Plan,
    Round,
    Sabotage,
    agenda_of,
    closing_week,
    due_week,
    round_seasons,
)
from demesne_rules.systems.mandate.rounds.initiative import roll_initiative
from demesne_rules.systems.mandate.rounds.npc_turns import forgo_turns, play_background
from demesne_rules.systems.mandate.rounds.records import Played, Records
from demesne_rules.systems.mandate.rounds.turns import take_turn


class RoundOpened(Fact):
    number: int
    closes: int
    order: Sequence[DomainId]


class RoundPlayed(Played):
    number: int


class RoundToBeClosed(Fact):
    number: int
    idle: Sequence[DomainId]
    led: Sequence[tuple[DomainId, Plan]]


def enter_season(game: Game) -> None:
    """The system's one step in the order of play."""
    if game.all(Profile) and game.week >= due_week(game):
        turn_round(game)


def join_round(game: Game, domain: DomainId) -> None:
    """A new nation plays at once. The first one starts the round's time."""
    if len(game.all(Profile)) == 1:
        game.put(game.one(Round).with_(opened=game.week))
    show_events(game, domain)


def turn_round(game: Game) -> None:
    closing = game.one(Round)
    _close(game, closing)
    order = roll_initiative(game, _foreground(game))
    season = closing.season + round_seasons(game)
    game.put(Round(number=closing.number + 1, opened=game.week, season=season, order=order))
    game.tell(EVERYONE, RoundOpened(closing.number + 1, closing_week(game), order))
    for profile in game.all(Profile):
        renew_leaders(game, profile.domain)
    for domain in order:
        show_events(game, domain)


def _foreground(world: World) -> list[DomainId]:
    return [p.domain for p in world.all(Profile) if not in_background(world, p.domain)]


def _close(game: Game, closing: Round) -> None:
    records, playing, verdict = Records(game), _foreground(game), "The round has closed"
    withdraw(game, lambda q: isinstance(q, Stunt), verdict)
    forgo_turns(records, verdict)
    for nation in game.all(Nation):
        game.put(nation.with_(bounds=None))
    resting = [profile.domain for profile in game.all(Profile) if profile.domain not in playing]
    seated = [domain for domain in closing.order if domain in playing]
    latecomers = roll_initiative(game, [domain for domain in playing if domain not in seated])
    for domain in (*seated, *latecomers):
        take_turn(records, domain)
    play_background(records, resting)
    change_sizes(records)
    records.publish(partial(RoundPlayed, number=closing.number))
    for nation in game.all(Nation):
        game.put(nation.with_(fresh=0))
    for agenda in game.all(Agenda):
        game.put(agenda.with_(guard="", played=()))
    for sabotage in game.all(Sabotage):
        game.remove(sabotage)


class ResolveRound(DmOrder, tag="mandate-resolve"):
    """Close the round without waiting for the calendar."""

    def decree(self, game: Game) -> str:
        demand(game.all(Profile), NO_NATIONS, ways_out.CREATE)
        number = game.one(Round).number
        idle = [domain for domain in _foreground(game) if not agenda_of(game, domain).plans]
        led = [(each.domain, plan) for each in game.all(Agenda) for plan in each.plans if plan.lead]
        game.confirm(RoundToBeClosed(number, idle, led))
        rulers = Rulers(game)
        rulers.act()
        turn_round(game)
        rulers.answer()
        rulers.report()
        return f"Mandate round {number} has been played."
