"""Quoting no more orders than a screen needs to, since each quote runs a rule."""

from collections.abc import Iterable, Sequence

from demesne_bot.service.home.visits import Visit, key_of
from demesne_rules.campaign.check import Quote, check
from demesne_rules.campaign.possible import Possibility
from demesne_rules.campaign.views.possible import price_of
from demesne_rules.engine.audience import court
from demesne_rules.realm.domains.candidates import Candidate

UNQUOTED = Quote()
"""Stands for the quote of an order that is not asked about until it is picked."""
_SHORT_LIST = 8
_MOST_WARNINGS = 3


def quoted(visit: Visit, candidate: Candidate) -> Possibility:
    reader = court(visit.domain.id) if visit.place else None
    return Possibility(candidate, check(visit.world, candidate.order, visit.actor, reader))


def offered(visit: Visit, candidates: Iterable[Candidate]) -> list[Possibility]:
    return [quoted(visit, each) for each in candidates]


def first_allowed(visit: Visit, candidates: Iterable[Candidate]) -> Possibility | None:
    """Or else the first, with why not. It takes no more of them than it must."""
    refused = None
    for candidate in candidates:
        if (offer := quoted(visit, candidate)).quote.allowed:
            return offer
        refused = refused or offer
    return refused


def for_a_menu(visit: Visit, candidates: Sequence[Candidate]) -> list[Possibility]:
    """A long list of orders that ask first is quoted only in part: each says all once picked."""
    offers, warnings = [], 0
    for candidate in candidates:
        if warnings < _MOST_WARNINGS or len(candidates) <= _SHORT_LIST:
            offers.append(offer := quoted(visit, candidate))
            warnings += offer.quote.warning is not None
        else:
            offers.append(Possibility(candidate, UNQUOTED))
    return offers


def stamp(visit: Visit, quote: Quote) -> str:
    """An order is given only in the turn of its screen, at its price, and with its warning."""
    if quote is UNQUOTED:
        return key_of(visit.world.turn)
    return key_of(visit.world.turn, price_of(quote), quote.warning is None)
