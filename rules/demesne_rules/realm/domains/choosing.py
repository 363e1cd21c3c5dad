"""Finding which of a domain's things an order means."""

from collections.abc import Sequence

from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import N, named, one_of
from demesne_rules.realm.domains.domains import Domain


def the_one_meant(domain: Domain, things: Sequence[N], name: str | None, option: str) -> N:
    """The named one, or else the only one. `option` is both the noun and the command's option."""
    if not things:
        raise Refusal(f"{domain.name} has no {option} at present.")
    if name is None and len(things) > 1:
        examples = one_of(f"“{thing.name}”" for thing in things)
        raise Refusal(f"Which one? Name it with {option}: {examples}.")
    return named(things, name or things[0].name, f"{option} of {domain.name}")
