"""The shape of all that is stored or exported, as lines that can be kept and compared."""

from enum import Enum
from typing import Annotated, Literal, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from demesne_bot.storage.campaigns import Agenda
from demesne_bot.storage.export_rows import MODELS
from demesne_rules.engine.matters import Question
from demesne_rules.engine.model import Entity


def shapes():
    """For each path: what it can hold, and `required` if it cannot be left out."""
    roots = Entity.kinds() | Question.kinds()
    roots = {tag: kind for tag, kind in roots.items() if kind.__module__.startswith("demesne")}
    roots |= {f"table:{table.name}": model for table, model in MODELS.items()}
    found = {}
    for name, kind in (roots | {"agenda": Agenda}).items():
        _walk(kind, name, found, ())
    return {path: sorted(holds) for path, holds in sorted(found.items())}


def _walk(kind, path, found, within):
    holds, origin = found.setdefault(path, set()), get_origin(kind)
    if kind in within or kind is ...:
        return
    if origin is Annotated:
        _walk(get_args(kind)[0], path, found, within)
    elif origin is Literal:
        holds.update(f"={value}" for value in get_args(kind))
    elif origin in (tuple, list, dict, set, frozenset):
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
            found[f"{path}/{name}"].update(["required"] * is_required)
    else:
        holds.add(kind.__name__)


def _fields(kind):
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        return {name: (f.annotation, f.is_required()) for name, f in kind.model_fields.items()}
    if hasattr(kind, "_fields"):
        # A named tuple is stored as a list, so its order counts and its names do not.
        hints = enumerate(get_type_hints(kind).items())
        return {str(n): (hint, name not in kind._field_defaults) for n, (name, hint) in hints}
    return None


def breaks(kept, now):
    """Each way in which something of the kept shape could no longer be read."""
    for path, held in kept.items():
        if path not in now:
            yield f"{path} is gone"
        elif lost := set(held) - set(now[path]) - {"required"}:
            yield f"{path} no longer holds {', '.join(sorted(lost))}"
    for path, holds in now.items():
        is_new = "required" in holds and "required" not in kept.get(path, ())
        if is_new and path.rpartition("/")[0] in kept:
            yield f"{path} needs a default"
