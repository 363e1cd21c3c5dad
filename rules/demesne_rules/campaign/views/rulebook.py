"""Looking up a rule as this campaign plays it."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from demesne_rules.campaign.views.everyday import commands_of, signposts_for
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import NAME_LIMIT, capital, folded
from demesne_rules.engine.world import World
from demesne_rules.realm.views.rulebook import PAGES, Page, notes


def topics_like(world: World, typed: str, *, for_dm: bool) -> list[str]:
    """The best first. With nothing typed, the index."""
    return [page.name for page in _like(_pages(world, for_dm), typed)]


def rules_report(world: World, topic: str | None, *, for_dm: bool) -> Report:
    printed = {page.name: page for page in _pages(world.by_the_book(), for_dm)}
    if topic is None:
        return _index(world, printed, for_dm)
    found = _like(_pages(world, for_dm), topic)
    if not found:
        raise Refusal(
            f"I found nothing on “{topic[:NAME_LIMIT]}” in the rules that this campaign plays. "
            "/rules with no topic lists them."
        )
    page, book = found[0], printed[found[0].name]
    old = dict(book.sections)
    sections = [Section(head, _marked(lines, old.get(head, ()))) for head, lines in page.sections]
    if commands := commands_of(page.name):
        sections.append(Section("Commands", [Line(" · ".join(f"/{each}" for each in commands))]))
    if page.name != topic and found[1:]:
        sections.append(Section("See also", [Line(" · ".join(p.name for p in found[1:5]))]))
    text = page.text if page.text == book.text else f"{page.text} (This wording is a house rule.)"
    return Report(page.name, text, _marked(page.lines, book.lines), sections)


def _chapters(world: World, for_dm: bool) -> Iterator[tuple[str, list[Page]]]:
    """The realm's, and then each system's by name."""
    always = world.rules.always
    for system in sorted(world.in_play.systems, key=lambda s: (s not in always, s.name)):
        heading = f"The {system.name}" if system in always else capital(system.name)
        pages = [page for part in system.provided(PAGES) for page in part(world)]
        yield heading, [page for page in pages if for_dm or not page.secret]


def _pages(world: World, for_dm: bool) -> list[Page]:
    return [page for _, pages in _chapters(world, for_dm) for page in pages]


def _index(world: World, printed: dict[str, Page], for_dm: bool) -> Report:
    sections, changed = [], []
    for chapter, pages in _chapters(world, for_dm):
        sections.append(Section(chapter, [Line(" · ".join(p.name for p in pages if p.indexed))]))
        changed += [page.name for page in pages if page != printed[page.name]]
    if changed:
        sections.append(Section("With house rules", [Line(" · ".join(changed))]))
    text = "Give /rules one of these as its topic, or any word from the rules."
    return Report("The rules of this campaign", text, sections=sections)


def _like(pages: Sequence[Page], typed: str) -> list[Page]:
    """By name or everyday word, then by a line's label, any word, and at last a near miss."""
    wanted = folded(typed[:NAME_LIMIT]).lstrip("/")
    if not wanted:
        return [page for page in pages if page.indexed]
    starts = re.compile(rf"(?<!\w){re.escape(wanted)}").search

    signed = [signpost.page for signpost in signposts_for(wanted)]
    # In a phrase, which may be a rule's own term, everyday words count for least.
    is_one_word = " " not in wanted

    def remoteness(page: Page) -> int | None:
        name, labels = folded(page.name), [folded(line.label) for line in _lines(page)]
        ways = (
            wanted == name,
            is_one_word and page.name in signed,
            page.indexed and starts(name),
            f"/{wanted} " in page.text[: len(wanted) + 2],
            page.indexed and wanted in labels,
            starts(name),
            any(map(starts, labels)),
            starts(_prose(page)),
            page.name in signed,
        )
        return next((rank for rank, found in enumerate(ways) if found), None)

    ranked = [
        (rank, signed.index(page.name) if page.name in signed else len(signed), n)
        for n, page in enumerate(pages)
        if (rank := remoteness(page)) is not None
    ]
    if ranked:
        return [pages[n] for *_, n in sorted(ranked)]
    terms = {folded(page.name) for page in pages}
    terms |= {folded(line.label) for page in pages for line in _lines(page)}
    terms |= {word for term in terms for word in re.findall(r"\w{4,}", term)}
    near = get_close_matches(wanted, [term for term in terms if len(term) <= NAME_LIMIT], 1, 0.8)
    return _like(pages, near[0]) if near and near != [wanted] else []


def _lines(page: Page) -> list[Line]:
    return [*page.lines, *(line for section in page.sections for line in section.lines)]


def _prose(page: Page) -> str:
    headings = (section.heading for section in page.sections)
    return " ".join((page.text, *headings, *(" ".join(line) for line in _lines(page)))).casefold()


def _marked(lines: Sequence[Line], printed: Sequence[Line]) -> list[Line]:
    old, marked = {line.label: line.value for line in printed}, []
    for line in lines:
        if line not in printed:
            was = old.get(line.label)
            mark = f"house rule, in place of {was}" if was and was != line.value else "house rule"
            line = line._replace(working=notes(line.working, mark))
        marked.append(line)
    kept = {line.label for line in lines}
    if gone := [line.label for line in printed if line.label not in kept]:
        marked.append(Line("Gone by house rule", working="; ".join(gone)))
    return marked
