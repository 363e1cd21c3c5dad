"""This tree beside the first release, which is unpacked from git and run on the same libraries."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from benchmarks.measuring import row, scratch

RELEASE = "83097b6"
_HERE = Path(__file__).parent.parent
_MARCHES = "rules/demesne_rules/scenarios/marches.toml"


def under(tree: Path, *scenario: Path) -> Any:
    paths = os.pathsep.join(str(tree / part) for part in ("", "bot", "rules", "migrations"))
    # With -P the script's own folder is not searched, so that nothing comes from the wrong tree.
    command = [sys.executable, "-P", str(_HERE / "benchmarks" / "either_tree.py"), *scenario]
    return json.loads(
        subprocess.check_output(command, cwd=tree, env=os.environ | {"PYTHONPATH": paths})
    )


def compare(label: str, figures: str, speed: float, target: int) -> None:
    row(label, f"{figures}: {speed:.1f}× the release's speed", f"{target}×", speed >= target)


def simulations(release: Path) -> None:
    old = under(release, release / _MARCHES)
    for label, tree in (("the release's Marches", release), ("today's, with its rivals", _HERE)):
        new = under(_HERE, tree / _MARCHES)
        figures = f"{new:.0f} domain-years a second on one core, against {old:.0f}"
        compare(f"`simulate` of {label}", figures, new / old, 2)


def large_maps(release: Path) -> None:
    old, new = under(release), under(_HERE)
    for step, label, target in (
        ("import", "Reading and importing 40,000 hexes", 3),
        ("export", "Writing and checking their export", 5),
    ):
        figures = f"{new[step]:.1f} s, against {old[step]:.1f} s"
        compare(label, figures, old[step] / new[step], target)


def main() -> None:
    with scratch() as release:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=_HERE)
        subprocess.run(["tar", "-x"], input=archive, cwd=release, check=True)
        simulations(release)
        large_maps(release)
