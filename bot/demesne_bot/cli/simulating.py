"""`demesne simulate`."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path

import rich
from rich.table import Column, Table
from rich.text import Text

from demesne_bot.cli.files import check_picture_name, load_house_rules, load_scenario, save_picture
from demesne_bot.cli.parallel import run_all
from demesne_bot.render.pictures.run_history import draw_run
from demesne_bot.render.pictures.spread import draw_spread
from demesne_rules.campaign.simulation import Figures, Results
from demesne_rules.engine.money import GP, gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import counted

_REFUSALS_SHOWN = 10
_HEADINGS = dict(zip(Figures._fields, ("People", "Treasury", "XP", "Confidence"), strict=True))


def print_simulation(
    path: Path,
    months: int,
    seeds: range,
    *,
    house_rules: Path | None,
    chart: Path | None,
    history: Path | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    for picture in filter(None, (chart, history)):
        check_picture_name(picture)
    if chart and history and chart.resolve() == history.resolve():
        raise Refusal("Give --chart and --history different files.")
    scenario = load_scenario(path)
    if house_rules is not None:
        scenario = scenario.with_(house_rules=load_house_rules(house_rules))
    results = run_all(scenario, months, seeds, jobs)
    for refusal in results.refusals[:_REFUSALS_SHOWN]:
        print(f"Order skipped. {refusal}", file=sys.stderr)
    if more := len(results.refusals[_REFUSALS_SHOWN:]):
        print(f"And {more:,} more.", file=sys.stderr)

    caption = f"after {counted(months, 'month')}"
    if len(seeds) > 1:
        caption += f", over {len(seeds):,} runs"
    if scenario.house_rules:
        caption += ", with house rules"
    if as_json:
        print(json.dumps(_as_data(results)))
    else:
        rich.print(Text(f"{scenario.name} {caption}"))
        rich.print(_spreads(results) if len(seeds) > 1 else _figures(results.runs[0]))
        for table, rows in results.tallies.items():
            rich.print(Text(f"{table}: " + ", ".join(f"{row} {n:,}" for row, n in rows.items())))
    if chart is not None:
        save_picture(chart, draw_spread(scenario.name, caption, results.spreads()))
    if history is not None:
        caption = f"{counted(months, 'month')} with seed {seeds[0]}"
        save_picture(
            history, draw_run(scenario.name, caption, results.history, scenario.calendar_at_start())
        )


def _as_data(results: Results) -> dict[str, object]:
    runs = [
        {name: each._asdict() | {"treasury": each.treasury / GP} for name, each in run.items()}
        for run in results.runs
    ]
    return {"runs": [{"domains": domains} for domains in runs], "tallies": results.tallies}


def _figures(run: dict[str, Figures]) -> Table:
    table = _table(["Domain"], _HEADINGS.values())
    for name, (people, treasury, xp, confidence) in run.items():
        table.add_row(Text(name), f"{people:,}", gp(treasury), f"{xp:,}", str(confidence or ""))
    return table


def _spreads(results: Results) -> Table:
    table = _table(["Domain", "Figure"], ["Least", "10%", "Median", "90%", "Most"])
    for name, figures in results.spreads().items():
        for number, (figure, spread) in enumerate(figures.items()):
            money = figure == "treasury"
            cells = (f"{round(value / GP) if money else value:,}" for value in spread)
            heading = f"{_HEADINGS[figure]}, gp" if money else _HEADINGS[figure]
            table.add_row(Text("" if number else name), heading, *cells)
        table.add_section()
    return table


def _table(labels: Iterable[str], numbers: Iterable[str]) -> Table:
    """In a narrow terminal a number folds, since one cut short would read as another."""
    return Table(*labels, *(Column(name, justify="right", overflow="fold") for name in numbers))
