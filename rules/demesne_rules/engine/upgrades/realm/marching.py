"""Marching was LIEGE's in format 1, and is now the realm's."""

import re

from demesne_rules.engine.upgrades.step import Body, Step, Stored


def _hold_suspended_marches(world: Stored) -> Stored:
    """Switching LIEGE off froze them. They wait for their rulers, and do not set off unasked."""
    if "liege" in world["charter"].get("", {}).get("systems", ()):
        return world
    forces = {
        key: force | {"halted": True} if force.get("route") else force
        for key, force in world["force"].items()
    }
    return world | {"force": forces}


def _restate_halts(world: Stored) -> Stored:
    names = {key: domain["name"] for key, domain in world["domain"].items()}
    matters = {
        key: matter | {"question": _halt(matter["question"], names)}
        if matter["question"]["tag"] == "liege.halt"
        else matter
        for key, matter in world["matter"].items()
    }
    return world | {"matter": matters}


def _halt(old: Body, names: dict[str, str]) -> Body:
    """Who was invaded or met was stored only in a sentence."""
    force, _, deeds = old["news"].partition(f" of {names.get(old['domain'])} has ")
    crossed, _, met = deeds.partition("met troops of ")

    def named_in(text: str, before: str, after: str) -> list[str]:
        patterns = ((key, f"{before}{re.escape(name)}{after}") for key, name in names.items())
        return [key for key, pattern in patterns if re.search(pattern, text)]

    invaded = named_in(crossed, "^crossed into ", r"(\.| and has )$")
    return {field: value for field, value in old.items() if field not in ("title", "news")} | {
        "tag": "halt",
        "name": force if deeds else "A force",
        "invaded": next(iter(invaded), None),
        "met": named_in(met, "(^|, | and )", r"(\.$|, | and )"),
    }


SUSPENDED_MARCHES = Step(2, ("charter", "force"), _hold_suspended_marches)
HALTS = Step(2, ("domain", "matter"), _restate_halts)
