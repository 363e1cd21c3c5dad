"""The figures of a nation's leaders."""

from collections.abc import Iterator
from functools import partial

from demesne_rules.engine.game import Game
from demesne_rules.realm.books.dials import Dial, Fix, field_dial
from demesne_rules.realm.views.figures.figure import Figure
from demesne_rules.systems.mandate.leaders.leaders import OWN_TRAITS, Leader
from demesne_rules.systems.mandate.leaders.legitimacy import most_dots
from demesne_rules.systems.mandate.nations.nations import BREAKING_POINT


def leader_figures(leader: Leader) -> Iterator[Figure]:
    def rate(trait: str, game: Game, fix: Fix) -> None:
        game.put(leader.with_(traits=leader.traits | {trait: fix.to}))

    recorded = "From the character's own sheet, as recorded with /mandate leader."

    def ratings() -> Iterator[Figure]:
        for trait in OWN_TRAITS:
            name, dial = (
                f"{trait} of {leader.name}",
                Dial(partial(rate, trait), 0, most_dots(trait)),
            )
            yield Figure(name, leader.rating(trait), recorded, dial=dial, minor=True)
        yield Figure(
            f"Motes committed by {leader.name}",
            leader.committed,
            "Those spent this turn on leading actions, paying for them or calming the nation.",
            dial=field_dial(leader, "committed", 0, leader.free_motes + leader.committed),
            minor=not leader.committed,
        )

    yield Figure(
        f"Traits of {leader.name}",
        leader.rank,
        recorded,
        label=leader.name,
        note=", ".join(f"{trait} {dots}" for trait, dots in leader.traits.items()),
        beside=ratings,
    )
    if known := ", ".join(leader.excellencies):
        name = f"Excellencies of {leader.name}"
        yield Figure(
            name, len(leader.excellencies), recorded, label="Excellencies", reads="", note=known
        )
    if leader.curse:
        yield Figure(
            f"Limit of {leader.name}",
            leader.limit,
            "The Great Curse's own track, apart from the nation's.",
            label="Great Curse",
            reads=leader.curse,
            note=f"Limit {leader.limit}",
            dial=field_dial(leader, "limit", 0, BREAKING_POINT),
        )
    if leader.most_glory:
        yield Figure(
            f"Glory of {leader.name}",
            leader.glory,
            f"Motes in a pool of {leader.most_glory}, which fills when they lead an action.",
            label="Immanent Solar Glory",
            reads=f"{leader.glory} of {leader.most_glory} motes",
            dial=field_dial(leader, "glory", 0, leader.most_glory),
        )
