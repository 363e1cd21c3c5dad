"""What the realm and each rule system tell the gazette. Their views supply the words."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.system import Slot
from demesne_rules.engine.world import World


class Story(NamedTuple):
    """How a public fact stands in the gazette."""

    weight: int
    """From 0 to 100: a war is 90, and a holiday 10."""
    text: str = ""
    """One sentence. Without it, the title of the fact's own report serves."""
    detail: str = ""
    together: str = ""
    """The sentence for several of its kind, with `{}` for their domains."""
    domains: Sequence[DomainId] = ()
    """Those that are not among the fact's own fields."""


class Hearsay(NamedTuple):
    """What a traveller could have seen of something that only a court was told."""

    topic: str
    domain: DomainId
    place: str | None
    thing: str = ""
    nationwide: bool = False
    """It needs no place on the map."""


class Talk(NamedTuple):
    """The ways of telling one topic. They may use {domain}, {ruler} and {thing}."""

    weight: int
    phrases: Sequence[str]


class Standing(NamedTuple):
    """Something that goes on. It is left out while a headline tells of the same domains."""

    text: str
    domains: Sequence[DomainId] = ()


class AlmanacEntry(NamedTuple):
    """Something true and public, for a turn with little news. The kinds take turns."""

    kind: str
    text: str


class Correspondent(NamedTuple):
    """Every `World` that it is given is everyone's view."""

    story: Callable[[Fact, World], Story | None] = lambda _fact, _view: None
    """Of a fact told to everyone. One without a story is posted as its own report."""
    overheard: Callable[[Fact, World], Hearsay | Story | None] = lambda _fact, _view: None
    """Of any other fact. It is a story only if the public map shows it."""
    talk: Mapping[str, Talk] = {}
    standing: Callable[[World], Iterable[Standing]] = lambda _view: ()
    almanac: Callable[[World], Iterable[AlmanacEntry]] = lambda _view: ()


CORRESPONDENTS = Slot[Correspondent]()


def varied(view: World, phrases: tuple[str, str, str, str, str]) -> str:
    """Five, so that news of every week, month, season or year goes through them all."""
    return phrases[view.week % len(phrases)]
