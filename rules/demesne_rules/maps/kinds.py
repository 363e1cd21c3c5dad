"""What the map stores, and its orders. Nothing is read back by a tag that is not listed."""

from demesne_rules.maps.editing import EditHexes, EditRegion, EditWay, EraseHexes, Regroup
from demesne_rules.maps.merging import LastImport
from demesne_rules.maps.notes import HexNotes

KINDS = (
    # Entities
    HexNotes,
    LastImport,
)
ORDERS = (
    EditHexes,
    EditRegion,
    EditWay,
    EraseHexes,
    Regroup,
)
