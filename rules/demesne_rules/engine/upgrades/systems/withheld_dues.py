"""Format 1 told a liege that salt tax was withheld, and kept no note of it in the liege's court."""

from demesne_rules.engine.upgrades.step import Step, Stored

_TRIBUTE = "dominion.tribute"


def _note_the_withholders(world: Stored) -> Stored:
    tributes = dict(world[_TRIBUTE])

    def note(liege: str | None, field: str, vassal: str) -> None:
        if liege is not None:
            tribute = tributes.get(liege, {"domain": liege, "received": {}})
            tributes[liege] = tribute | {field: sorted([*tribute.get(field, ()), vassal])}

    for vassal, month in world["dominion.assessment"].items():
        if month.get("dues") == "withheld":
            note(month.get("liege"), "withheld", vassal)
    for vassal, government in world["dominion.government"].items():
        if government.get("dues") == "withheld":
            note(world["domain"].get(vassal, {}).get("overlord"), "refusing", vassal)
    return world | {_TRIBUTE: tributes}


WITHHELD_DUES = Step(
    2, ("domain", "dominion.assessment", "dominion.government", _TRIBUTE), _note_the_withholders
)
