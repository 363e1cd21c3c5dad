"""The visitors whom a court has met, so that one who returns is the same person."""

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import CourtEntity, Frozen
from demesne_rules.engine.words.phrases import PHRASE
from demesne_rules.engine.world import World

_MOST_KNOWN = 20
_WEEKS_AWAY = 24
_RETURNS_ONE_IN = 2


class Acquaintance(Frozen):
    name: str
    kind: str
    """The row of the visitors' table."""
    wares: str
    welcomed: bool
    week: int
    """When they were last at the gate."""


class GuestBook(CourtEntity, tag="encounters.guest-book"):
    known: tuple[Acquaintance, ...] = ()
    """Whoever came last is last."""


def acquaintances(world: World, domain: DomainId) -> tuple[Acquaintance, ...]:
    book = world.find(GuestBook, domain)
    return book.known if book else ()


def note_visit(game: Game, domain: DomainId, visitor: Acquaintance) -> None:
    others = (each for each in acquaintances(game, domain) if each.name != visitor.name)
    game.put(GuestBook(domain=domain, known=(*others, visitor)[-_MOST_KNOWN:]))


def returning(game: Game, domain: DomainId, kind: str) -> Acquaintance | None:
    """Now and then, whoever of this kind has been away longest. It changes no offer or price."""
    alike = (each for each in acquaintances(game, domain) if each.kind == kind)
    due = next((each for each in alike if game.week - each.week >= _WEEKS_AWAY), None)
    if due is None or game.pick(range(_RETURNS_ONE_IN), PHRASE, court(domain).key):
        return None
    # Noted at once, so that they cannot come again while they wait for an answer.
    note_visit(game, domain, due.with_(week=game.week))
    return due
