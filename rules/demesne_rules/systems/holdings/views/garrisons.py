"""A fort's garrison, and the penalty that it sets."""

from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.world import World
from demesne_rules.systems.holdings.forts.forts import Fort
from demesne_rules.systems.holdings.forts.garrisons import Defence, defence_of


def garrison_lines(world: World, fort: Fort) -> list[Line]:
    return defence_lines(defence_of(world, fort))


def defence_lines(defence: Defence) -> list[Line]:
    garrison, least = defence.garrison, defence.garrison.needs.least
    short = f"{least - garrison.troops:,} too few, so it defends nothing"
    better = ", ".join(f"+{grade} with {size:,}" for grade, size in defence.safer)
    advice = f"lower is safer: {better}" if better else "more troops would not lower it"
    return [
        Line("Garrison", garrison.strength, f"it needs {least:,}" if garrison.enough else short),
        Line("Hazard", f"+{defence.penalty}", advice),
    ]
