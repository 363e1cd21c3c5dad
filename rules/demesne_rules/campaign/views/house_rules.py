"""How house rules, and changes to them, read."""

from collections.abc import Mapping, Sequence
from textwrap import shorten
from typing import Any

from demesne_rules.campaign.house_rules.adoption import (
    HouseRulesChanged,
    WouldSetHouseRules,
    as_played,
)
from demesne_rules.campaign.house_rules.differences import Difference, differences
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import capital, counted, listed
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import HouseRules, World

words = Wording()

# In characters. A preview must fit the one message that bears its Confirm button.
_PREVIEW, _LISTING = 2200, 20_000
_LONGEST_VALUE = 80


@words
def _would_set_house_rules(fact: WouldSetHouseRules, reader: Reader) -> Report:
    title = "Clear the house rules?" if fact.clears else "Play by these house rules?"
    count = counted(sum(map(len, fact.differences.values())), "change")
    text = f"This makes {count} to the tables as you play them now. What is rolled stands."
    notes = [Line(*each) for each in fact.consequences]
    if off := fact.dormant:
        notes.append(Line(f"The changes to {listed(off)} wait until those rules are switched on."))
    return Report(title, text, notes, _abridged(fact.differences, _PREVIEW))


@words
def _house_rules_changed(fact: HouseRulesChanged, reader: Reader) -> Report:
    news = "The DM has changed the house rules. /rules shows the tables as they now stand."
    return Report("The rules have changed", news)


def house_rules_report(world: World) -> Report:
    """For the DM."""
    if world.find(HouseRules) is None:
        text = (
            "This campaign plays the printed tables, which are attached. Copy what you want to "
            "change into a file of your own, and attach that to /campaign house-rules."
        )
        return Report("No house rules", text)
    text = (
        "Each change is shown as printed → as played. Your file is attached, with the printed "
        "tables. To change the rules, attach the whole of the new file to /campaign house-rules."
    )
    changes = differences(World(), as_played(world))
    return Report("House rules", text, sections=_abridged(changes, _LISTING))


def _abridged(changes: Mapping[str, Sequence[Difference]], characters: int) -> list[Section]:
    shortened = []
    for section, found in changes.items():
        lines = [_line(each) for each in found]
        room, shown = characters // len(changes), []
        for line in lines:
            if (room := room - sum(map(len, line)) - 8) < 0:
                break
            shown.append(line)
        if more := len(lines) - len(shown):
            rest = f"And {counted(more, 'more change')}." if shown else counted(more, "change")
            shown.append(Line(rest))
        shortened.append(Section(capital(section), shown))
    return shortened


def _line(difference: Difference) -> Line:
    path, was, now, entry = difference
    label = capital(", ".join(path).replace("_", " "))
    return Line(label, *_change(path[-1], was, now)) if entry == "changed" else Line(label, entry)


def _change(field: str, was: Any, now: Any) -> tuple[str, str]:
    if field == "span":
        return " → ".join("–".join(dict.fromkeys(map(str, span))) for span in (was, now)), ""
    before, after = _shown(was), _shown(now)
    if max(len(before), len(after)) <= _LONGEST_VALUE:
        return f"{before} → {after}", ""
    if not (isinstance(was, list) and isinstance(now, list)):
        return "reworded", shorten(after, _LONGEST_VALUE, placeholder="…")
    new, gone = [each for each in now if each not in was], [each for each in was if each not in now]
    glimpse = shorten(_shown(new), _LONGEST_VALUE, placeholder="…") if new else ""
    return f"{len(new)} new, {len(gone)} gone", glimpse


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{value:,}".removesuffix(".0").replace("-", "−")
    if isinstance(value, list):
        return ", ".join(map(_shown, value)) or "none"
    return value or "none"
