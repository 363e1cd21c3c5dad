"""The list of what a domain can do now, with each price or why not."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from demesne_rules.campaign.check import Quote, Unknown
from demesne_rules.campaign.possible import Possibility, possibilities
from demesne_rules.engine.audience import Actor
from demesne_rules.engine.ledger import Change, is_money, net_changes
from demesne_rules.engine.money import gp, signed_gp
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import listed, signed
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.candidates import WORDS, Group
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.military.forces import without_morale

_MOST_SUBJECTS = 3
_PURSES = {"treasury": "", "services": " in services"}
_UNKNOWN = {Unknown.DICE: "dice follow", Unknown.SECRETS: "the rest is not known beforehand"}


def options(world: World, domain: Domain, actor: Actor, group: Group | None = None) -> Report:
    """Without a group, what cannot be done is only named."""
    every = list(possibilities(world, domain, actor, group))
    found = {g: by_label(each for each in every if each.candidate.group is g) for g in Group}
    sections = []
    for heading, labelled in found.items():
        lines, barred = [], []
        for label, alike in labelled.items():
            if allowed := [each for each in alike if each.quote.allowed]:
                lines.append(offer_line(label, allowed))
            elif refusal := alike[0].quote.refusal:
                barred.append(Line(label, working=str(refusal)))
        if group is None and barred:
            lines.append(Line("Not now", working=", ".join(line.label for line in barred)))
        sections.append(Section(heading, lines))
        if group is not None:
            sections.append(Section("Not now", barred))
    text = "Nothing is done by asking. Prices are what is paid at once."
    if group is None:
        text += " Give /domain options a group to read why something cannot be done."
    elif not found[group]:
        text = f"The rules in play give {domain.name} no orders in that group."
    return Report(f"What {domain.name} can do now", text, sections=sections)


def by_label(found: Iterable[Possibility]) -> dict[str, list[Possibility]]:
    alike = defaultdict(list)
    for each in found:
        alike[each.candidate.label].append(each)
    return alike


def price_of(quote: Quote) -> str:
    return _in_words(_paid(quote))


def _in_words(paid: dict[str, int]) -> str:
    return " and ".join(f"{gp(amount)}{_PURSES[purse]}" for purse, amount in paid.items())


def offer_line(label: str, allowed: Sequence[Possibility]) -> Line:
    """By the cheapest of those that share the label."""
    prices = [_paid(each.quote) for each in allowed]
    paid = min(prices, key=lambda each: sum(each.values()))
    (candidate, quote), price = allowed[prices.index(paid)], _in_words(paid)
    by_amount = any(isinstance(getattr(candidate.order, name), int) for name in candidate.asks)
    if price and (by_amount or any(each != paid for each in prices)):
        price = f"from {price}"
    subjects = [each.candidate.subject for each in allowed if each.candidate.subject]
    if len(subjects) > _MOST_SUBJECTS + 1:
        subjects[_MOST_SUBJECTS:] = [f"{len(subjects) - _MOST_SUBJECTS:,} more"]
    notes = [listed(subjects, "or")] if subjects else []
    settled = all(getattr(candidate.order, name) == WORDS for name in candidate.asks)
    if settled and len(effects := {tuple(_effects(each.quote)) for each in allowed}) == 1:
        notes += effects.pop()
    if later := later_moves(quote):
        notes.append(f"when it is played, {listed(later)}")
    if quote.unknown:
        notes.append(_UNKNOWN[quote.unknown])
    if quote.warning:
        notes.append("asks first")
    return Line(label, price, "; ".join(notes))


def later_moves(quote: Quote) -> list[str]:
    """Of an order that is paid for only when it is played."""
    return _moves(quote.warning.fact.changes) if quote.warning and not quote.changes else []


def _net(changes: Iterable[Change]) -> Iterator[tuple[str, int]]:
    for figures in net_changes(changes).values():
        yield from ((figure, after - before) for figure, (before, after) in figures.items())


def _paid(quote: Quote) -> dict[str, int]:
    net = _net(quote.changes)
    return {figure: -amount for figure, amount in net if figure in _PURSES and amount < 0}


def _effects(quote: Quote) -> list[str]:
    paid = _paid(quote)
    return _moves(change for change in without_morale(quote.changes) if change.figure not in paid)


def _moves(changes: Iterable[Change]) -> list[str]:
    return [
        f"{figure} {signed_gp(amount) if is_money(figure) else signed(amount)}"
        for figure, amount in _net(changes)
    ]
