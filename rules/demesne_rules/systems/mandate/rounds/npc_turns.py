"""The turns of background nations, which act only when they have been targeted."""

from collections.abc import Sequence
from functools import partial

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Decision, Option, ask_ruler, withdraw
from demesne_rules.engine.world import World
from demesne_rules.systems.mandate.actions.deeds import demand
from demesne_rules.systems.mandate.nations.nations import Nation, in_background
from demesne_rules.systems.mandate.nations.relations import Bond
from demesne_rules.systems.mandate.nations.size_changes import change_sizes
from demesne_rules.systems.mandate.rounds.agendas import OfTheRound, Round, agenda_of
from demesne_rules.systems.mandate.rounds.initiative import roll_initiative
from demesne_rules.systems.mandate.rounds.records import Played, Records
from demesne_rules.systems.mandate.rounds.recovery import run_down_treaties, wear_off_effects
from demesne_rules.systems.mandate.rounds.turns import take_turn

PLAY, _REST = Option("play", "Play its turn now"), Option("rest", "Let it be")


class NpcTurnPlayed(Played):
    domain: DomainId


def play_background(records: Records, resting: list[DomainId]) -> None:
    """One that was targeted plays its queue. With none, its turn is a decision."""
    game = records.game
    while woken := [d for d in resting if d in records.targeted and agenda_of(game, d).plans]:
        for domain in roll_initiative(game, woken):
            resting.remove(domain)
            take_turn(records, domain)
    for domain in resting:
        # Treaties bind other nations too, so they do not wait for the DM.
        run_down_treaties(records, domain)
        if domain in records.targeted:
            fresh = game.put(game.get(Nation, domain).with_(turn_offered=True)).fresh
            ask_ruler(game, NpcTurn(domain=domain, fresh=fresh, season=game.one(Round).season))
        else:
            wear_off_effects(records, domain)


def forgo_turns(records: Records, verdict: str) -> None:
    """Those still on offer, or whose offer was closed when the system was switched off."""
    withdraw(records.game, lambda question: isinstance(question, NpcTurn), verdict)
    for nation in records.game.all(Nation):
        if nation.turn_offered:
            _settle(records, nation.domain)


def _settle(records: Records, domain: DomainId) -> None:
    records.game.put(records.game.get(Nation, domain).with_(turn_offered=False))
    wear_off_effects(records, domain)


class NpcTurn(OfTheRound, Decision, tag="mandate.stirred"):
    """The turn of a background nation that was targeted while it had nothing queued.

    It belongs to the round that has closed, and the nation's effects last until it is settled.
    """

    fresh: int
    """The external points that it gained in that round."""
    season: int
    """The season with which that round began."""

    def options(self, world: World) -> Sequence[Option]:
        return PLAY, _REST

    def default(self, world: World) -> Option:
        return _REST

    def resolve(self, game: Game, option: str, words: str) -> None:
        records = Records(game)
        if option == PLAY.id:
            self._play(records)
        _settle(records, self.domain)
        change_sizes(records)
        records.publish(partial(NpcTurnPlayed, domain=self.domain))

    def _play(self, records: Records) -> None:
        game, domain = records.game, self.domain
        demand(in_background(game, domain), "It has left the background, and plays in turn.")
        nation, now = game.get(Nation, domain), game.one(Round)
        counted = game.where(Bond, "maker", domain)
        game.put(nation.with_(fresh=nation.fresh + self.fresh))
        game.put(now.with_(season=self.season))
        take_turn(records, domain, timers=False)
        run_down_treaties(records, domain, counted)
        game.put(now)
        game.put(game.get(Nation, domain).with_(fresh=nation.fresh))
