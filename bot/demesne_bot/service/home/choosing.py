"""From a label to one of its orders: its subject, and a menu or a form for what it asks."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from demesne_bot.render.cards import abridged, escape, markdown, section, written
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
from demesne_bot.service.home.listings import by_key, candidate_key, candidates_in, listed_in
from demesne_bot.service.home.quoting import UNQUOTED, for_a_menu, stamp
from demesne_bot.service.home.visits import BACK, HOME, Visit, key_of
from demesne_rules.campaign.check import Quote
from demesne_rules.campaign.possible import Possibility, menu_of, supplied
from demesne_rules.campaign.views.home import blank_for, not_now, terms
from demesne_rules.campaign.views.possible import price_of
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.forms import Blank
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import capital
from demesne_rules.realm.domains.candidates import WORDS, Candidate, Group, LazyMenu

_MOST_LINES = 12
_PAGE = IN_A_MENU * MOST_MENUS
_ASKED_LATER = "Where no price is shown, you are asked before you pay anything."
_TITLE = 45
_A_FEW_WORDS = 90


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__("Things have changed since that screen was drawn, so nothing was done.")


def find(visit: Visit, listing: str, key: str) -> Candidate:
    if (candidate := by_key(visit, listing, key)) is None:
        raise Stale
    return candidate


def sole_menu(candidate: Candidate) -> Iterable[str]:
    """The choices of an order that asks for nothing else."""
    return menu_of(candidate, candidate.asks[0]) if len(candidate.asks) == 1 else []


def is_picked(candidate: Candidate) -> bool:
    """Any other ask needs a form."""
    menu = sole_menu(candidate)
    return isinstance(menu, LazyMenu) or any(choice != WORDS for choice in menu)


def route_to(visit: Visit, listing: str, offer: Possibility) -> str:
    """The next step towards giving it."""
    candidate = offer.candidate
    which = f"{listing}:{candidate_key(candidate)}"
    if not candidate.asks:
        return f"give:{which}:{stamp(visit, offer.quote)}"
    return f"one:{which}" if is_picked(candidate) else f"form:{which}"


def all_pick(candidates: Iterable[Candidate]) -> bool:
    return all(map(is_picked, candidates))


def shared_effect(candidates: Iterable[Candidate]) -> str:
    effects = {each.effect for each in candidates}
    return effects.pop() if len(effects) == 1 else ""


def subjects(visit: Visit, listing: str, alike: Sequence[Possibility]) -> Iterator[Choice]:
    """Each under its subject's name, with what tells it from the others."""
    is_alike = bool(shared_effect(candidate for candidate, _ in alike))
    for each in alike:
        candidate = each.candidate
        note = _note_on(each) if is_alike else candidate.effect or _note_on(each)
        yield Choice(_subject_of(candidate), route_to(visit, listing, each), note)


def order(visit: Visit, listing: str, label_key: str, page: str = "0") -> Screen:
    alike = (each for each in listed_in(visit, listing) if key_of(each.label) == label_key)
    shown = list(islice(candidates_in(alike), int(page) * _PAGE, (int(page) + 1) * _PAGE + 1))
    if not shown:
        raise Stale
    more = [Button("More", f"order:{listing}:{label_key}:{int(page) + 1}")] if shown[_PAGE:] else []
    return _among(visit, listing, shown[:_PAGE], *more)


def one(visit: Visit, listing: str, key: str) -> Screen:
    return _among(visit, listing, [find(visit, listing, key)])


def _among(visit: Visit, listing: str, alike: Sequence[Candidate], *ways: Button) -> Screen:
    """A menu for each if they are few and ask for a choice, which saves a tap."""
    label, offers = alike[0].label, for_a_menu(visit, alike)
    allowed = [each for each in offers if each.quote.allowed]
    quotes = [(candidate.subject or label, quote) for candidate, quote in offers]
    rows: list[Row] = []
    if len(allowed) <= MOST_MENUS and all_pick(candidate for candidate, _ in allowed):
        for candidate, _ in allowed:
            rows += _choices(visit, listing, candidate, MOST_MENUS // len(allowed), quotes)
        lines = [terms(_quoted_of(allowed))._replace(working="")] if allowed else []
    elif len(allowed) == 1:
        lines = [terms(allowed)]
        rows.append([button_for(visit, listing, allowed[0])])
    else:
        lines = [_terms_of(each) for each in _quoted_of(allowed)[:_MOST_LINES]]
        rows += menus("Choose which", subjects(visit, listing, allowed))
    blocks = [
        escape(shared_effect(alike)),
        "\n".join(markdown(line) for line in lines if note_of(line)),
        _ASKED_LATER if any(quote is UNQUOTED for _, quote in quotes) else "",
        why_not(quotes, _MOST_LINES),
    ]
    return Screen(written(label, blocks), [*rows, [back_to(visit, listing), HOME, *ways]])


def _quoted_of(offers: Iterable[Possibility]) -> list[Possibility]:
    return [each for each in offers if each.quote is not UNQUOTED]


def _choices(
    visit: Visit, listing: str, candidate: Candidate, rows: int, quotes: list[tuple[str, Quote]]
) -> list[Menu]:
    """Each with its own price. The quote of each, allowed or not, is added to `quotes`."""
    (ask,), which = candidate.asks, f"{listing}:{candidate_key(candidate)}"
    menu, room = list(dict.fromkeys(sole_menu(candidate))), rows * IN_A_MENU
    values = [value for value in menu if value != WORDS][: room - 1]
    offers = for_a_menu(visit, [supplied(candidate, {ask: value}) for value in values])
    choices = []
    for value, offer in zip(values, offers, strict=True):
        quotes.append((value, offer.quote))
        if offer.quote.allowed:
            route = f"give:{which}:{stamp(visit, offer.quote)}:{key_of(value)}"
            note = candidate.meanings.get(value) or _note_on(offer)
            choices.append(Choice(capital(value), route, note))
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
    fitted = abridged(title, _TITLE, "…")
    return Asking(fitted, f"filled:{listing}:{key}", [*blanks_of(candidate)])


def blanks_of(candidate: Candidate) -> Iterator[Blank]:
    for ask in candidate.asks:
        menu = [choice for choice in menu_of(candidate, ask) if choice != WORDS]
        # An order with one ask has had its menu on the panel, and comes here to be typed.
        fits = len(candidate.asks) > 1 and len(menu) <= IN_A_MENU
        yield blank_for(candidate, ask, menu if fits else ())


def _subject_of(candidate: Candidate) -> str:
    return capital(candidate.subject or candidate.label)


def _terms_of(offer: Possibility) -> Line:
    """Under its subject's name."""
    candidate = offer.candidate
    line = terms([offer._replace(candidate=candidate._replace(subject=None))])
    return line._replace(label=_subject_of(candidate))


def _note_on(offer: Possibility) -> str:
    return "" if offer.quote is UNQUOTED else note_of(_terms_of(offer))


def note_of(line: Line) -> str:
    return " · ".join(filter(None, (line.value, line.working)))


def why_not(quotes: Iterable[tuple[str, Quote]], most: int | None = None) -> str:
    refused = ((name, quote.refusal) for name, quote in quotes if quote.refusal)
    lines = (
        f"{markdown(line._replace(working=''))} · "
        f"*{escape(abridged(line.working, _A_FEW_WORDS, '…'))}*"
        for line in not_now(refused)[:most]
    )
    return section("Not now", lines)
