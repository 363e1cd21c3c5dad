"""Development levels, labor and requisitions."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.money import gold, gp
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.views.figures.figure import Figure
from demesne_rules.systems.holdings.building.projects import clocks_of
from demesne_rules.systems.holdings.settings import in_copper
from demesne_rules.systems.holdings.settlements.development import LevelChanged, level_of
from demesne_rules.systems.holdings.settlements.labor import labor_free
from demesne_rules.systems.holdings.settlements.requisition import Favour, Requisitioned

words = Wording()


def labor_figure(world: World, domain: DomainId) -> Figure:
    free, level = labor_free(world, domain), level_of(world, domain)
    whole = gp(in_copper(world, level.labor))

    def uses() -> Iterator[Line]:
        taken = {project.name: project.terms.labor for project in clocks_of(world, domain)}
        taken["Services requisitioned"] = max(0, level.labor - sum(taken.values()) - free)
        yield Line(f"Level {level} gives", whole)
        yield from (Line(name, gp(-in_copper(world, d))) for name, d in taken.items() if d)

    return Figure(
        "Labor free",
        in_copper(world, free),
        "Your level's labor, less what projects and requisitioned services take up.",
        uses,
        note=f"of {whole}" if level.labor else "settlements bring labor of your own",
        money=True,
        on_sheet=level.number > 0,
    )


@words
def _level_changed(fact: LevelChanged, reader: Reader) -> Report:
    old, new = fact.old, fact.new
    before, after = (in_copper(reader.view, level.labor) for level in (old, new))
    lines = [
        Line("Development", f"{old} → {new}", new.land),
        Line("Labor", f"{gold(before)} → {gp(after)}"),
    ]
    if len(new.odds) > len(old.odds):
        lines.append(Line(f"/requisition can now find things of rarity {len(new.odds)}."))
    lines += [change.line("migrants") for change in fact.changes]
    title = f"{name_of(reader.view, fact.domain)} {fact.verb} to {new}"
    return Report(title, lines=lines, tone="good" if new.number > old.number else "bad")


@words
def _requisitioned(fact: Requisitioned, reader: Reader) -> Report:
    need = fact.need
    from_labor = fact.found and need.kind == "services"
    lines = [
        Line("Worth", gp(need.value), "taken from a Span's labor" if from_labor else need.kind),
        Line("Chance", f"{fact.odds} in 6", f"rarity {need.rarity} at {fact.level}"),
        Line("Tries left this turn", str(fact.tries_left), "at this rarity"),
    ]
    return Report(
        f"{name_of(reader.view, fact.domain)} {fact.verb} {need.what}",
        fact.note,
        lines,
        rolls=fact.rolls,
        tone="good" if fact.found else "plain",
        result=lines[0].plain if fact.found else "Nothing was found",
    )


@words
def _favour(question: Favour, reader: Reader) -> Report:
    need = question.need
    text = "Approve if its retired rulers are willing. Its usual chance is then rolled."
    line = Line(need.what, gp(need.value), f"{need.kind}, rarity {need.rarity}")
    return Report(f"Ruling: a favour from {name_of(reader.view, question.domain)}", text, [line])
