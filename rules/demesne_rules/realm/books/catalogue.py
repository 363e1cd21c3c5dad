"""Every figure of a domain, under whichever systems are in play."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from demesne_rules.engine.words.text import folded, named
from demesne_rules.engine.world import World
from demesne_rules.realm.books.figures import FIGURES, Figure
from demesne_rules.realm.domains.domains import Domain


class _Topic(NamedTuple):
    name: str


def catalogue(world: World, domain: Domain) -> dict[str, list[Figure]]:
    """By heading. Each has a name of its own: the second of a name is numbered."""
    parts = {heading: figures(world, domain) for heading, figures in world.provided(FIGURES)}
    seen: Counter[str] = Counter()

    def distinct(figures: Iterable[Figure]) -> Iterator[Figure]:
        for figure in figures:
            seen[key := folded(figure.name)] += 1
            yield replace(figure, name=f"{figure.name} #{seen[key]}") if seen[key] > 1 else figure

    return {heading: list(distinct(figures)) for heading, figures in parts.items()}


def every_figure(world: World, domain: Domain) -> list[Figure]:
    """The minor ones last."""
    figures = (figure for part in catalogue(world, domain).values() for figure in part)
    return sorted(figures, key=lambda figure: figure.minor)


def known_figures(view: World, domain: Domain) -> list[Figure]:
    return [figure for figure in every_figure(view, domain) if not figure.secret]


def figures_meant(figures: Sequence[Figure], typed: str) -> list[Figure]:
    """The one of that name, and those on the sheet's line of that name."""
    topics = [*(f.label for f in figures if f.label), *(f.name for f in figures)]
    topic = named(map(_Topic, topics), typed, "figure on your sheet").name
    on_line = [figure for figure in figures if figure.label == topic]
    on_line = [figure for figure in on_line if not figure.minor] or on_line
    return [
        figure for figure in figures if figure.name == topic and figure not in on_line
    ] + on_line
