"""From a group of orders to one of them: its subject, and a menu or a form for what it asks."""

from collections.abc import Iterable, Iterator, Sequence
from textwrap import shorten

from demesne_bot.render.cards import escape, markdown, section, written
from demesne_bot.render.screens import (
    IN_A_MENU,
    MOST_MENUS,
    Asking,
    Button,
    Choice,
    Menu,
    Row,
    Screen,
    menus,
)
from demesne_bot.service.home.listings import by_key, candidate_key, listed_in, quote_of
from demesne_bot.service.home.visits import BACK, HOME, Visit, key_of
from demesne_rules.campaign.check import Quote
from demesne_rules.campaign.possible import Possibility, menu_of, supplied
from demesne_rules.campaign.views.home import blank_for, briefing, not_now, terms
from demesne_rules.campaign.views.possible import by_label, price_of
from demesne_rules.engine.audience import court
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.forms import Blank
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import capital
from demesne_rules.realm.domains.candidates import WORDS, Candidate, Group

_MOST_LINES = 12
_TITLE = 45
_A_FEW_WORDS = 90


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__("Things have changed since that screen was drawn, so nothing was done.")


def find(visit: Visit, listing: str, key: str) -> Candidate:
    if (candidate := by_key(visit, listing).get(key)) is None:
        raise Stale
    return candidate


def offered(visit: Visit, candidates: Iterable[Candidate]) -> list[Possibility]:
    reader = court(visit.domain.id) if visit.place else None
    return [Possibility(c, quote_of(visit, c.order, reader)) for c in candidates]


def stamp(visit: Visit, offer: Possibility) -> str:
    """An order is given only in the turn of its screen, at its price, and with its warning."""
    return key_of(visit.world.turn, price_of(offer.quote), offer.quote.warning is None)


def sole_menu(candidate: Candidate) -> Sequence[str]:
    """The choices of an order that asks for nothing else. Any other ask needs a form."""
    menu = menu_of(candidate, candidate.asks[0]) if len(candidate.asks) == 1 else []
    return menu if set(menu) - {WORDS} else []


def route_to(visit: Visit, listing: str, offer: Possibility) -> str:
    """The next step towards giving it."""
    candidate = offer.candidate
    which = f"{listing}:{candidate_key(candidate)}"
    if not candidate.asks:
        return f"give:{which}:{stamp(visit, offer)}"
    return f"one:{which}" if sole_menu(candidate) else f"form:{which}"


def group(visit: Visit, name: str) -> Screen:
    lines, choices, shortcuts = [], [], []
    barred: list[tuple[str, Quote]] = []
    for label, alike in by_label(offered(visit, listed_in(visit, name))).items():
        if not (allowed := [each for each in alike if each.quote.allowed]):
            barred.append((label, alike[0].quote))
            continue
        line, (candidate, quote) = terms(allowed), allowed[0]
        lines.append(markdown(line if name == Group.NATION else Line(label, line.value)))
        # Where a form or a warning comes next, there is no need of a screen before it.
        is_direct = len(allowed) == 1 and bool(candidate.asks or quote.warning)
        route = route_to(visit, name, allowed[0]) if is_direct else f"order:{name}:{key_of(label)}"
        choices.append(Choice(label, route, _shared_effect(allowed) or _note(line)))
        # Too many for a menu each on the next screen, so a menu of them here saves that tap.
        if MOST_MENUS < len(allowed) <= IN_A_MENU and _all_pick(allowed):
            shortcuts += menus(label, _which(visit, name, allowed))
    facts = "\n".join(map(markdown, briefing(visit.view, visit.domain, Group(name))))
    blocks = [facts, section("You can", lines), _not_now(barred)]
    stack = written(f"{visit.domain.name} · {name}", blocks)
    rows = [*menus("Choose an order", choices), *shortcuts]
    return Screen(stack, [*rows[:MOST_MENUS], [BACK]])


def _all_pick(offers: Iterable[Possibility]) -> bool:
    return all(sole_menu(each.candidate) for each in offers)


def _shared_effect(offers: Iterable[Possibility]) -> str:
    effects = {each.candidate.effect for each in offers}
    return effects.pop() if len(effects) == 1 else ""


def _which(visit: Visit, listing: str, alike: Sequence[Possibility]) -> Iterator[Choice]:
    """Each under its subject's name, with what tells it from the others."""
    is_alike = bool(_shared_effect(alike))
    for each in alike:
        line = _terms_of(each)
        note = _note(line) if is_alike else each.candidate.effect or _note(line)
        yield Choice(line.label, route_to(visit, listing, each), note)


def order(visit: Visit, listing: str, label_key: str, page: str = "0") -> Screen:
    alike = [each for each in listed_in(visit, listing) if key_of(each.label) == label_key]
    if not alike:
        raise Stale
    return _among(visit, listing, alike, int(page))


def one(visit: Visit, listing: str, key: str) -> Screen:
    return _among(visit, listing, [find(visit, listing, key)])


def _among(visit: Visit, listing: str, alike: Sequence[Candidate], page: int = 0) -> Screen:
    """A menu for each if they are few and ask for a choice, which saves a tap."""
    label, offers = alike[0].label, offered(visit, alike)
    allowed = [each for each in offers if each.quote.allowed]
    barred = [(candidate.subject or label, quote) for candidate, quote in offers]
    rows: list[Row] = []
    ways = [back_to(visit, listing), HOME]
    if len(allowed) <= MOST_MENUS and _all_pick(allowed):
        for candidate, _ in allowed:
            rows += _choices(visit, listing, candidate, MOST_MENUS // len(allowed), barred)
        lines = [terms(allowed)._replace(working="")] if allowed else []
    elif len(allowed) == 1:
        lines = [terms(allowed)]
        rows.append([button_for(visit, listing, allowed[0])])
    else:
        size = IN_A_MENU * MOST_MENUS
        shown = allowed[page * size :][:size]
        lines = [_terms_of(each) for each in shown[:_MOST_LINES]]
        rows += menus("Choose which", _which(visit, listing, shown))
        if allowed[(page + 1) * size :]:
            ways.append(Button("More", f"order:{listing}:{key_of(label)}:{page + 1}"))
    priced = "\n".join(markdown(line) for line in lines if _note(line))
    blocks = [escape(_shared_effect(offers)), priced, _not_now(barred, _MOST_LINES)]
    return Screen(written(label, blocks), [*rows, ways])


def _choices(
    visit: Visit, listing: str, candidate: Candidate, rows: int, barred: list[tuple[str, Quote]]
) -> list[Menu]:
    """Each with its own price. Those that would be refused are added to `barred`."""
    (ask,), which = candidate.asks, f"{listing}:{candidate_key(candidate)}"
    menu, room = list(dict.fromkeys(sole_menu(candidate))), rows * IN_A_MENU
    values = [value for value in menu if value != WORDS][: room - 1]
    offers = offered(visit, (supplied(candidate, {ask: value}) for value in values))
    choices = []
    for value, offer in zip(values, offers, strict=True):
        if offer.quote.allowed:
            route = f"give:{which}:{stamp(visit, offer)}:{key_of(value)}"
            note = candidate.meanings.get(value) or _note(_terms_of(offer))
            choices.append(Choice(capital(value), route, note))
        else:
            barred.append((value, offer.quote))
    if len(values) < len(menu):
        choices.append(Choice("Type another…", f"form:{which}"))
    prompt = blank_for(candidate, ask, values).label
    if candidate.subject:
        prompt = f"{capital(candidate.subject)}: {prompt.lower()}"
    return menus(prompt, choices)


def button_for(visit: Visit, listing: str, offer: Possibility) -> Button:
    label = ", ".join(filter(None, (offer.candidate.label, price_of(offer.quote))))
    label += "…" if offer.candidate.asks else ""
    return Button(label, route_to(visit, listing, offer), "success")


def back_to(visit: Visit, listing: str) -> Button:
    if not visit.place:
        return Button("Back", f"settings:{listing}")
    return Button("Back", f"group:{listing}") if listing in list(Group) else BACK


def form(visit: Visit, listing: str, key: str) -> Asking:
    candidate = find(visit, listing, key)
    title = ": ".join(filter(None, (candidate.label.removesuffix("…"), candidate.subject)))
    fitted = shorten(title, _TITLE, placeholder="…")
    return Asking(fitted, f"filled:{listing}:{key}", [*blanks_of(candidate)])


def blanks_of(candidate: Candidate) -> Iterator[Blank]:
    for ask in candidate.asks:
        menu = [choice for choice in menu_of(candidate, ask) if choice != WORDS]
        # An order with one ask has had its menu on the panel, and comes here to be typed.
        is_picked = len(candidate.asks) > 1 and len(menu) <= IN_A_MENU
        yield blank_for(candidate, ask, menu if is_picked else ())


def _terms_of(offer: Possibility) -> Line:
    """Under its subject's name."""
    candidate = offer.candidate
    line = terms([offer._replace(candidate=candidate._replace(subject=None))])
    return line._replace(label=capital(candidate.subject or candidate.label))


def _note(line: Line) -> str:
    return " · ".join(filter(None, (line.value, line.working)))


def _not_now(quotes: Iterable[tuple[str, Quote]], most: int | None = None) -> str:
    refused = ((name, quote.refusal) for name, quote in quotes if quote.refusal)
    lines = (
        f"{markdown(line._replace(working=''))} · "
        f"*{escape(shorten(line.working, _A_FEW_WORDS, placeholder='…'))}*"
        for line in not_now(refused)[:most]
    )
    return section("Not now", lines)
