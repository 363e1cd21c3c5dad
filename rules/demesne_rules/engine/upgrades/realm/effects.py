"""Format 1 had a family of gains and losses for each of events, visitors and free orders."""

from typing import Any

from demesne_rules.engine.upgrades.step import Body, Step, Stored

_RENAMED = {
    "dominion.harm": "loss",
    "dominion.ambush": "loss",
    "encounters.belonging": "belonging",
    "encounters.troops": "company",
}
_AMOUNTS = ("coin", "people", "troops", "xp", "stores")


def _merge(world: Stored) -> Stored:
    return {kind: {key: _within(b) for key, b in bodies.items()} for kind, bodies in world.items()}


def _within(value: Any) -> Any:
    """An effect can lie at any depth: in a quest, in a claim to one, or in one of two visits."""
    if isinstance(value, list):
        return [_within(each) for each in value]
    if not isinstance(value, dict):
        return value
    return _merged({key: _within(each) for key, each in value.items()})


def _merged(body: Body) -> Body:
    match body.get("tag"):
        case "encounters.coin":
            return _gain("coin", body["amount"], body)
        case "encounters.citizens":
            return _gain("people", body["people"], body)
        case "encounters.visit" | "encounters.service":
            return body | {"asked": _reckoning(body.get("asked", {}))}
        case "dominion.quandary":
            return _with_lines_in_its_text(body)
        case "free-order":
            kept = {key: value for key, value in body.items() if key != "confidence"}
            return kept | {"effects": _listed(body.get("effects", {}), body.get("confidence", 0))}
        case str(tag) if tag in _RENAMED:
            return body | {"tag": _RENAMED[tag]}
    return body


def _gain(field: str, amount: object, old: Body) -> Body:
    return {"tag": "gain", field: amount, "reckonings": {field: _reckoning(old.get("rolled", {}))}}


def _reckoning(rolled: Body) -> list[object]:
    return [rolled.get("amount", 0), rolled.get("working", ""), []]


def _with_lines_in_its_text(question: Body) -> Body:
    """They were stored as words, from which no ledger line can be told."""
    lines = [f"{label}: {value}" if value else label for label, value, *_ in question["lines"]]
    kept = {key: value for key, value in question.items() if key != "lines"}
    return kept | {"text": "\n".join([question["text"], *lines])}


def _listed(old: Body, confidence: int) -> list[Body]:
    counts = {name: int(old.get(name, 0)) for name in _AMOUNTS}
    effects: list[Body] = []
    if losses := {name: -count for name, count in counts.items() if count < 0}:
        effects.append({"tag": "cost", **losses})
    if gains := {name: count for name, count in counts.items() if count > 0 and name != "troops"}:
        effects.append({"tag": "gain", **gains})
    if counts["troops"] > 0:
        effects.append({"tag": "company", "foot": counts["troops"]})
    effects += [{"tag": "belonging", "name": item} for item in old.get("items", [])]
    if confidence:
        effects.append({"tag": "dominion.confidence-item", "points": confidence})
    return effects


ONE_EFFECT = Step(2, ("matter", "encounters.quest"), _merge)
