"""What a domain can do now, and what it cannot."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum
from functools import partial
from typing import NamedTuple

from demesne_rules.campaign.check import Quote, check
from demesne_rules.engine.audience import Actor, court
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.candidates import CANDIDATES, Alike, Candidate, Group, Listed
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder


class Possibility(NamedTuple):
    candidate: Candidate
    quote: Quote


def gathered(listed: Iterable[Candidate | Alike]) -> list[Alike]:
    """By label, in the order of their first mention."""
    parts: dict[str, list[Candidate | Alike]] = defaultdict(list)
    for each in listed:
        parts[each.label].append(each)
    return [_joined(each) for each in parts.values()]


def _joined(parts: Sequence[Candidate | Alike]) -> Alike:
    def candidates() -> Iterator[Candidate]:
        for part in parts:
            yield from part.candidates() if isinstance(part, Alike) else [part]

    first = parts[0]
    page = first.page if isinstance(first, Alike) else ""
    return Alike(first.label, candidates, page, first.effect)


def orders_in(world: World, domain: Domain, group: Group) -> list[Alike]:
    """Each order names its domain, so that it can be given as it is."""
    return [
        each._replace(candidates=partial(_addressed, each, domain))
        for each in gathered(_listed(world, domain, group))
    ]


def _addressed(alike: Alike, domain: Domain) -> Iterator[Candidate]:
    for candidate in alike.candidates():
        if isinstance(candidate.order, RulerOrder):
            yield candidate._replace(order=candidate.order.with_(domain=domain.name))
        else:
            yield candidate


def _listed(world: World, domain: Domain, group: Group) -> Listed:
    view = world.seen_by(court(domain.id))
    for lists in view.provided(CANDIDATES):
        if group in lists:
            yield from lists[group](view, domain)


def groups_of(world: World, domain: Domain) -> list[Group]:
    """Those that hold any order."""

    def holds_any(listed: Candidate | Alike) -> bool:
        return isinstance(listed, Candidate) or any(listed.candidates())

    return [group for group in Group if any(map(holds_any, _listed(world, domain, group)))]


def possibilities(
    world: World, domain: Domain, actor: Actor, group: Group | None = None
) -> Iterator[Possibility]:
    for each in Group if group is None else [group]:
        for alike in orders_in(world, domain, each):
            yield from (Possibility(c, check(world, c.order, actor)) for c in alike.candidates())


def menu_of(candidate: Candidate, ask: str) -> Iterable[str]:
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
