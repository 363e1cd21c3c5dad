"""The Policy, Structure and Assets sheet."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.world import World
from demesne_rules.realm.books.dials import Dial, Fix, field_dial
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.views.figures.figure import Figure, Part
from demesne_rules.systems.mandate.nations.dossier import (
    INFLUENCE,
    MOST_INFLUENCE,
    MOST_SIZE,
    PARTS,
    SIZE,
    Dossier,
    usable_influence,
)
from demesne_rules.systems.mandate.nations.nations import Profile

_SIZE_RULE = "As recorded with /mandate policy. Each two steps are ten times the people."


def size_figure(size: int, dial: Dial | None = None) -> Figure:
    factor, order = 3 if size % 2 else 1, size // 2
    people = f"{factor * 10 ** (1 + order):,} people"
    return Figure(
        SIZE,
        size,
        _SIZE_RULE,
        [Line("It stands for", people)],
        label=f"{SIZE} {size}",
        reads=people,
        note=f"a unit of its Resources is {counted(factor, 'purchase')} at Resources {2 + order}",
        dial=dial,
    )


def dossier_parts(world: World, domain: DomainId) -> Iterator[Part]:
    dossier = world.of(Dossier, domain)
    entries: dict[str, list[Figure | Line]] = {
        heading: [Line(f"{heading}: {note}")] for heading, note in dossier.notes.items()
    }
    entries[SIZE] = [_size(world.get(Profile, domain))]
    entries[INFLUENCE] = [_influence(world, dossier, other) for other in dossier.influence]
    for part, headings in PARTS.items():
        yield Part(part, [entry for heading in headings for entry in entries.get(heading, ())])


def _size(profile: Profile) -> Figure:
    dial = field_dial(profile, "size", 0, MOST_SIZE)
    if profile.size is None:
        return Figure(SIZE, 0, _SIZE_RULE, dial=dial, on_sheet=False, minor=True)
    return size_figure(profile.size, dial)


def _influence(world: World, dossier: Dossier, other: DomainId) -> Figure:
    def turn(game: Game, fix: Fix) -> None:
        influence = {**dossier.influence, other: fix.to}
        game.put(dossier.with_(influence={key: n for key, n in influence.items() if n}))

    points, profile, usable = dossier.influence[other], world.find(Profile, other), ""
    if profile and profile.size is not None:
        usable = f"{min(points, usable_influence(world, profile.size)):,} can be used there"
    return Figure(
        f"{INFLUENCE} in {name_of(world, other)}",
        points,
        "As recorded with /mandate policy. The other nation's Size limits its use there.",
        note=usable,
        dial=Dial(turn, 0, MOST_INFLUENCE),
    )
