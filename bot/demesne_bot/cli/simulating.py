"""`demesne simulate`."""

import json
import sys
from pathlib import Path
from statistics import mean

import rich
from rich.table import Table
from rich.text import Text

from demesne_bot.cli.files import load_scenario
from demesne_rules.core.money import GP, gp
from demesne_rules.core.text import counted
from demesne_rules.simulation import Results, simulate

_REFUSALS_SHOWN = 10


def print_simulation(path: Path, months: int, seeds: range, as_json: bool) -> None:
    scenario = load_scenario(path)
    results = simulate(scenario, months, seeds)
    for refusal in results.refusals[:_REFUSALS_SHOWN]:
        print(f"Order skipped. {refusal}", file=sys.stderr)
    if more := len(results.refusals[_REFUSALS_SHOWN:]):
        print(f"And {more:,} more.", file=sys.stderr)
    if as_json:
        print(json.dumps(_as_data(results)))
    else:
        title = f"{scenario.name} after {counted(months, 'month')}"
        rich.print(_figures(results, title + f", mean of {len(seeds):,} runs" * (len(seeds) > 1)))
        for table, rows in results.tallies.items():
            rich.print(Text(f"{table}: " + ", ".join(f"{row} {n:,}" for row, n in rows.items())))


def _as_data(results: Results) -> dict[str, object]:
    runs = [
        {name: each._asdict() | {"treasury": each.treasury / GP} for name, each in run.items()}
        for run in results.runs
    ]
    return {"runs": [{"domains": domains} for domains in runs], "tallies": results.tallies}


def _figures(results: Results, title: str) -> Table:
    table = Table("Domain", title=Text(title))
    for heading in ("People", "Treasury", "XP", "Confidence"):
        table.add_column(heading, justify="right")
    for name in results.runs[0]:
        people, treasury, xp, confidence = (
            round(mean(value or 0 for value in column))
            for column in zip(*(run[name] for run in results.runs), strict=True)
        )
        table.add_row(Text(name), f"{people:,}", gp(treasury), f"{xp:,}", str(confidence or ""))
    return table
