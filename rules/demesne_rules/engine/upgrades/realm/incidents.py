"""Watches, lairs and crises have become one record, and the rulings on threats one request."""

from collections.abc import Iterator
from typing import Any

from demesne_rules.engine.upgrades.step import Body, Step, Stored

_REPORT = {"tag": "encounters.report"}
_ROLLED = ("rolled_deaths", "rolled_plunder", "rolled_tribute")
_KEPT_BY_A_RULING = ("domain", "orders", "losses", "cost", "note")


def _foe(band: Body) -> Body:
    creature = band["creature"]
    return {name: creature[name] for name in ("name", "plural", "cr")} | {"count": band["count"]}


def _reckoned(value: Any) -> Any:
    """With the workings of each report's amounts, however deep it lies, as an effect has them."""
    if not isinstance(value, dict):
        return value
    return {
        name: [part.get("amount", 0), part.get("working", ""), []]
        if name in _ROLLED
        else _reckoned(part)
        for name, part in value.items()
    }


def _at_large(world: Stored) -> Iterator[Body]:
    for watch in world["encounters.watch"].values():
        threat = watch["report"]["threat"]
        yield {
            "id": watch["id"],
            "domain": watch["domain"],
            "state": "watched",
            "hex": threat["hex"],
            "foe": _foe(threat["band"]),
            "week": watch["last_week"],
            "threat": _REPORT | _reckoned(watch["report"]),
        }
    for lair in world["encounters.lair"].values():
        for place, band in enumerate(lair["bands"]):
            # Such an id sorts before any that is handed out.
            site = {"id": f"{0:08}/{lair['hex']}/{place}", "hex": lair["hex"]}
            yield site | {"domain": lair["domain"], "state": "lair", "foe": _foe(band)}
    for fort in world["holdings.fort"].values():
        if crisis := fort.get("crisis"):
            site = {"id": crisis["id"], "domain": fort["domain"], "hex": fort["hex"]}
            yield site | {"state": "crisis", "title": crisis["title"], "week": crisis["since"]}


def _without(body: Body, field: str) -> Body:
    return {name: value for name, value in body.items() if name != field}


def _response(old: Body, topic: str, incident: Body) -> Body:
    kept = {name: old[name] for name in _KEPT_BY_A_RULING if name in old}
    published = incident | {"published": True}
    return kept | {"tag": "response", "topic": topic, "answer": "orders", "incident": published}


def _question(matter: Body) -> tuple[Body, str]:
    """With the subject of the note on the sheet that it now needs, if it had none."""
    old = matter["question"]
    match old["tag"]:
        case "encounters.response":
            moved = {"tag": "response", "incident": _REPORT | old["report"]}
            return _without(old, "report") | moved, ""
        case "holdings.defence":
            threat = {"tag": "holdings.threat"} | old["threat"]
            return _response(old, matter["id"], threat), f"to meet a threat ({threat['heading']})"
        case "holdings.remedy":
            crisis = {"tag": "holdings.crisis"} | old["crisis"]
            return _response(old, matter["id"], crisis), f"to end a crisis ({crisis['heading']})"
        case "holdings.claim":
            return old | {"topic": f"claim {old['hex']}"}, f"to claim hex {old['hex']}"
        case "holdings.threat" | "holdings.crisis":
            return old | {"published": matter["stage"] == "decision"}, ""
    return old, ""


def _one_incident(world: Stored) -> Stored:
    matters, pending = {}, dict(world["encounters.pending"])
    for key, matter in world["matter"].items():
        question, subject = _question(matter)
        matters[key] = matter | {"question": _reckoned(question)}
        if subject:
            domain, topic = question["domain"], question["topic"]
            pending[f"{domain}/{topic}"] = {"domain": domain, "topic": topic, "subject": subject}
    forts = {key: _without(fort, "crisis") for key, fort in world["holdings.fort"].items()}
    at_large = {each["id"]: each for each in _at_large(world)}
    return {"matter": matters, "pending": pending, "holdings.fort": forts, "at-large": at_large}


_GONE = ("encounters.pending", "encounters.watch", "encounters.lair")
ONE_INCIDENT = Step(2, ("matter", "pending", "at-large", "holdings.fort", *_GONE), _one_incident)
