"""Format 1 left a title with its domain, and counted one conquest for a whole battle."""

from demesne_rules.engine.upgrades.step import Body, Step, Stored

_TITLES = (
    "baron", "viscount", "count", "marquis", "duke", "archduke", "prince", "crown prince", "king",
    "emperor",
)  # fmt: skip


def _count_each_seat(world: Stored) -> Stored:
    """A seat was won in the same battle as a conquest on record if it came in the same week."""
    taken: dict[str, dict[str, int]] = {}
    for key, region in world["region"].items():
        holder = world["hex"].get(region["seat"], {}).get("holder")
        if holder and region.get("taken") is not None:
            taken.setdefault(holder, {})[key] = region["taken"]
    lordships = {
        key: _with_conquests(lordship, taken.get(key, {}))
        for key, lordship in world["dominion.lordship"].items()
    }
    return world | {"dominion.lordship": lordships}


def _with_conquests(lordship: Body, taken: dict[str, int]) -> Body:
    gains = lordship.get("gains", [])
    battles = {taken[what] for way, what in gains if way == "conquest" and what in taken}
    counted = {what for _, what in gains}
    missed = sorted(key for key, week in taken.items() if week in battles and key not in counted)
    if not missed:
        return lordship
    return lordship | {"gains": [*gains, *(["conquest", key] for key in missed)]}


def _keep_founders_titles(world: Stored) -> Stored:
    """Only a founder is on record as having ruled: a domain's id ends in theirs."""
    kept: dict[str, Body] = {}
    for key, lordship in world["dominion.lordship"].items():
        founder, title = key.rpartition("#")[2], lordship.get("title", "baron")
        players = map(str, world["domain"].get(key, {}).get("players", []))
        if not founder.isdigit() or founder == "0" or founder in players:
            continue
        if _TITLES.index(title) > _TITLES.index(kept.get(founder, {}).get("title", "baron")):
            landed = lordship.get("landed", "baron")
            kept[founder] = {"user": int(founder), "title": title, "landed": landed}
    return world | {"dominion.dignity": kept}


EACH_SEAT = Step(2, ("dominion.lordship", "region", "hex"), _count_each_seat)
FOUNDERS_TITLES = Step(
    2, ("dominion.lordship", "domain", "dominion.dignity"), _keep_founders_titles
)
