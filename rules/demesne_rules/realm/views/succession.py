"""Who holds a seat, and how a change of ruler reads."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import capital
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.domains.rulers import seat_of, titled_name
from demesne_rules.realm.domains.succession import HeirWanted, RulerChanged, WouldSucceed
from demesne_rules.realm.views.rulebook import Page

words = Wording()


def ruler_line(view: World, domain: DomainId, label: str = "Ruler") -> Line:
    heir = seat_of(view, domain).heir
    return Line(label, titled_name(view, domain) or "unnamed", f"heir: {heir}" if heir else "")


def domain_list(view: World) -> Report:
    lines = [ruler_line(view, each.id, each.name) for each in view.all(Domain) if not each.ended]
    return Report("Domains and their rulers", "" if lines else "There is no domain yet.", lines)


@words
def _would_succeed(fact: WouldSucceed, reader: Reader) -> Report:
    text = ""
    if fact.new_player:
        text = "The new player replaces the present ones, and can read the court's history."
    heir = seat_of(reader.view, fact.domain).heir
    why = "the heir" if fact.is_heir else f"{heir} is passed over" if heir else "no heir is named"
    line = Line("Successor", fact.successor or "not yet named", why)
    return Report(f"Change the ruler of {name_of(reader.view, fact.domain)}?", text, [line])


@words
def _ruler_changed(fact: RulerChanged, reader: Reader) -> Report:
    if fact.new and fact.old:
        verb = "succeeds" if fact.is_heir else "takes the place of"
        text = f"{capital(fact.new)} {verb} {fact.old}."
    elif fact.new:
        text = f"{capital(fact.new)} takes the seat."
    else:
        text = f"The reign of {fact.old} is over." if fact.old else "The seat has changed hands."
    return Report(f"A new ruler in {name_of(reader.view, fact.domain)}", text)


@words
def _heir_wanted(fact: HeirWanted, reader: Reader) -> Report:
    whom = "one" if seat_of(reader.view, fact.domain).name else "the new ruler and an heir"
    text = f"Name {whom} with /domain ruler, whenever you like. Nothing waits on it."
    title = f"{name_of(reader.view, fact.domain)} has no heir"
    return Report(title, text, [ruler_line(reader.view, fact.domain)])


def succession_pages(world: World) -> Iterator[Page]:
    yield Page(
        "Rulers and heirs",
        "Name your ruler and an heir with /domain ruler. Everyone can read both in /domain list, "
        "and nobody else can take them. Renaming is not announced, and changes no figure. "
        "When a ruler dies or steps down, the DM passes the seat to the heir with /dm succession. "
        "Everyone hears of that, and you can name the next heir at leisure.",
    )
