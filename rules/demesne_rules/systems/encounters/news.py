"""Telling a court how something ended, and keeping that in its activity log."""

from collections.abc import Iterable

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.reports import Line, Report


def announce(game: Game, domain: DomainId, report: Report) -> None:
    game.tell(court(domain), report)
    game.log(domain, f"{report.title}. {in_brief(report.lines)}".strip())


def in_brief(lines: Iterable[Line]) -> str:
    return " ".join(f"{line.label}: {line.value}." for line in lines if line.value)
