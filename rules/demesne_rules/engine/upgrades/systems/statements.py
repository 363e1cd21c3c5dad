"""Format 1 kept a month's opening figures, and no record of what each item did to confidence."""

from demesne_rules.engine.upgrades.step import Body, Step, Stored

_MONTH, _YEAR = 4, 48


def _carry_forward(world: Stored) -> Stored:
    months = world["dominion.assessment"]
    questions = (matter["question"] for matter in world["matter"].values())
    waiting = {
        question["domain"]
        for question in questions
        if question["tag"] == "dominion.confidence-check" and question.get("year_end")
    }
    first_month = world["clock"].get("", {}).get("week", 0) % _YEAR < _MONTH
    scores = {}
    for key, confidence in world["dominion.confidence"].items():
        score = confidence["score"]
        opening = months.get(key, {}).get("opening_score")
        scores[key] = confidence | {"items": _items(confidence, opening)}
        if key in waiting:
            scores[key]["closing"] = opening if first_month and opening else score
    return world | {
        "dominion.confidence": scores,
        "dominion.last-statement": {
            key: {
                "domain": month["domain"],
                "cash": month.get("opening_cash", 0),
                "services": month.get("opening_services", 0),
            }
            for key, month in months.items()
        },
        "dominion.assessment": {
            key: {k: v for k, v in month.items() if k not in ("opening_services", "opening_score")}
            for key, month in months.items()
        },
    }


def _items(confidence: Body, opening: int | None) -> list[list[object]]:
    """If the latest explain the month's change, the rest came just before the month opened."""
    old = confidence.get("items", [])
    items = [[why, points, capped, points] for why, points, capped in old]
    tails = [sum(points for _, points, _ in old[start:]) for start in range(len(old) + 1)]
    if opening and (change := confidence["score"] - opening) not in tails:
        items.append(["Other changes", change - tails[0], False, change - tails[0]])
    return items


STATEMENTS = Step(
    2,
    ("clock", "matter", "dominion.assessment", "dominion.confidence", "dominion.last-statement"),
    _carry_forward,
)
