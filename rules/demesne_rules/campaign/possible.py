"""What a domain can do now, and what it cannot."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum
from typing import NamedTuple

from demesne_rules.campaign.check import Quote, check
from demesne_rules.engine.audience import Actor, court
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.candidates import CANDIDATES, Candidate, Group
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder


class Possibility(NamedTuple):
    candidate: Candidate
    quote: Quote


def candidates_of(world: World, domain: Domain, group: Group | None = None) -> Iterator[Candidate]:
    """Each order names its domain, so that it can be given as it is."""
    view = world.seen_by(court(domain.id))
    for each in Group if group is None else [group]:
        for candidate in _listed(view, domain, each):
            if isinstance(candidate.order, RulerOrder):
                yield candidate._replace(order=candidate.order.with_(domain=domain.name))
            else:
                yield candidate


def _listed(view: World, domain: Domain, group: Group) -> Iterator[Candidate]:
    for lists in view.provided(CANDIDATES):
        if group in lists:
            yield from lists[group](view, domain)


def groups_of(world: World, domain: Domain) -> list[Group]:
    """Those that hold any order."""
    return [group for group in Group if any(candidates_of(world, domain, group))]


def quoted(world: World, candidates: Iterable[Candidate], actor: Actor) -> Iterator[Possibility]:
    return (Possibility(each, check(world, each.order, actor)) for each in candidates)


def possibilities(
    world: World, domain: Domain, actor: Actor, group: Group | None = None
) -> Iterator[Possibility]:
    return quoted(world, candidates_of(world, domain, group), actor)


def menu_of(candidate: Candidate, ask: str) -> Sequence[str]:
    """Empty if it has to be typed."""
    if ask in candidate.menus:
        return candidate.menus[ask]
    stand_in = getattr(candidate.order, ask)
    return [each.value for each in type(stand_in)] if isinstance(stand_in, Enum) else []


def supplied(candidate: Candidate, values: Mapping[str, str]) -> Candidate:
    """With its asks filled in, as if they had been typed into a command."""
    order = candidate.order
    typed = {ask: values.get(ask, "").strip() for ask in candidate.asks}
    return candidate._replace(order=type(order)(**order.model_dump() | typed), asks=())
