"""Four of Mandate's fields have plainer names."""

from demesne_rules.engine.upgrades.step import Body, Step, Stored

_FIELDS = {
    "mandate.agenda": {"omens": "events"},
    "mandate.fate": {"doom": "change"},
    "mandate.nation": {"stirred": "turn_offered"},
}


def _renamed(body: Body, names: dict[str, str]) -> Body:
    return {names.get(field, field): value for field, value in body.items()}


def _matter(matter: Body) -> Body:
    if matter["question"]["tag"] != "mandate.looming":
        return matter
    return matter | {"question": _renamed(matter["question"], {"omen": "drawn"})}


def _plain_names(world: Stored) -> Stored:
    entities = {
        kind: {key: _renamed(body, names) for key, body in world[kind].items()}
        for kind, names in _FIELDS.items()
    }
    return entities | {"matter": {key: _matter(body) for key, body in world["matter"].items()}}


MANDATE_NAMES = Step(2, (*_FIELDS, "matter"), _plain_names)
