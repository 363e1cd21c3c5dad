"""Format 1 had no morale, and took a flat share of a hungry force."""

from demesne_rules.engine.upgrades.step import Body, Step, Stored

_RESTING, _UNPAID_MONTH, _WEEK = 9, 2, 7


def _weeks(days: int, earlier: int = 0) -> list[Body]:
    """Their dates were not kept, so each is put before the campaign's first week."""
    return [
        {
            "week": -1,
            "days": min(_WEEK, days - gone),
            "morale": max(0, _RESTING - earlier - min(days, gone + _WEEK)),
        }
        for gone in range(0, days, _WEEK)
    ]


def _give_morale(world: Stored) -> Stored:
    matters = dict(world["matter"])
    starved: dict[str, int] = {}
    for key, matter in world["matter"].items():
        if (hunger := matter["question"])["tag"] == "liege.hunger":
            # Its loss stands as it was offered. A new roll is of morale checks.
            question = hunger | {"weeks": _weeks(hunger["days"]), "rolls": []}
            matters[key] = matter | {"question": question}
            starved |= dict.fromkeys(hunger["forces"], hunger["days"])
    debts = world["dominion.arrears"].values()
    debtors = {debt["debtor"] for debt in debts if debt.get("creditor") is None}
    forces = {
        key: _force(force, starved.get(key, 0), in_debt=force["domain"] in debtors)
        for key, force in world["force"].items()
    }
    return world | {"matter": matters, "force": forces}


def _force(force: Body, reported: int, *, in_debt: bool) -> Body:
    """A standing order is withdrawn: it could now start a war that its ruler never confirmed."""
    days = force.get("hungry_days", 0)
    unpaid = in_debt and any(unit.get("wages_from") is not None for unit in force["units"])
    return force | {
        "morale": max(0, _RESTING - reported - days - (_UNPAID_MONTH if unpaid else 0)),
        "hungry_weeks": _weeks(days, reported),
        "unpaid": unpaid,
        "forages_when_low": False,
    }


MORALE = Step(2, ("dominion.arrears", "force", "matter"), _give_morale)
