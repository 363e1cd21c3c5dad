"""Entries that have a new place in the tables. House rules may still name the old one."""

MOVED: dict[tuple[str, ...], tuple[str, ...]] = {
    ("encounters", "labour"): ("works", "labour"),
    ("encounters", "projects"): ("works", "projects"),
    ("encounters", "other_project"): ("works", "other_project"),
    ("liege", "road_pace"): ("troops", "road_pace"),
    ("liege", "field_pace"): ("troops", "field_pace"),
    ("liege", "hunger"): ("troops", "hunger"),
    ("liege", "news", "crossing"): ("troops", "news", "crossing"),
    ("liege", "news", "hunger"): ("troops", "news", "hunger"),
}
