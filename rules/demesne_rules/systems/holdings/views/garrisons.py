"""A fort's garrison, and the penalty that it sets."""

from demesne_rules.engine.words.reports import Line
from demesne_rules.realm.views.figures.figure import Figure, lines_of
from demesne_rules.systems.holdings.forts.garrisons import Defence


def defence_lines(defence: Defence) -> list[Line]:
    return lines_of(defence_figures(defence))


def defence_figures(defence: Defence) -> tuple[Figure, Figure]:
    garrison, least = defence.garrison, defence.garrison.needs.least
    short = f"{least - garrison.troops:,} too few, so it defends nothing"
    better = ", ".join(f"+{grade} with {size:,}" for grade, size in defence.safer)
    advice = f"lower is safer: {better}" if better else "more troops would not lower it"
    return (
        Figure(
            "Garrison",
            garrison.strength,
            "All your troops in its hex. Unless half are mounted, they patrol one hex less far.",
            note=f"it needs {least:,}" if garrison.enough else short,
        ),
        Figure(
            "Hazard",
            f"+{defence.penalty}",
            "It is taken from the fort's die each Span, and is set by your level and the garrison.",
            note=advice,
        ),
    )
