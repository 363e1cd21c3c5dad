"""What the holdings rules have come to record of projects, warnings and blank maps."""

from demesne_rules.engine.upgrades.step import Body, Step, Stored

_SETTLEMENTS = ("hamlet", "village", "town", "city", "metropolis")
_BLOCK = 7


def _fees(project: Body, settings: Body) -> int:
    """In d. The worth of a d may have changed since it was paid, so the fee is tried first."""
    price, paid = int(project["price"]), int(project["paid"])
    usual = -(-(price - int(project["labor"])) // 100) * int(settings.get("laborer_fee", 30))
    if price + usual and paid % (price + usual) == 0:
        return usual
    return max(0, paid // int(settings.get("coin", 100)) - price)


def _projects(world: Stored) -> Stored:
    """A fort or road on land that is not its builder's is taken to have been begun on free land."""
    settings = world["holdings.settings"].get("", {})
    projects = {}
    for key, project in world["holdings.project"].items():
        holder = world["hex"].get(project["hex"], {}).get("holder")
        free = project["work"] not in _SETTLEMENTS and holder != project["domain"]
        projects[key] = project | {"fees": _fees(project, settings), "on_free_land": free}
    return world | {"holdings.project": projects}


def _warnings(world: Stored) -> Stored:
    """A hex with a week counted against it was warned of before this turn opened."""
    turn = world["clock"].get("", {}).get("turn", 1)
    holdings = {}
    for key, holding in world["holdings.holding"].items():
        slipping = holding.get("slipping", {})
        warned = {hex_: turn - 1 if weeks else turn for hex_, weeks in slipping.items()}
        holdings[key] = holding | {"warned": warned, "needs_survey": True}
    return world | {"holdings.holding": holdings}


def _blank_maps(world: Stored) -> Stored:
    """A founding without a map made a block of 7 × 7 hexes, with its seat in the middle."""
    drawn = world["map.last-import"].get("", {}).get("plots")
    if drawn or "holdings" not in world["charter"].get("", {}).get("systems", ()):
        return world
    regions = {
        key: region | {"grows": True} if _mid_block(key) else region
        for key, region in world["region"].items()
    }
    return world | {"region": regions}


def _mid_block(label: str) -> bool:
    parts = label.split(".") if "." in label else (label[:2], label[2:])
    return all(part.isdecimal() and int(part) % _BLOCK == 4 for part in parts)


HOLDINGS_STEPS = (
    Step(2, ("holdings.project", "holdings.settings", "hex"), _projects),
    Step(2, ("holdings.holding", "clock"), _warnings),
    Step(2, ("region", "charter", "map.last-import"), _blank_maps),
)
