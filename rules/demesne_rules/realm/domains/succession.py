"""The seat passes to a new ruler, under any rules."""

from demesne_rules.engine.audience import EVERYONE, DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.rulers import Ruler, name_if_free, ruler_name, seat_of
from demesne_rules.realm.npc.names import name_bot_rulers


class WouldSucceed(DomainFact):
    successor: str | None
    is_heir: bool
    new_player: bool


class RulerChanged(DomainFact):
    """For everyone. Both are named as `ruler_name` had them, or not at all if they had no name."""

    old: str | None
    new: str | None
    is_heir: bool


class HeirWanted(DomainFact):
    """It waits for no answer."""


def outgoing(game: Game, domain: DomainId) -> str | None:
    """To be read before anything else changes, since the title may."""
    return ruler_name(game, domain) if seat_of(game, domain).name else None


def pass_the_seat(game: Game, domain: DomainId, old: str | None, successor: str | None) -> None:
    """`old` is what `outgoing` gave. An heir who is passed over is an heir no longer."""
    is_heir = successor is not None and successor == seat_of(game, domain).heir
    game.put(Ruler(domain=domain, name=successor if is_heir else None))
    if successor and not is_heir:
        name_if_free(game, domain, successor)
    name_bot_rulers(game, [domain])
    new = outgoing(game, domain)
    game.tell(EVERYONE, RulerChanged(domain, old, new, is_heir))
    if game.get(Domain, domain).players:
        game.tell(court(domain), HeirWanted(domain))
