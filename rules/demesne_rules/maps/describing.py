"""A hex's columns as text, as the DM would type them."""

from demesne_rules.maps.formats.cells import resources_as_text, way_as_text
from demesne_rules.maps.formats.plots import Plot


def described(plot: Plot) -> dict[str, str]:
    shown = plot._asdict() | {
        "domain": plot.domain or "nobody",
        "people": f"{plot.people:,}",
        "resources": resources_as_text(plot.resources or ()),
        "road": way_as_text(plot.road),
        "river": way_as_text(plot.river),
        "hidden": "yes" if plot.hidden else "no",
    }
    return {
        key: str(value or "none") for key, value in shown.items() if key not in ("hex", "swapped")
    }
