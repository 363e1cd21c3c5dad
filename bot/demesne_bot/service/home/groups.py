"""A group's screen: each label once, with the terms of the first of its orders that is allowed."""

from collections.abc import Sequence
from itertools import islice

from demesne_bot.render.cards import markdown, section, written
from demesne_bot.render.screens import IN_A_MENU, MOST_MENUS, Button, Choice, Menu, Screen, menus
from demesne_bot.service.home.choosing import (
    all_pick,
    is_picked,
    note_of,
    route_to,
    shared_effect,
    subjects,
    why_not,
)
from demesne_bot.service.home.listings import listed_in
from demesne_bot.service.home.quoting import UNQUOTED, first_allowed
from demesne_bot.service.home.visits import BACK, Visit, key_of
from demesne_rules.campaign.possible import Possibility
from demesne_rules.campaign.views.home import briefing, terms
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import listed
from demesne_rules.realm.domains.candidates import Alike, Candidate, Group

_MOST_SUBJECTS = 3


def group(visit: Visit, name: str, page: str = "") -> Screen:
    """The orders of its other pages are in its menus too, so that none is a tap further off."""
    every = listed_in(visit, name)
    pages = list(dict.fromkeys(each.page for each in every if each.page))
    page = page or next(iter(pages), "")
    lines, choices, shortcuts, barred = [], [], [], []
    for alike in (each for each in every if each.page in ("", page)):
        rest = iter(alike.candidates())
        if (first := first_allowed(visit, rest)) is None:
            continue
        if not first.quote.allowed:
            barred.append((alike.label, first.quote))
            continue
        most = IN_A_MENU if is_picked(first.candidate) else _MOST_SUBJECTS
        others = list(islice(rest, most))
        line, choice = _entry(visit, name, first, others)
        lines.append(markdown(line))
        choices.append(choice)
        shortcuts += _shortcut(visit, name, [first.candidate, *others])
    elsewhere = [each for each in pages if each != page]
    rows = [*menus("Choose an order", choices), *_pages(name, every, elsewhere), *shortcuts]
    ways = [Button(each, f"group:{name}:{each}", "primary") for each in elsewhere]
    facts = "\n".join(map(markdown, briefing(visit.view, visit.domain, Group(name))))
    title = " · ".join(filter(None, (visit.domain.name, name, page)))
    stack = written(title, [facts, section("You can", lines), why_not(barred)])
    return Screen(stack, [*rows[:MOST_MENUS], [*ways, BACK]])


def _entry(
    visit: Visit, name: str, first: Possibility, others: Sequence[Candidate]
) -> tuple[Line, Choice]:
    candidate, quote = first
    label, line = candidate.label, terms([first])
    shown = line if name == Group.NATION else Line(label, line.value)
    if others:
        names = _names([candidate, *others])
        shown = Line(label, line.value, f"for {candidate.subject}" if line.value else "")
        line = Line(label, working=names)
    # Where a form or a warning comes next, there is no need of a screen before it.
    is_direct = not others and bool(candidate.asks or quote.warning)
    route = route_to(visit, name, first) if is_direct else f"order:{name}:{key_of(label)}"
    return shown, Choice(label, route, shared_effect([candidate, *others]) or note_of(line))


def _names(alike: Sequence[Candidate]) -> str:
    names = [each.subject or each.label for each in alike]
    if names[_MOST_SUBJECTS:]:
        names[_MOST_SUBJECTS - 1 :] = ["another"]
    return listed(names, "or")


def _shortcut(visit: Visit, name: str, alike: Sequence[Candidate]) -> list[Menu]:
    """For those too many for a menu each on the next screen. A menu of them here saves that tap."""
    if not (MOST_MENUS < len(alike) <= IN_A_MENU and all_pick(alike)):
        return []
    offers = [Possibility(each, UNQUOTED) for each in alike]
    return menus(alike[0].label, subjects(visit, name, offers))


def _pages(name: str, every: Sequence[Alike], pages: Sequence[str]) -> list[Menu]:
    """As many pages to a menu as it holds."""
    packed: list[Menu] = []
    for page in pages:
        choices = [
            Choice(each.label, f"order:{name}:{key_of(each.label)}", each.effect)
            for each in every
            if each.page == page
        ]
        if packed and len(packed[-1].choices) + len(choices) <= IN_A_MENU:
            prompt, earlier = packed.pop()
            packed.append(Menu(f"{prompt} or {page}", [*earlier, *choices]))
        else:
            packed += menus(page, choices)
    return packed
