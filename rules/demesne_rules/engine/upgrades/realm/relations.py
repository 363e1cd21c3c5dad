"""Format 1 kept wars and alliances apart in each system. Where they disagreed, war wins."""

from demesne_rules.engine.upgrades.step import Body, Step, Stored

_KINDS = (
    "relation", "charter", "dominion.lordship", "liege.pact", "mandate.bond", "mandate.recess",
)  # fmt: skip


def _pair(one: str, other: str) -> str:
    return "\n".join(sorted((one, other)))


def _relation(one: str, other: str | None, footing: str) -> Body:
    return {"one": one, "other": other, "footing": footing}


def _one_relation(world: Stored) -> Stored:
    """The wars and alliances of a Mandate that is switched off wait for its return."""
    bonds, recess = world["mandate.bond"], world["mandate.recess"]
    wars = [[bond["maker"], bond["other"]] for bond in bonds.values() if bond["tie"] == "war"]
    bonds = {key: bond for key, bond in bonds.items() if bond["tie"] != "war"}
    relations: dict[str, Body] = {}
    if "mandate" in world["charter"].get("", {}).get("systems", ()):
        for bond in bonds.values():
            if bond["tie"] == "alliance":
                sides = bond["maker"], bond["other"]
                relations[_pair(*sides)] = _relation(*sides, "alliance")
        relations |= {_pair(one, other): _relation(one, other, "war") for one, other in wars}
    elif wars:
        recess = {"": {"wars": wars}}

    pacts = {}
    for key, pact in world["liege.pact"].items():
        sides, sealed = (pact["proposer"], pact["partner"]), pact.get("sealed") is not None
        at_war = relations.get(_pair(*sides), {}).get("footing") == "war"
        # Sealed trade has a route in the ledger, to which a step cannot write.
        if at_war and not (sealed and pact["kind"] == "trade agreement"):
            continue
        pacts[key] = pact
        if sealed and pact["kind"] == "alliance":
            relations[_pair(*sides)] = _relation(*sides, "alliance")
            bonds = _without_timed_alliance(bonds, _pair(*sides))

    lordships = {}
    for key, lordship in world["dominion.lordship"].items():
        lordships[key] = {name: value for name, value in lordship.items() if name != "at_war"}
        if lordship.get("at_war"):
            relations[key] = _relation(key, None, "war")
    return world | {
        "relation": relations,
        "dominion.lordship": lordships,
        "liege.pact": pacts,
        "mandate.bond": bonds,
        "mandate.recess": recess,
    }


def _without_timed_alliance(bonds: dict[str, Body], pair: str) -> dict[str, Body]:
    """A sealed alliance has no term. The pact that lay under the timed one runs five turns."""
    kept = {key: bond for key, bond in bonds.items() if key != f"alliance\n{pair}"}
    if (pact := kept.get(f"pact\n{pair}")) and pact.get("timer") is None:
        kept[f"pact\n{pair}"] = pact | {"timer": 5}
    return kept


ONE_RELATION = Step(2, _KINDS, _one_relation)
