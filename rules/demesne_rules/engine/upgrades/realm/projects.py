"""The two systems' projects become one kind, with terms, and finished works become the realm's."""

from demesne_rules.engine.upgrades.step import Body, Step, Stored

_SHARED = ("id", "domain", "hex")


def _clocked(old: Body) -> Body:
    work, number = old["work"], int(old.get("number", 1))
    name = f"{work.title()} in hex {old['hex']}"
    terms = {key: value for key, value in old.items() if key not in (*_SHARED, "number")}
    return {key: old[key] for key in _SHARED} | {
        "name": f"{name} (no. {number})" if number > 1 else name,
        "kind": "road" if work == "hard road" else work,
        "terms": {"tag": "holdings.clock", **terms},
    }


def _weekly(old: Body) -> Body:
    terms = {key: old.get(key, 0) for key in ("begun", "weeks", "in_kind", "stalled")}
    paid = int(old["cash"]) + int(old["in_kind"])
    return {key: old[key] for key in (*_SHARED, "name", "kind")} | {
        "terms": {"tag": "encounters.weeks", "paid": paid, **terms}
    }


def _projects(world: Stored) -> Stored:
    projects = {key: _clocked(old) for key, old in world["holdings.project"].items()}
    projects |= {key: _weekly(old) for key, old in world["encounters.project"].items()}
    return {"project": projects}


def _works(world: Stored) -> Stored:
    """Land may have changed hands while encounters was off, and left its works behind."""
    works = {
        key: old | {"domain": world["hex"].get(key, {}).get("holder") or old["domain"]}
        for key, old in world["encounters.works"].items()
    }
    return {"works": works, "hex": world["hex"]}


def _cancelling(order: Body) -> Body:
    if order["tag"] in ("holdings-cancel", "cancel-project"):
        return order | {"tag": "stop-work"}
    return order


ONE_PROJECT = Step(2, ("holdings.project", "encounters.project", "project"), _projects, _cancelling)
WORKS = Step(2, ("encounters.works", "works", "hex"), _works)
