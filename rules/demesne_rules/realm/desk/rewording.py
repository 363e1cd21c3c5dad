"""Keeping the DM's own words true when the figures beneath them are edited."""

import re

from demesne_rules.engine.matters import Event
from demesne_rules.engine.words.forms import blanks, filled
from demesne_rules.engine.words.text import capital
from demesne_rules.engine.world import World

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_WORD_START = r"(?<![\w-])(?<!\d[,.])"
# A plural or a joining word means that the number counts something else: “3 days later goblins”.
_ADJECTIVES = r"(?:,? (?!(?:and|or|of|the|with|by)\b)[a-z-]+(?:(?<!s)|(?<=[su]s))){1,3}"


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

    words = _any_of(list(swaps)).sub(swap, new.words)
    for key, phrase in before.items():
        if phrase.lower() in swaps and key in after:
            words = _recounted(words, phrase, after[key])
    return filled(new, {"words": words})


def _recounted(words: str, stale: str, fresh: str) -> str:
    """Where the DM has put adjectives inside a count, as in “16 hungry goblins”."""
    (count, _, noun), (new_count, _, new_noun) = stale.partition(" "), fresh.partition(" ")
    if not (noun and new_noun) or _described(new_count, new_noun).search(words):
        return words

    def recount(found: re.Match[str]) -> str:
        phrase = f"{new_count}{found[1]} {new_noun}"
        return capital(phrase) if found[0][0].isupper() else phrase

    return _described(count, noun).sub(recount, words)


def _described(count: str, noun: str) -> re.Pattern[str]:
    pattern = rf"{_WORD_START}{re.escape(count)}({_ADJECTIVES}) {re.escape(noun)}(?!\w)"
    return re.compile(pattern, re.IGNORECASE)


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
    return re.compile(rf"{_WORD_START}(?:{choices})(?!\w)", re.IGNORECASE)
