"""Opening and closing rounds."""

from collections.abc import Sequence
from itertools import groupby

from demesne_rules.core.audience import EVERYONE, DomainId
from demesne_rules.core.domains import name_of
from demesne_rules.core.game import Game
from demesne_rules.core.matters import Decision, Option, ask_ruler, withdraw
from demesne_rules.core.orders import DmOrder
from demesne_rules.core.reports import Line, Report
from demesne_rules.core.world import World
from demesne_rules.mandate.agendas import (
    Agenda,
    OfTheRound,
    Round,
    Sabotage,
    agenda_of,
    closing_date,
    due_week,
    round_seasons,
)
from demesne_rules.mandate.annals import Annals
from demesne_rules.mandate.deeds import demand
from demesne_rules.mandate.fates import meet_fates
from demesne_rules.mandate.leading import Stunt
from demesne_rules.mandate.legitimacy import renew_leaders
from demesne_rules.mandate.nations import Nation, Profile, in_background
from demesne_rules.mandate.omens import show_omens
from demesne_rules.mandate.pools import throw
from demesne_rules.mandate.recovery import pass_time
from demesne_rules.mandate.traits import GOVERNMENT, TEMPERANCE
from demesne_rules.mandate.turns import take_turn


def enter_season(game: Game) -> None:
    """The system's one step in the order of play."""
    if game.all(Profile) and game.week >= due_week(game):
        turn_round(game)


def join_round(game: Game, domain: DomainId) -> None:
    """A new nation plays at once. The first one starts the round's time."""
    if len(game.all(Profile)) == 1:
        game.put(game.one(Round).with_(opened=game.week))
    show_omens(game, domain)


def turn_round(game: Game) -> None:
    closing = game.one(Round)
    _close(game, closing)
    order = _initiative(game, _foreground(game))
    season = closing.season + round_seasons(game)
    game.put(Round(number=closing.number + 1, opened=game.week, season=season, order=order))
    text = f"Queue actions with /mandate act. It closes on {closing_date(game)}."
    title = f"Mandate round {closing.number + 1} is open"
    game.tell(EVERYONE, Report(title, text, initiative_lines(game)))
    for profile in game.all(Profile):
        renew_leaders(game, profile.domain)
    for domain in order:
        show_omens(game, domain)


def initiative_lines(world: World) -> list[Line]:
    order = [name_of(world, each) for each in world.one(Round).order if world.find(Profile, each)]
    return [Line("Initiative", ", ".join(order))] if order else []


def _foreground(world: World) -> list[DomainId]:
    return [p.domain for p in world.all(Profile) if not in_background(world, p.domain)]


def _initiative(game: Game, domains: Sequence[DomainId]) -> tuple[DomainId, ...]:
    """Ties go to the higher Temperance, and are then rolled again."""
    if len(domains) < 2:
        return tuple(domains)
    scores = {}
    for domain in domains:
        nation = game.get(Nation, domain)
        temperance = nation.rating(TEMPERANCE)
        dice = throw(game, nation.rating(GOVERNMENT) + temperance, "initiative", domain)
        scores[domain] = -dice.successes, -temperance
    ranks = groupby(sorted(domains, key=scores.__getitem__), key=scores.__getitem__)
    return tuple(domain for _, tied in ranks for domain in _initiative(game, list(tied)))


def _close(game: Game, closing: Round) -> None:
    withdraw(game, lambda q: isinstance(q, Stunt | Stirred), "The round has closed")
    for nation in game.all(Nation):
        game.put(nation.with_(bounds=None))
    annals, playing = Annals(game), _foreground(game)
    resting = [profile.domain for profile in game.all(Profile) if profile.domain not in playing]
    seated = [domain for domain in closing.order if domain in playing]
    latecomers = _initiative(game, [domain for domain in playing if domain not in seated])
    for domain in (*seated, *latecomers):
        take_turn(annals, domain)
    _stir_background(annals, resting)
    meet_fates(annals)
    annals.publish(f"Mandate round {closing.number}")
    for nation in game.all(Nation):
        game.put(nation.with_(fresh=0))
    for agenda in game.all(Agenda):
        game.put(agenda.with_(guard=""))
    for sabotage in game.all(Sabotage):
        game.remove(sabotage)


def _stir_background(annals: Annals, resting: list[DomainId]) -> None:
    """One that was targeted plays its queue. If it has none, the DM is offered its turn."""
    game = annals.game
    while woken := [d for d in resting if d in annals.targeted and agenda_of(game, d).plans]:
        for domain in _initiative(game, woken):
            resting.remove(domain)
            take_turn(annals, domain)
    for domain in resting:
        pass_time(annals, domain)
        if domain in annals.targeted:
            ask_ruler(game, Stirred(domain=domain, fresh=game.get(Nation, domain).fresh))


_REST = Option("rest", "Let it be")


class Stirred(OfTheRound, Decision, tag="mandate.stirred"):
    """The turn of a background nation that was targeted while it had nothing queued."""

    fresh: int
    """The external points that it gained in the round to which this turn belongs."""

    def present(self, world: World) -> Report:
        text = "It was targeted last round, so it may take a turn. Queue its actions first."
        return Report(f"{name_of(world, self.domain)} stirs", text)

    def options(self, world: World) -> Sequence[Option]:
        return Option("play", "Play its turn now"), _REST

    def default(self, world: World) -> Option:
        return _REST

    def resolve(self, game: Game, option: str, words: str) -> None:
        if option == _REST.id:
            return
        demand(in_background(game, self.domain), "It has left the background, and plays in turn.")
        annals, nation = Annals(game), game.get(Nation, self.domain)
        game.put(nation.with_(fresh=nation.fresh + self.fresh))
        # Its timers ran when the round closed.
        take_turn(annals, self.domain, timers=False)
        game.put(game.get(Nation, self.domain).with_(fresh=nation.fresh))
        meet_fates(annals)
        annals.publish(f"The turn of {name_of(game, self.domain)}")


class ResolveRound(DmOrder, tag="mandate-resolve"):
    """Close the round without waiting for the calendar."""

    def decree(self, game: Game) -> str:
        demand(game.all(Profile), "There are no nations yet. Make one with /mandate create.")
        number = game.one(Round).number
        idle = [name_of(game, d) for d in _foreground(game) if not agenda_of(game, d).plans]
        lines = [Line("Nothing queued", ", ".join(idle)[:1000])] if idle else []
        text = "Every queue is played, and the next round opens. The calendar does not move."
        game.confirm(Report(f"Close Mandate round {number} now?", text, lines))
        turn_round(game)
        return f"Mandate round {number} has been played."
