"""Every figure of a domain, under whichever systems are in play."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import folded, named
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.views.figures.figure import FIGURES, Figure, Part
from demesne_rules.realm.views.figures.meanings import meanings_in

_MOST_MEANT = 4


class _Topic(NamedTuple):
    name: str


def catalogue(world: World, domain: Domain) -> dict[str, list[Figure]]:
    """By heading. Each has a name of its own: the second of a name is numbered."""
    seen: Counter[str] = Counter()

    def distinct(figures: Iterable[Figure]) -> Iterator[Figure]:
        for figure in figures:
            seen[key := folded(figure.name)] += 1
            yield replace(figure, name=f"{figure.name} #{seen[key]}") if seen[key] > 1 else figure

    return {
        chapter.heading: list(distinct(_unfolded(chapter.parts(world, domain))))
        for chapter in world.provided(FIGURES)
    }


def _unfolded(parts: Iterable[Part]) -> Iterator[Figure]:
    for figure in (entry for part in parts for entry in part.entries):
        if isinstance(figure, Figure):
            yield figure
            for each in figure.beside():
                yield replace(each, label=figure.label or figure.name, on_sheet=False)


def every_figure(world: World, domain: Domain) -> list[Figure]:
    """The minor ones last."""
    figures = (figure for part in catalogue(world, domain).values() for figure in part)
    return sorted(figures, key=lambda figure: figure.minor)


def known_figures(view: World, domain: Domain) -> list[Figure]:
    return [figure for figure in every_figure(view, domain) if not figure.secret]


def ledger_figures(view: World, domain: Domain, ledgers: Sequence[str]) -> list[Figure]:
    """The first known figure of each ledger that has one. No more is worked out than is needed."""
    found: dict[str, Figure] = {}
    chapters = sorted(view.provided(FIGURES), key=lambda chapter: chapter.closing)
    parts = (part for chapter in chapters for part in chapter.parts(view, domain))
    for entry in (entry for part in parts for entry in part.entries):
        if isinstance(entry, Figure) and entry.ledger in ledgers and not entry.secret:
            found.setdefault(entry.ledger, entry)
            if len(found) == len(ledgers):
                break
    return [found[ledger] for ledger in ledgers if ledger in found]


def figures_asked(view: World, domain: Domain, typed: str) -> list[Figure]:
    """By the sheet's own names first, and then by everyday ones."""
    figures, wanted = known_figures(view, domain), folded(typed)
    if not any(wanted in (folded(each.name), folded(each.label)) for each in figures):
        for meaning in meanings_in(view):
            if wanted in meaning.everyday:
                if found := list(filter(meaning.covers, figures)):
                    return found[:_MOST_MEANT]
                raise Refusal(f"{meaning.does} {domain.name} has no such figure at present.")
    return figures_meant(figures, typed)


def figures_meant(figures: Sequence[Figure], typed: str) -> list[Figure]:
    """The one of that name, and those on the sheet's line of that name."""
    topics = [*(f.label for f in figures if f.label), *(f.name for f in figures)]
    topic = named(map(_Topic, topics), typed, "figure on your sheet").name
    called = [figure for figure in figures if figure.name == topic]
    on_line = [figure for figure in figures if figure.label == topic != figure.name]
    return [*called, *(each for each in on_line if each.on_sheet or not each.minor)] or on_line
