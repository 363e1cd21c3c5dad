"""Keeping the DM's own words true when the figures beneath them are edited."""

import re

from demesne_rules.engine.matters import Event
from demesne_rules.engine.words.forms import blanks, filled
from demesne_rules.engine.words.text import capital
from demesne_rules.engine.world import World

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")


def reworded(world: World, old: Event, new: Event) -> Event:
    """`new`, with each phrase that its words keep from `old` brought up to date."""
    before, after = _phrases(world, old), _phrases(world, new)
    pairs = [(phrase, after[key]) for key, phrase in before.items() if key in after]
    was, now = (_SENTENCE_END.split(event.story(world)) for event in (old, new))
    if len(was) == len(now):
        pairs += zip(was, now, strict=True)
    pairs.append((old.story(world), new.story(world)))
    meanings: dict[str, set[str]] = {}
    for stale, fresh in pairs:
        meanings.setdefault(stale.lower(), set()).add(fresh)
    # A phrase that stood for two figures could mean either, and words that already give the new
    # figure were written with it in mind.
    swaps = {
        stale: fresh
        for stale, (fresh, *others) in meanings.items()
        if stale and fresh and not others and not _any_of([fresh]).search(new.words)
    }
    if not (new.words and swaps):
        return new

    def swap(found: re.Match[str]) -> str:
        fresh = swaps.get(found[0].lower(), found[0])
        return capital(fresh) if found[0][0].isupper() else fresh

    return filled(new, {"words": _any_of(list(swaps)).sub(swap, new.words)})


def _phrases(world: World, event: Event) -> dict[str, str]:
    """A bare number or switch is left out: in a sentence it could be anything."""
    telling = {
        blank.path: blank.value
        for blank in blanks(event)
        if blank.path != "words" and not re.fullmatch(r"[-\d,]*|on|off", blank.value)
    }
    return telling | event.phrases(world)


def _any_of(phrases: list[str]) -> re.Pattern[str]:
    """Longest first, and never as a part of a longer word or number."""
    choices = "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))
    return re.compile(rf"(?<![\w-])(?<!\d[,.])(?:{choices})(?!\w)", re.IGNORECASE)
