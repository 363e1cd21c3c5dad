"""Format 1 kept all the hexes of the last import in one entity."""

from demesne_rules.engine.upgrades.step import Step, Stored

_KIND = "map.last-import"
_PLOTS_A_PART = 500


def _in_parts(world: Stored) -> Stored:
    plots = world[_KIND].get("", {}).get("plots", [])
    parts = (plots[start : start + _PLOTS_A_PART] for start in range(0, len(plots), _PLOTS_A_PART))
    return {_KIND: {f"{n:03}": {"part": n, "plots": part} for n, part in enumerate(parts)}}


LAST_IMPORT = Step(2, (_KIND,), _in_parts)
