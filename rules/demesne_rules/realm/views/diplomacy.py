"""How wars, treaties, offers and letters read."""

from collections.abc import Iterator

from demesne_rules.engine.ledger import net_lines
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import listed
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import allies_of, enemies_of
from demesne_rules.realm.diplomacy.treaties import Sides
from demesne_rules.realm.diplomacy.war_and_peace import AllianceEnded, WarEndedTreaties
from demesne_rules.realm.domains.domains import Domain, name_of

words = Wording()


def both(view: World, sides: Sides) -> str:
    return listed(name_of(view, side) for side in sides)


def relations_on_the_sheet(view: World, domain: Domain) -> Iterator[Section]:
    others = {"At war with": enemies_of(view, domain.id), "Allied with": allies_of(view, domain.id)}
    lines = [
        Line(label, listed(name_of(view, each) for each in domains))
        for label, domains in others.items()
        if domains
    ]
    yield Section("War and alliance", lines)


@words
def _war_ended_treaties(fact: WarEndedTreaties, reader: Reader) -> Report:
    ended = f"It ends their {listed(dict.fromkeys(treaty.name for treaty in fact.treaties))}."
    title = f"War between {both(reader.view, fact.sides)}"
    return Report(title, ended, net_lines(fact.changes), tone="bad", result=ended)


@words
def _alliance_ended(fact: AllianceEnded, reader: Reader) -> Report:
    title = f"The alliance of {both(reader.view, fact.sides)} is over"
    return Report(title, "The seals are broken.", tone="bad")
