"""What the home panel says of a domain and of its orders, in few enough words for a phone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from demesne_rules.campaign.possible import Possibility
from demesne_rules.campaign.views.possible import later_moves, offer_line
from demesne_rules.campaign.views.preview import CHIEF_FIGURES
from demesne_rules.engine.ledger import Change, net_changes
from demesne_rules.engine.money import IN_GOLD, gp, signed_gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.forms import Blank
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import capital, signed, some
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.candidates import WORDS, Candidate, Group
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.money.treasury import TooDear
from demesne_rules.realm.views.figures.catalogue import ledger_figures
from demesne_rules.realm.views.figures.figure import BRIEFINGS, Figure, lines_of

_LONGEST_LABEL = 45
_MOST_NAMES = 4
_QUESTIONS = {
    "to": "To…",
    "count": "How many",
    "rate": "Tax a family",
    "text": "Your words",
    "words": "Your words",
}


def at_a_glance(view: World, domain: Domain, changes: Iterable[Change]) -> Iterator[Line]:
    """The chief figures, each with how far these ledger lines moved it."""
    moves = net_changes(changes).get(domain.id, {})
    for entry in (*ledger_figures(view, domain, CHIEF_FIGURES), *_briefings(view, domain, None)):
        if isinstance(entry, Line):
            yield entry
            continue
        before, after = moves.get(entry.ledger, (0, 0))
        move = signed_gp(after - before) if entry.money else signed(after - before)
        yield entry.line._replace(label=entry.name, working=move if before != after else "")


def briefing(view: World, domain: Domain, group: Group) -> list[Line]:
    purse = [] if group is Group.NATION else ledger_figures(view, domain, ["treasury"])
    return lines_of([*purse, *_briefings(view, domain, group)])


def _briefings(view: World, domain: Domain, group: Group | None) -> Iterator[Figure | Line]:
    for brief in view.provided(BRIEFINGS):
        yield from brief(view, domain, group)


def terms(allowed: Sequence[Possibility]) -> Line:
    """The price of orders that share a label. One that is played later leads with its chance."""
    candidate, quote = allowed[0]
    line = offer_line(candidate.label, allowed)
    if candidate.group is Group.NATION and quote.warning and quote.warning.report.result:
        return Line(line.label, quote.warning.report.result, ", ".join(later_moves(quote)))
    return line


def not_now(refused: Iterable[tuple[str, Refusal]]) -> list[Line]:
    """Each name with the first sentence of its cause. Those with the same cause share a line."""
    dear, by_cause = [], defaultdict(list)
    for name, refusal in refused:
        if isinstance(refusal, TooDear):
            dear.append(Line(name, gp(refusal.cost), "more than you can spend"))
            continue
        cause = Report("", refusal.cause).opening.removesuffix(".")
        if cause.startswith(f"{name} "):
            cause = f"It{cause.removeprefix(name)}"
        by_cause[cause.replace(f" to {name} ", " to it ")].append(name)
    shared = (
        Line(some(dict.fromkeys(names), _MOST_NAMES), working=cause)
        for cause, names in by_cause.items()
    )
    return [*dear, *shared]


def blank_for(candidate: Candidate, ask: str, choices: Sequence[str]) -> Blank:
    """Where one of known choices has to be typed, the stand-in is given as an example."""
    field, stand_in = type(candidate.order).model_fields[ask], getattr(candidate.order, ask)
    label = _QUESTIONS.get(ask, capital(ask))
    if IN_GOLD in field.metadata:
        label += ", in gp"
    elif ask in candidate.menus and not choices and stand_in != WORDS:
        label = f"{label.removesuffix('…')} (such as {stand_in.replace(WORDS, '…')})"
    return Blank(ask, label[:_LONGEST_LABEL], "", choices)
