"""Opening and closing rounds."""

from demesne_rules.engine.audience import EVERYONE, DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import withdraw
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.systems.mandate.actions.deeds import demand
from demesne_rules.systems.mandate.events.events import show_events
from demesne_rules.systems.mandate.leaders.excellencies import excellency_lines
from demesne_rules.systems.mandate.leaders.leading import Stunt
from demesne_rules.systems.mandate.leaders.legitimacy import renew_leaders
from demesne_rules.systems.mandate.nations.nations import NO_NATIONS, Nation, Profile, in_background
from demesne_rules.systems.mandate.nations.size_changes import change_sizes
from demesne_rules.systems.mandate.rounds.agendas import (
    Agenda,
    Round,
    Sabotage,
    agenda_of,
    closing_date,
    due_week,
    round_seasons,
)
from demesne_rules.systems.mandate.rounds.initiative import initiative_lines, roll_initiative
from demesne_rules.systems.mandate.rounds.npc_turns import forgo_turns, play_background
from demesne_rules.systems.mandate.rounds.records import Records
from demesne_rules.systems.mandate.rounds.turns import take_turn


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
    text = f"Queue actions with /mandate act. It closes on {closing_date(game)}."
    title = f"Mandate round {closing.number + 1} is open"
    game.tell(EVERYONE, Report(title, text, initiative_lines(game)))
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
    records.publish(f"Mandate round {closing.number}")
    for nation in game.all(Nation):
        game.put(nation.with_(fresh=0))
    for agenda in game.all(Agenda):
        game.put(agenda.with_(guard="", played=()))
    for sabotage in game.all(Sabotage):
        game.remove(sabotage)


def _excellencies(world: World) -> list[Line]:
    return [
        line._replace(label=f"{name_of(world, agenda.domain)} · {plan.title(world)}")
        for agenda in world.all(Agenda)
        for plan in agenda.plans
        if plan.lead
        for line in excellency_lines(plan.lead)
    ]


class ResolveRound(DmOrder, tag="mandate-resolve"):
    """Close the round without waiting for the calendar."""

    def decree(self, game: Game) -> str:
        demand(game.all(Profile), NO_NATIONS)
        number = game.one(Round).number
        idle = [name_of(game, d) for d in _foreground(game) if not agenda_of(game, d).plans]
        lines = [Line("Nothing queued", ", ".join(idle)[:1000])] if idle else []
        lines += _excellencies(game)
        text = "Every queue is played, and the next round opens. The calendar does not move."
        game.confirm(Report(f"Close Mandate round {number} now?", text, lines))
        turn_round(game)
        return f"Mandate round {number} has been played."
