"""Format 1 closed each prompt with a greeting, and kept a form of address for it."""

from demesne_rules.engine.upgrades.step import Body, Step, Stored


def _without(body: Body, field: str) -> Body:
    return {name: value for name, value in body.items() if name != field}


def _no_addresses(world: Stored) -> Stored:
    return {"estate": {key: _without(body, "address") for key, body in world["estate"].items()}}


GREETINGS = Step(2, ("estate",), _no_addresses, post=lambda post: _without(post, "greeting"))
