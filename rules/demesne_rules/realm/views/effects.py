"""How gains and losses read, when they are proposed and once they have happened."""

from collections.abc import Iterable, Sequence

from demesne_rules.engine.ledger import Change, is_money
from demesne_rules.engine.money import IN_GOLD, gp
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.words.wording import Reader, Wording, word
from demesne_rules.realm.incidents.effects import Amounts, Belonging, Company, Effect, ResourceFound
from demesne_rules.realm.land.country import Country
from demesne_rules.realm.military.forces import forces_of, troops_figure

words = Wording()

_TROOPS = "troops in "


def proposal(*lines: Line) -> Report:
    """An effect's wording, which is only ever a part of another report."""
    return Report("", lines=lines)


def describe(reader: Reader, *effects: Effect) -> list[Line]:
    """What they would do."""
    return [line for effect in effects for line in word(effect, reader).lines]


def as_reward(reader: Reader, effect: Effect) -> Line:
    working = "; ".join(line.working for line in describe(reader, effect) if line.working)
    return Line("Reward", effect.in_short, working)


def outcome(
    reader: Reader, changes: Sequence[Change], effects: Iterable[Effect] = ()
) -> list[Line]:
    """What they did: the ledger's lines, and whatever it has no figure for."""
    fallen = -sum(c.amount for c in changes if c.figure.startswith(_TROOPS) and c.amount < 0)
    lines = [Line("Troops lost", f"{fallen:,}")] if fallen else []
    for change in changes:
        if not change.figure.startswith(_TROOPS):
            # The working of these holds dice, which a post shows in its footer.
            rolled = is_money(change.figure) or change.figure == "people"
            lines.append(change.line("" if rolled else change.working))
        elif change.amount > 0:
            lines.append(_raised(reader, change))
    return lines + describe(reader, *(effect for effect in effects if not effect.in_ledger))


def in_one_line(lines: Iterable[Line]) -> str:
    """An outcome for the inbox. A fact's net changes alone would miss an item or a death."""
    return " · ".join(line._replace(working="").plain for line in lines)


def _raised(reader: Reader, change: Change) -> Line:
    forces = forces_of(reader.view, change.domain)
    where = next((f"in hex {f.hex}" for f in forces if troops_figure(f) == change.figure), "")
    return Line(change.figure.removeprefix(_TROOPS), change.working, where)


@words
def _amounts(effect: Amounts, reader: Reader) -> Report:
    lines = []
    for name, field in type(effect).model_fields.items():
        if field.title and (amount := getattr(effect, name)):
            shown = gp(amount) if IN_GOLD in field.metadata else f"{amount:,}"
            lines.append(Line(field.title, shown, effect.basis(name)))
    return proposal(*lines)


@words
def _belonging(effect: Belonging, reader: Reader) -> Report:
    return proposal(Line("Gained", effect.name))


@words
def _company(effect: Company, reader: Reader) -> Report:
    wages = "on ordinary wages"
    if effect.paid_months:
        wages = f"paid for {counted(effect.paid_months, 'month')}, then {wages}"
    return proposal(Line(effect.name, effect.in_short, wages))


@words
def _resource_found(found: ResourceFound, reader: Reader) -> Report:
    rate = gp(reader.view.tables(Country).resource_yield[found.kind])
    pays = f"{found.name}, at {rate} a family each month"
    return proposal(Line("New resource", pays, f"{found.kind}; it pays from next month"))
