"""A domain that has lost its last land, or has surrendered, and what is made of it."""

from collections.abc import Sequence

from demesne_rules.engine.audience import EVERYONE, DomainId
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import (
    Custom,
    Decision,
    Option,
    Stance,
    ask_ruler,
    waiting,
    withdraw,
)
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.parties import tell_parties
from demesne_rules.realm.diplomacy.peace import Peace, enemy_meant
from demesne_rules.realm.diplomacy.war_and_peace import end_war
from demesne_rules.realm.domains.domains import Domain, lieges_of, name_of
from demesne_rules.realm.domains.ending import end_domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex, hexes_of
from demesne_rules.realm.land.tenure import transfer_land
from demesne_rules.realm.money.treasury import Treasury, move_cash
from demesne_rules.realm.signals import LandChanged, Subjugated

VASSAL, ANNEX = Option("vassal", "Take it as a vassal"), Option("annex", "Annex it")
GIVE_UP, HOLD_ON = Option("give-up", "Give up the domain"), Option("hold-on", "Hold on for a turn")


class DomainFell(Fact):
    victor: DomainId
    loser: DomainId
    surrendered: bool


class WouldSurrender(DomainFact):
    victor: DomainId


class MadeVassal(Fact):
    victor: DomainId
    loser: DomainId


class Conquered(Decision, tag="war.conquered"):
    """The victor's choice."""

    custom = Custom(
        "conquered domains",
        "annex, unless it surrendered",
        (
            Stance("vassal", VASSAL.id, "It keeps its land, with you as its liege"),
            Stance("annex", ANNEX.id, "Its land becomes yours"),
        ),
    )

    loser: DomainId
    land: tuple[HexId, ...] = ()
    """The last that it lost, which it has back as a vassal. None if it surrendered."""
    seized: int = 0
    """Its treasury, taken at once so that it cannot be given away while the victor thinks."""

    def land_to_return(self, world: World) -> list[Hex]:
        return [hex_ for hex_ in hexes_of(world, self.domain) if hex_.id in self.land]

    def options(self, world: World) -> Sequence[Option]:
        return VASSAL, ANNEX

    def default(self, world: World) -> Option:
        return ANNEX if self.land else VASSAL

    def hindrance(self, world: World, option: str) -> str:
        if option == VASSAL.id and self.land and not self.land_to_return(world):
            return f"you no longer hold the land that {name_of(world, self.loser)} would have back"
        return ""

    def resolve(self, game: Game, option: str, words: str) -> None:
        if cause := self.hindrance(game, option):
            raise Refusal(f"It cannot be a vassal: {cause}.")
        if option == VASSAL.id:
            self._spare(game)
        else:
            _end(game, self.loser, self.domain)

    def _spare(self, game: Game) -> None:
        victor, loser, start = self.domain, self.loser, len(game.trail.ledger)
        transfer_land(game, self.land_to_return(game), loser, "Held as a vassal")
        coin = min(self.seized, game.get(Treasury, victor).cash)
        move_cash(game, victor, -coin, f"Returned to {name_of(game, loser)}")
        move_cash(game, loser, coin, f"Returned by {name_of(game, victor)}")
        # Fealty cannot run in a circle, as it would where a vassal has beaten its lord.
        for below in (game.get(Domain, each) for each in (victor, *lieges_of(game, victor))):
            if below.overlord == loser:
                game.put(below.with_(overlord=None))
        game.put(game.get(Domain, loser).with_(overlord=victor))
        game.signal(Subjugated(loser, victor))
        fact = MadeVassal(victor, loser, changes=game.trail.ledger[start:])
        game.tell(EVERYONE, fact)
        tell_parties(game, (victor, loser), fact)
        end_war(game, victor, loser)


class DrivenOut(Decision, tag="war.driven-out"):
    """For a domain whose last land was lost to monsters or rebels, who make no terms."""

    def options(self, world: World) -> Sequence[Option]:
        return GIVE_UP, HOLD_ON

    def default(self, world: World) -> Option:
        return GIVE_UP

    def resolve(self, game: Game, option: str, words: str) -> None:
        if hexes_of(game, self.domain):
            return
        if option == HOLD_ON.id:
            ask_ruler(game, self)
        else:
            _end(game, self.domain, None)


def has_fallen(world: World, domain: DomainId) -> bool:
    """Its fate is the victor's to decide, so its troops take no land meanwhile."""
    return any(each.loser == domain for each in waiting(world, Conquered))


def _end(game: Game, loser: DomainId, heir: DomainId | None) -> None:
    """One that it had itself left landless would otherwise wait for ever."""
    stranded = [each.loser for each in waiting(game, Conquered, loser) if each.land]
    end_domain(game, loser, heir)
    for each in stranded:
        _end(game, each, heir)


def settle_the_landless(game: Game, change: LandChanged) -> None:
    if change.gainer:
        withdraw(game, lambda q: _landless_in(q) == change.gainer, "It holds land again")
    for loser in change.losers if change.conquest else ():
        if game.get(Domain, loser).ended or hexes_of(game, loser):
            continue
        _drop_suit_for_peace(game, loser)
        if change.gainer:
            _fall(game, change.gainer, loser, change.hexes)
        else:
            ask_ruler(game, DrivenOut(domain=loser))


def _landless_in(question: object) -> DomainId | None:
    if isinstance(question, Conquered) and question.land:
        return question.loser
    return question.domain if isinstance(question, DrivenOut) else None


def _fall(game: Game, victor: DomainId, loser: DomainId, land: tuple[HexId, ...]) -> None:
    _drop_surrender(game, loser)
    coin = game.get(Treasury, loser).cash
    changes = [
        move_cash(game, loser, -coin, f"Seized by {name_of(game, victor)}"),
        move_cash(game, victor, coin, f"The treasury of {name_of(game, loser)}"),
    ]
    _announce(game, DomainFell(victor, loser, surrendered=False, changes=changes))
    ask_ruler(game, Conquered(domain=victor, loser=loser, land=land, seized=coin))


def _drop_surrender(game: Game, loser: DomainId) -> None:
    withdraw(game, lambda q: isinstance(q, Conquered) and q.loser == loser, "It has lost its land")


def _drop_suit_for_peace(game: Game, loser: DomainId) -> None:
    withdraw(game, lambda q: isinstance(q, Peace) and q.sender == loser, "It has lost its land")


def _announce(game: Game, fact: DomainFell) -> None:
    game.tell(EVERYONE, fact)
    tell_parties(game, (fact.victor, fact.loser), fact)


class Surrender(RulerOrder, tag="surrender"):
    to: str | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        victor = enemy_meant(game, domain, self.to)
        if has_fallen(game, domain.id) or waiting(game, DrivenOut, domain.id):
            raise Refusal(f"{domain.name} has fallen already, and its fate is being decided.")
        game.confirm(WouldSurrender(domain.id, victor))
        _announce(game, DomainFell(victor, domain.id, surrendered=True))
        end_war(game, victor, domain.id)
        ask_ruler(game, Conquered(domain=victor, loser=domain.id))
        return f"{domain.name} surrendered to {name_of(game, victor)}."
