"""What a step is, and how steps carry a world, its undo images and a waiting order forward."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

Body = dict[str, Any]
"""One entity or order. In an export, an integer of 2**53 or more is a string."""
Stored = dict[str, dict[str, Body]]
"""Entities by kind, and then by key."""
Images = dict[tuple[str, str], Body | None]
"""What one order overwrote, by kind and key. None means that it did not exist."""


class Step(NamedTuple):
    """Its functions return new values, and leave every body that they are given as it was."""

    format: int
    """The format that it helps to make, from the one before."""
    kinds: tuple[str, ...] = ()
    """Every kind that `world` reads, writes or removes. It is shown no other."""
    world: Callable[[Stored], Stored] = dict
    """Returns all that there is of those kinds afterwards."""
    order: Callable[[Body], Body] = dict
    """For an order that waits for Confirm, with its `tag` among its fields."""
    card: Callable[[Body], Body] = dict
    """For each card of a stored post, or of a waiting order's warning. Defaults may be absent."""
    post: Callable[[Body], Body] = dict
    """For all of a stored post but its cards."""


def kinds_in(steps: Iterable[Step]) -> set[str]:
    return {kind for step in steps for kind in step.kinds}


def upgrade_order(steps: Iterable[Step], order: Body) -> Body:
    for step in steps:
        order = step.order(order)
    return order


def upgrade_cards(steps: Iterable[Step], cards: list[Body]) -> list[Body]:
    for step in steps:
        cards = [step.card(card) for card in cards]
    return cards


def upgrade_post(steps: Sequence[Step], post: Body) -> Body:
    for step in steps:
        post = step.post(post)
    return post | {"cards": upgrade_cards(steps, post["cards"])}


def upgrade_world(
    steps: Iterable[Step], world: Stored, history: Sequence[Images]
) -> tuple[Stored, list[Images]]:
    """`history` runs back from the newest order.

    An image means nothing alone, since a step may read one entity to write another. So each earlier
    world is rebuilt and upgraded whole, and its images are how it differs from the one after it.
    """
    upgraded = list(history)
    for step in steps:
        old = {kind: dict(world.get(kind, {})) for kind in step.kinds}
        later = _applied(step, old)
        world = world | later
        for place, images in enumerate(upgraded):
            others = {at: body for at, body in images.items() if at[0] not in old}
            if len(others) < len(images):
                _write_back(old, images)
                earlier = _applied(step, old)
                upgraded[place], later = others | differences(earlier, later), earlier
    return world, upgraded


def differences(wanted: Stored, present: Stored) -> Images:
    """What must be written over `present` to make it `wanted`."""
    found: Images = {}
    for kind in sorted(wanted.keys() | present.keys()):
        bodies, others = wanted.get(kind, {}), present.get(kind, {})
        changed = (key for key in bodies | others if bodies.get(key) != others.get(key))
        found |= {(kind, key): bodies.get(key) for key in changed}
    return found


def _applied(step: Step, world: Stored) -> Stored:
    result = step.world({kind: dict(bodies) for kind, bodies in world.items()})
    if undeclared := result.keys() - world.keys():
        raise LookupError(f"a step wrote the kind {min(undeclared)}, which it does not list")
    return {kind: result.get(kind, {}) for kind in world}


def _write_back(world: Stored, images: Images) -> None:
    for (kind, key), body in images.items():
        if kind not in world:
            continue
        if body is None:
            world[kind].pop(key, None)
        else:
            world[kind][key] = body
