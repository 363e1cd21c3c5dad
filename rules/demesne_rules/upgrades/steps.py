"""Every step, oldest first. Once its format is released, a step never changes."""

from demesne_rules.upgrades.step import Step

FORMAT = 2
"""Of all that is stored. It is also the newest migration's number, and an export's version."""

STEPS: list[Step] = []


def steps_after(stored_format: int) -> list[Step]:
    return [step for step in STEPS if step.format > stored_format]
