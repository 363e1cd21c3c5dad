"""What mypy must refuse. It fails on an ignore that is not needed, and so tests these lines."""

from demesne_rules.realm.domains.domains import Estate


def misspell_a_field(estate: Estate) -> Estate:
    return estate.with_(xpp=3)  # type: ignore[call-arg]
