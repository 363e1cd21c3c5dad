"""In format 1 every encounter waited for the DM, unless a stored setting said otherwise."""

from demesne_rules.engine.upgrades.step import Step, Stored


def _keep_asking(world: Stored) -> Stored:
    settings = {"encounters": "ask"} | world["approval.settings"].get("", {})
    return {"approval.settings": {"": settings}}


ENCOUNTERS_ASKED = Step(2, ("approval.settings",), _keep_asking)
