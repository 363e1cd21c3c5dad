"""What needs no database: dice, simulations and the command line."""

import os
import subprocess
import sys
import warnings
from importlib.resources import files
from pathlib import Path
from time import perf_counter
from timeit import repeat

from benchmarks.measuring import ms, row
from demesne_rules.campaign.rules import RULES
from demesne_rules.campaign.scenario import read_scenario
from demesne_rules.campaign.simulation import simulate
from demesne_rules.engine.audience import REFEREE
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.game import Game
from demesne_rules.engine.world import World

_DEMESNE = str(Path(sys.executable).with_name("demesne"))
_MARCHES = files("demesne_rules") / "scenarios" / "marches.toml"
_ROLLS = 5000


def dice() -> None:
    with warnings.catch_warnings(action="ignore"):
        import d20

    for expression in ("1d20", "1d100", "2d6+4"):

        def ours(expression: str = expression) -> None:
            game = Game(World(rules=RULES), REFEREE, SecretDice("benchmark"))
            for _ in range(_ROLLS):
                game.roll(expression, "step", "subject")

        def theirs(expression: str = expression) -> None:
            for _ in range(_ROLLS):
                d20.roll(expression).total  # noqa: B018

        own, other = (min(repeat(rolls, number=1, repeat=7)) / _ROLLS for rolls in (ours, theirs))
        result = f"{own * 1e6:.1f} µs, {own / other:.2f}× `d20`"
        row(f"Rolling {expression}, addressed and journalled", result, "1×", own <= other)


def simulations() -> None:
    scenario = read_scenario(_MARCHES.read_bytes())
    years, runs = 5, 2
    simulate(scenario, 12, range(1))
    one_core = min(repeat(lambda: simulate(scenario, 12 * years, range(runs)), number=1, repeat=3))
    rate = len(scenario.domains) * years * runs / one_core
    row(
        "`simulate`, default systems",
        f"{rate:.0f} domain-years a second on one core",
        "200",
        rate >= 200,
    )
    command = [_DEMESNE, "simulate", str(_MARCHES), "--months", str(12 * years), "--json"]
    speed = 10 * one_core / quickest(1, *command, "--runs", str(10 * runs))
    cores = os.cpu_count() or 1
    row(
        "`demesne simulate --runs`",
        f"{speed:.1f}× one core, with {cores}",
        "every core",
        speed > 0.7 * cores,
    )


def quickest(times: int, *command: str) -> float:
    def run() -> float:
        start = perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        return perf_counter() - start

    return min(run() for _ in range(times))


def main() -> None:
    dice()
    simulations()
    typer, own = (
        quickest(15, sys.executable, "-c", "import typer"),
        quickest(15, _DEMESNE, "--help"),
    )
    row(
        "`demesne --help`", f"{ms(own)}, {own / typer:.1f}× importing Typer", "3×", own <= 3 * typer
    )
