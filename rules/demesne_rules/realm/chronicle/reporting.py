"""Gathering the gazette's news from what one order did."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from demesne_rules.engine.audience import EVERYONE, DomainId
from demesne_rules.engine.facts import Fact, Notice
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.text import listed, some
from demesne_rules.engine.words.wording import Reader, word
from demesne_rules.engine.world import World
from demesne_rules.realm.chronicle.correspondents import CORRESPONDENTS, Hearsay, Story
from demesne_rules.realm.chronicle.headlines import Headline
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.land.hexes import Hex

_LONGEST_DETAIL = 300
"""A longer one is a DM's own story, which is posted whole."""
_EXPLAINS_A_BORDER = 45
_MOST_NAMED = 5


class Item(Headline):
    detail: str = ""
    together: str = ""
    posted: bool = False
    """It has had a post of its own, which is what the chronicle keeps."""


class Gathered(NamedTuple):
    items: list[Item]
    replaced: list[Fact]
    """The public facts that need no post but the gazette."""
    hearsay: list[tuple[int, Hearsay]]
    land_changed: bool


def gather(game: Game, *, is_turn: bool) -> Gathered:
    """Between turns a public fact is posted at once. In a turn, the gazette stands for it."""
    view, correspondents = game.seen_by(EVERYONE), game.provided(CORRESPONDENTS)
    items, replaced, hearsay = [], [], []
    for notice in (*game.trail.notices, *game.trail.in_the_open):
        is_public = notice.audience == EVERYONE
        for each in correspondents:
            found = (each.story if is_public else each.overheard)(notice.fact, view)
            if isinstance(found, Hearsay):
                hearsay.append((notice.week, found))
            elif found:
                posted = is_public and (not is_turn or len(found.detail) > _LONGEST_DETAIL)
                items.append(_item(view, notice, found, posted=posted))
                if is_public and not posted:
                    replaced.append(notice.fact)
    moves = list(_changes_of_holder(game))
    items += _borders(view, moves, items)
    return Gathered(items, replaced, hearsay, bool(moves))


def biggest_first(items: Iterable[Item]) -> list[Item]:
    return sorted(items, key=lambda item: -item.weight)


def merged(view: World, items: Iterable[Item]) -> Iterator[Item]:
    """Those of one kind are told together, in the place of the first."""
    groups: dict[str, list[Item]] = {}
    for item in items:
        groups.setdefault(item.together or item.text, []).append(item)
    for first, *others in groups.values():
        domains = tuple(dict.fromkeys(each for item in (first, *others) for each in item.domains))
        if others and first.together and domains:
            names = [name_of(view, each) for each in domains]
            who = some(names, _MOST_NAMED) if names[_MOST_NAMED:] else listed(names)
            yield first.with_(text=first.together.replace("{}", who), domains=domains)
        else:
            yield first


def _item(view: World, notice: Notice, story: Story, *, posted: bool) -> Item:
    return Item(
        week=notice.week,
        weight=story.weight,
        text=story.text or f"{word(notice.fact, Reader(view, notice.week)).title.rstrip('.')}.",
        domains=tuple(story.domains or dict.fromkeys(_parties(view, notice.fact))),
        detail="" if posted else story.detail,
        together="" if story.detail else story.together,
        posted=posted,
    )


def _parties(view: World, fact: Fact) -> Iterator[DomainId]:
    for value in vars(fact).values():
        for each in value if isinstance(value, tuple | list) else (value,):
            if isinstance(each, str) and (domain := view.find(Domain, each)):
                yield domain.id


def _changes_of_holder(game: Game) -> Iterator[tuple[DomainId | None, DomainId | None]]:
    """From and to, in the hexes that everyone could see both before and after."""
    for old, new in game.rewritten(Hex):
        if old.holder != new.holder and not (old.hidden or new.hidden):
            yield old.holder, new.holder


def _borders(
    view: World, moves: Sequence[tuple[DomainId | None, DomainId | None]], items: Sequence[Item]
) -> list[Item]:
    """For land that changed hands with no story to say so."""
    told = {d for item in items if item.weight >= _EXPLAINS_A_BORDER for d in item.domains}
    made = []
    for old, new in dict.fromkeys(moves):
        sides = tuple(filter(None, (new, old)))
        if told.issuperset(sides):
            continue
        names = [name_of(view, side) for side in sides]
        if old and new:
            weight, text, together = 55, f"Land passes from {names[1]} to {names[0]}.", ""
        else:
            together = "The borders of {} widen." if new else "The borders of {} shrink."
            weight, text = 35, together.format(*names)
        made.append(
            Item(week=view.week, weight=weight, text=text, domains=sides, together=together)
        )
    return made
