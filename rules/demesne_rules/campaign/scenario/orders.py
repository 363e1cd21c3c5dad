"""The orders that a scenario gives in a simulation."""

from typing import Any

from pydantic import (
    ConfigDict,
    PositiveInt,
)

from demesne_rules.campaign.succession import Succession
from demesne_rules.campaign.systems import SYSTEMS
from demesne_rules.engine.model import Frozen
from demesne_rules.engine.orders import Order
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.tables.overlay import nearest
from demesne_rules.engine.words.text import Keyword, listed
from demesne_rules.realm.desk.stances import SetNpcStance, SetStance
from demesne_rules.realm.domains.entries import Entry
from demesne_rules.realm.incidents.uprisings import Suppress
from demesne_rules.realm.military.field.attacking import Attack
from demesne_rules.realm.military.field.marching import Move
from demesne_rules.realm.projects.building import Build
from demesne_rules.realm.projects.ending import CancelProject


def scenario_orders() -> dict[str, type[Order]]:
    of_systems = [kind for system in SYSTEMS for kind in system.orders]
    kinds: list[type[Order]] = [SetStance, SetNpcStance, Move, Attack, Suppress]
    kinds += [Build, CancelProject, Succession]
    # Released scenario files name the one order by the two that it replaced.
    cancelling = dict.fromkeys(("cancel-project", "holdings-cancel"), CancelProject)
    return {kind.tag: kind for kind in (*kinds, *of_systems)} | cancelling


class OrderEntry(Entry):
    """`order` names it, and every other key but `week` is one of its options."""

    model_config = ConfigDict(extra="allow")

    week: PositiveInt
    """Of play: 1 is the campaign's first, whatever its date."""
    order: Keyword[str]

    def build(self) -> Order:
        orders = scenario_orders()
        if self.order not in orders:
            raise Refusal(f"There is no order “{self.order}”. Use {listed(sorted(orders), 'or')}.")
        return orders[self.order](**as_typed(self.model_extra or {}, orders[self.order]))


def as_typed(values: dict[str, Any], kind: type[Frozen]) -> dict[str, str]:
    """A file's values as a person would type them, so that a bare amount of money is gold."""
    for key in values:
        if key not in kind.model_fields:
            near = nearest(key, kind.model_fields)
            cause = f"{key[:60]}: there is no such entry."
            raise Refusal(f"{cause} Did you mean {near}?" if near else cause)
    return {key: str(value) for key, value in values.items()}
