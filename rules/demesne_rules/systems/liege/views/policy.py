"""How a domain's policy reads."""

from collections.abc import Iterator

from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.views.figures.figure import Figure, lines_of
from demesne_rules.systems.liege.policy import Law, PolicyProclaimed, Reform, policy_of
from demesne_rules.systems.liege.tables import LiegeTables

words = Wording()


def forage_rate(view: World) -> str:
    return f"1 gp for each {view.tables(LiegeTables).supplies_per_gp:,} supplies"


def law_lines(view: World, law: Law) -> list[Line]:
    return lines_of(law_figures(view, law))


def law_figures(view: World, law: Law) -> Iterator[Figure]:
    switches = (
        ("Forage", law.paid_forage, forage_rate(view)),
        ("Recruits", law.paid_recruits, "a month's wage each"),
    )
    rule = "Your own law, which the DM has allowed. What is paid for causes no unrest."
    for label, paid, price in switches:
        terms, note = ("paid for", f"{price}; no unrest") if paid else ("taken by right", "")
        yield Figure(f"Policy: {label}", terms, rule, label=label, note=note)


def _text(law: Law) -> str:
    return law.text or ("Feudal custom." if law == Law() else "Feudal custom, but for this:")


@words
def _reform(request: Reform, reader: Reader) -> Report:
    view, text = reader.view, _text(request.law)
    if (old := policy_of(view, request.domain)).text not in ("", request.law.text):
        text += f"\n\nIt replaces: {old.text}"
    title = f"A new policy for {name_of(view, request.domain)}"
    return Report(title, text, law_lines(view, request.law))


@words
def _policy_proclaimed(fact: PolicyProclaimed, reader: Reader) -> Report:
    lines = law_lines(reader.view, fact.law)
    return Report(
        f"A new policy is proclaimed in {name_of(reader.view, fact.domain)}",
        f"{_text(fact.law)}\n\n{fact.note}".strip(),
        lines,
        tone="good",
        result=" · ".join(f"{line.label}: {line.value}" for line in lines),
    )


def policy_report(view: World, domain: Domain) -> Report:
    view.require("liege")
    law = policy_of(view, domain.id)
    hint = Line(
        "To change it, give /policy a text, paid_forage or paid_recruits. The DM must approve."
    )
    return Report(f"Policy of {domain.name}", _text(law), [*law_lines(view, law), hint])
