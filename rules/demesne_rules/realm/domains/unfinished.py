"""What a domain's players have set going, for when they leave it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Decision, Matter, Request, Stage
from demesne_rules.engine.system import Slot
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.standing import StandingOrders, orders_of
from demesne_rules.realm.diplomacy.letters import Letter
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.military.forces import makeup_of, musters_of
from demesne_rules.realm.projects.projects import projects_of

DROP = "Confirm, and drop the pending orders"


class Unfinished(NamedTuple):
    """Something that a domain's rulers have set going."""

    what: str
    detail: str = ""
    drop: Callable[[Game], None] | None = None
    """None if it is too far along to be called off with the rest."""


UNFINISHED = Slot[Callable[[World, DomainId], Iterable[Unfinished]]]()
"""What would go on in a domain after its players had gone."""


def unfinished_of(game: Game, domain: DomainId) -> list[Unfinished]:
    found = [*_matters(game, domain), *_errands(game, domain)]
    for unfinished in game.provided(UNFINISHED):
        found += unfinished(game, domain)
    return found


def drop_all(game: Game, domain: DomainId, unfinished: Sequence[Unfinished]) -> None:
    for each in unfinished:
        if each.drop:
            each.drop(game)
            game.log(domain, f"Dropped as the rulers changed: {each.what}, {each.detail}.")


def _matters(world: World, domain: DomainId) -> Iterator[Unfinished]:
    for matter in world.all(Matter):
        question, drop = matter.question, partial(_call_off, matter)
        if isinstance(question, Request):
            if question.asker == court(domain) and question.is_an_order:
                yield Unfinished("Request to the DM", question.subject(world), drop)
        elif isinstance(question, Decision) and matter.stage is Stage.DECISION:
            if question.domain == domain:
                yield Unfinished("To answer", matter.title(world))
            elif question.asked_by() == domain:
                whom = name_of(world, question.domain)
                yield Unfinished(f"Put to {whom}", matter.title(world), drop)


def _call_off(matter: Matter, game: Game) -> None:
    game.remove(matter)
    game.trail.verdicts[matter.id] = "Withdrawn"
    if isinstance(matter.question, Request):
        matter.question.called_off(game)


def _errands(world: World, domain: DomainId) -> Iterator[Unfinished]:
    if stances := orders_of(world, domain).stances:
        orders = "; ".join(f"{kind}: {stance}" for kind, stance in stances.items())
        yield Unfinished(
            "Standing orders", orders, lambda game: game.set(StandingOrders, domain, None)
        )
    for letter in world.where(Letter, "sender", domain):
        yield Unfinished("A letter on the road", f"to {name_of(world, letter.to)}")
    for muster in musters_of(world, domain):
        yield Unfinished(f"{muster.name} is mustering", makeup_of(muster.units))
    for project in projects_of(world, domain):
        yield Unfinished("Being built", project.name)
