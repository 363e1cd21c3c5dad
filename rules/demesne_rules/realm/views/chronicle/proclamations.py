"""Proclamations. Only the DM's come without a ruler's name over them."""

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import capital
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.chronicle.proclamations import (
    NewsProclaimed,
    RulerProclaimed,
    RumourCame,
    pending,
    readers,
)
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.domains.rulers import ruler_name

words = Wording()


@words
def _news_proclaimed(fact: NewsProclaimed, reader: Reader) -> Report:
    return Report("Hear ye", fact.text, result=fact.text, in_full=True)


@words
def _rumour_came(fact: RumourCame, reader: Reader) -> Report:
    title = f"A rumour reaches {name_of(reader.view, DomainId(reader.audience.key))}"
    return Report(title, fact.text, result=fact.text, pings=True)


@words
def _ruler_proclaimed(fact: RulerProclaimed, reader: Reader) -> Report:
    # One quoted paragraph, under a title whose opening no name can alter.
    quoted = f"“{' '.join(fact.text.split())}”"
    title = f"A ruler proclaims: {capital(ruler_name(reader.view, fact.domain))}"
    return Report(title, quoted, result=quoted, in_full=True)


def pending_report(world: World) -> Report:
    date_name = world.calendar.date_name
    sections = [
        Section(
            f"{each.number}. {date_name(each.due)}, to {readers(world, each.courts)}",
            [Line(each.text)],
        )
        for each in pending(world)
    ]
    text = (
        "/dm proclaim with withdraw takes one back."
        if sections
        else ("None is waiting. Give /dm proclaim a text to make one.")
    )
    return Report("Proclamations to come", text, sections=sections)
