"""The shape of all that is stored or exported, as lines that can be kept and compared."""

from enum import Enum
from typing import Annotated, Literal, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from demesne_bot.storage.exports.export_rows import MODELS
from demesne_bot.storage.tables.campaigns import Agenda
from demesne_bot.storage.tables.drafts import Draft
from demesne_rules.campaign.rules import RULES
from demesne_rules.engine.matters import Question
from demesne_rules.engine.model import Entity, Tagged
from demesne_rules.engine.orders import Order
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.views.figures.catalogue import every_figure

_FAMILIES = {"entity": Entity, "question": Question, "order": Order, "part": Tagged}
_BOUNDS = {"ge": -1, "gt": -1, "min_length": -1, "le": 1, "lt": 1, "max_length": 1}
"""The direction in which each can move and still admit all that it did."""


def tagged():
    """Each stored model, by a path such as `entity:hex` or `order:pay`."""
    return {
        f"{next(name for name, base in _FAMILIES.items() if issubclass(kind, base))}:{tag}": kind
        for tag, kind in RULES.kinds(Tagged).items()
    }


def shapes():
    """For each path: what it can hold, its bounds, and `required` if it cannot be left out."""
    roots = tagged() | {f"table:{table.name}": model for table, model in MODELS.items()}
    found = {}
    for name, kind in (roots | {"table:campaigns.agenda": Agenda, "table:drafts": Draft}).items():
        _walk(kind, name, found, ())
    return {path: sorted(holds) for path, holds in sorted(found.items())}


def _walk(kind, path, found, within):
    holds, origin = found.setdefault(path, set()), get_origin(kind)
    if kind in within or kind is ...:
        return
    if origin is Annotated:
        inner, *notes = get_args(kind)
        notes = [each for note in notes for each in getattr(note, "metadata", [note])]
        # An order that is out of bounds is refused when it is confirmed, and nothing is lost.
        if not path.startswith("order:"):
            holds.update(_bounds(notes))
        if any(getattr(note, "func", None) is Tagged.packed for note in notes):
            holds.add("tagged")
        else:
            _walk(inner, path, found, within)
    elif origin is Literal:
        holds.update(f"={value}" for value in get_args(kind))
    elif origin in (tuple, list, dict, set, frozenset):
        holds.add("object" if origin is dict else "array")
        for place, part in enumerate(part for part in get_args(kind) if part is not ...):
            _walk(part, f"{path}/[{place}]", found, within)
    elif origin is not None:
        for part in get_args(kind):
            _walk(part, path, found, within)
    elif hasattr(kind, "__supertype__"):
        _walk(kind.__supertype__, path, found, within)
    elif isinstance(kind, type) and issubclass(kind, Enum):
        holds.update(f"={member.value}" for member in kind)
    elif (fields := _fields(kind)) is not None:
        for name, (annotation, is_required) in fields.items():
            _walk(annotation, f"{path}/{name}", found, (*within, kind))
            if is_required:
                found[f"{path}/{name}"].add("required")
    else:
        holds.add(kind.__name__)


def _bounds(notes):
    limits = ((name, getattr(note, name, None)) for note in notes for name in _BOUNDS)
    return {f"{name} {limit}" for name, limit in limits if isinstance(limit, int | float)}


def _fields(kind):
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        fields = kind.model_fields.items()
        return {name: (f.rebuild_annotation(), f.is_required()) for name, f in fields}
    if hasattr(kind, "_fields"):
        # A named tuple is stored as a list, so its order counts and its names do not.
        hints = enumerate(get_type_hints(kind, include_extras=True).items())
        return {str(n): (hint, name not in kind._field_defaults) for n, (name, hint) in hints}
    return None


def breaks(kept, now):
    """Each path at which something of the kept shape could no longer be read, with the reason."""
    for path, held in kept.items():
        parent = path.rpartition("/")[0]
        if path not in now:
            if not parent or parent in now:
                yield path, "is gone"
            continue
        lost = {each for each in held if _bound(each) is None} - {*now[path], "required"}
        if "str" in now[path]:
            lost = {each for each in lost if not each.startswith("=")}
        if lost:
            yield path, f"no longer holds {', '.join(sorted(lost))}"
        if narrower := [each for each in now[path] if _narrows(each, held)]:
            yield path, f"is narrowed to {', '.join(narrower)}"
    for path, holds in now.items():
        is_new = "required" in holds and "required" not in kept.get(path, ())
        parent = path.rpartition("/")[0]
        # What a field could not hold before has no old values to be missing from.
        if is_new and parent in kept and any(old.startswith(f"{parent}/") for old in kept):
            yield path, "needs a default"


def _bound(line):
    name, _, limit = line.partition(" ")
    return (name, float(limit) * _BOUNDS[name]) if name in _BOUNDS else None


def _narrows(line, held):
    if (new := _bound(line)) is None:
        return False
    return not any(old and old[0] == new[0] and old[1] <= new[1] for old in map(_bound, held))


def figures(world):
    """What `/domain why` shows for each domain as a number."""
    return {
        domain.name: {
            figure.name: figure.value
            for figure in every_figure(world, domain)
            if isinstance(figure.value, int)
        }
        for domain in world.all(Domain)
    }
