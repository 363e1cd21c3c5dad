"""Measures every target, or the named groups of them, and prints a Markdown table."""

import os
import platform
import sqlite3
import subprocess
import sys
from importlib import import_module

GROUPS = (
    "orders",
    "home",
    "turns",
    "growth",
    "age",
    "maps",
    "heavy",
    "rules",
    "released",
    "sunday",
)


def main() -> None:
    asked = sys.argv[1:]
    if unknown := set(asked) - set(GROUPS):
        sys.exit(f"No benchmark is called {unknown.pop()}. Choose from: {', '.join(GROUPS)}.")
    if len(asked) == 1:
        import_module(f"benchmarks.{asked[0]}").main()
        return
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}\n")
    print("| Measure | Result | Target | Met |\n|---|---|---|---|", flush=True)
    for group in asked or GROUPS:
        # A process each, so that one group's memory and caches cannot colour the next.
        subprocess.run([sys.executable, "-m", "benchmarks", group], check=True)


if __name__ == "__main__":
    main()
