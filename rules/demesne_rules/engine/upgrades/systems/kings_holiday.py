"""Format 1 did not record who had had the year's King's holiday, which a King can now declare."""

from demesne_rules.engine.upgrades.step import Step, Stored

_MONTH, _YEAR = 4, 48


def _note_this_years(world: Stored) -> Stored:
    week = world["clock"].get("", {}).get("week", 0)
    month = world["dominion.settings"].get("", {}).get("kings_month", 6)
    if not 0 < month <= week % _YEAR // _MONTH + 1:
        return world
    held = {"kings_holiday": week // _YEAR + 1}
    governments = {
        key: government | held if _in_a_kingdom(world, key) else government
        for key, government in world["dominion.government"].items()
    }
    return world | {"dominion.government": governments}


def _in_a_kingdom(world: Stored, domain: str) -> bool:
    chain = [domain]
    while (liege := world["domain"].get(chain[-1], {}).get("overlord")) and liege not in chain:
        chain.append(liege)
    titles = (world["dominion.lordship"].get(key, {}).get("title") for key in chain)
    return any(title in ("king", "emperor") for title in titles)


KINGS_HOLIDAY = Step(
    2,
    ("clock", "domain", "dominion.settings", "dominion.lordship", "dominion.government"),
    _note_this_years,
)
