"""A domain's prospects: its money, and what each system foresees."""

from collections import Counter
from collections.abc import Iterator, Mapping

from demesne_rules.campaign.forecast import HORIZON, Month, play_ahead
from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.money import gold, gp, signed_gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import counted, signed
from demesne_rules.engine.world import World
from demesne_rules.realm.books.foresight import (
    AVERAGE_COSTS,
    ESTIMATES,
    LEFT_OUT,
    OTHER_TAX,
    standings,
)
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import hexes_of
from demesne_rules.realm.money.treasury import Treasury
from demesne_rules.realm.views.prospects import PROSPECTS


def forecast(world: World, domain: Domain, tax: str | None = None) -> Report:
    view = world.seen_by(court(domain.id))
    months = play_ahead(view, domain.id)
    sections = [
        *([] if tax is None else [_other_tax(view, domain.id, tax, months)]),
        *_money(view, domain.id, months),
        *(part for prospects in view.provided(PROSPECTS) for part in prospects(view, domain)),
    ]
    text = (
        "If you give no new orders and nothing befalls you. It knows only what your court knows, "
        "and nothing of the dice to come."
        if any(section.lines for section in sections)
        else "There is nothing to foresee until the domain has land, money, troops or a nation."
    )
    return Report(f"Forecast for {domain.name}", text, sections=sections)


def _money(view: World, domain: DomainId, months: list[Month]) -> Iterator[Section]:
    cash = view.get(Treasury, domain).cash
    if not (cash or hexes_of(view, domain) or any(m.lines or m.short for m in months)):
        return
    first, second = months[:2]
    yield Section(
        f"This month: {view.calendar.month_name(first.week)}",
        list(_statement(first, _doubts(view, domain))),
    )
    yield Section(
        f"Next month, estimated: {view.calendar.month_name(second.week)}",
        list(_statement(second, {})),
    )
    lines = [
        _runs_out(view, months),
        Line(f"Treasury in {HORIZON} months", gp(months[-1].cash), "estimate"),
        *_first_changes(view, domain, months),
        *(Line(note) for notes in view.provided(LEFT_OUT) for note in notes(view, domain)),
    ]
    yield Section("Money", lines)


def _doubts(view: World, domain: DomainId) -> dict[str, str]:
    """The working of each of this month's lines that the statement may not bear out."""
    doubts: dict[str, str] = {}
    for averages in view.provided(AVERAGE_COSTS):
        doubts |= {why: "estimate" for why, cost in averages(view, domain).items() if cost}
    for estimates in view.provided(ESTIMATES):
        doubts |= {why: f"estimate: {reason}" for why, reason in estimates(view, domain).items()}
    return doubts


def _statement(month: Month, doubts: Mapping[str, str]) -> Iterator[Line]:
    totals: Counter[str] = Counter()
    for line in month.lines:
        totals[line.why] += line.amount
    for why, amount in totals.items():
        # A bill that cannot be met takes whatever the uncertain lines have left.
        cut = "estimate" if doubts and month.short and amount < 0 else ""
        yield Line(why, signed_gp(amount), doubts.get(why, cut))
    if month.lines:
        net = f"estimate: {signed_gp(month.net)}" if doubts else signed_gp(month.net)
        yield Line("Treasury at its end", gp(month.cash), net)
    for name, amount in month.in_kind.items():
        if amount:
            yield Line(name, gp(amount), doubts.get(name, ""))


def _runs_out(view: World, months: list[Month]) -> Line:
    for number, month in enumerate(months, 1):
        if month.short:
            when = "this month" if number == 1 else f"in {counted(number, 'month')}"
            return Line(
                "The money runs out",
                when,
                f"bills go unpaid in {view.calendar.month_name(month.week)}",
            )
    last = months[-1]
    if last.net < 0:
        left, rate = HORIZON + last.cash // -last.net + 1, f"at {signed_gp(last.net)} a month"
        if left > 10 * HORIZON:
            return Line("The money lasts", "over ten years", rate)
        return Line("The money runs out", f"in about {counted(left, 'month')}", rate)
    moves = any(month.lines for month in months)
    return Line(
        "The money lasts", working="it does not fall" if moves else "nothing comes in or goes out"
    )


def _first_changes(view: World, domain: DomainId, months: list[Month]) -> Iterator[Line]:
    for name, now in standings(view, domain).items():
        if month := next((each for each in months if each.standings[name] != now), None):
            yield Line(
                name,
                f"{now} → {month.standings[name]}",
                f"after {view.calendar.month_name(month.week)}",
            )


def _other_tax(view: World, domain: DomainId, typed: str, months: list[Month]) -> Section:
    if not (readers := view.provided(OTHER_TAX)):
        raise Refusal("The rules that set a tax are switched off, so there is none to compare.")
    tax = readers[0](view, domain, typed)
    other = play_ahead(view, domain, tax.levy)

    def compared(label: str, before: int, after: int) -> Line:
        return Line(label, f"{gold(before)} → {gp(after)}", signed_gp(after - before))

    lines = [
        compared("Next month's net coin", months[1].net, other[1].net),
        *(Line(name, " → ".join(map(signed, ends))) for name, ends in tax.effects.items()),
        *_first_changes(view, domain, other),
        compared(f"Treasury in {HORIZON} months", months[-1].cash, other[-1].cash),
        _runs_out(view, other),
        Line("Nothing is changed until you order it with /tax."),
    ]
    return Section(f"With a tax of {gp(tax.rate)} in place of {gp(tax.old)}, estimated", lines)
